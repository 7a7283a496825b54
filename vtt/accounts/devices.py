"""Ends a user's sessions for real: an open socket checks only that its session still exists."""

from typing import Any

from django.contrib.sessions.models import Session
from django.db import transaction
from django.http import HttpRequest

from vtt.accounts.models import Device, User
from vtt.accounts.signals import sessions_ended


def remember_device(request: HttpRequest, user: User, **kwargs: Any) -> None:
    request.session.save()  # A fresh session has no row until it is saved.
    Device.objects.get_or_create(session_id=request.session.session_key, user=user)


@transaction.atomic
def sign_out_everywhere(user: User) -> None:
    Session.objects.filter(pk__in=user.devices.values("session")).delete()
    sessions_ended.send(User, user=user)
