"""Who the visitor is."""

from typing import TypeGuard

from django.contrib.auth import login
from django.contrib.auth.decorators import user_passes_test
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.http import HttpRequest

from vtt.accounts.models import User
from vtt.accounts.signals import guest_became


def has_account(user: object) -> TypeGuard[User]:
    return isinstance(user, User) and not user.is_guest


# Sends guests and strangers to sign in. `account_of` alone would only refuse them.
account_required = user_passes_test(has_account)


def account_of(request: HttpRequest) -> User:
    if not has_account(request.user):
        raise PermissionDenied("Sign in to an account to do that.")
    return request.user


def user_or_new_guest(request: HttpRequest) -> User:
    if isinstance(request.user, User):
        return request.user
    guest = User.objects.create_guest()
    login(request, guest)
    return guest


@transaction.atomic
def sign_in_as(request: HttpRequest, account: User) -> None:
    if isinstance(request.user, User) and request.user.is_guest:
        guest_became.send(User, guest=request.user, account=account)
    login(request, account)
