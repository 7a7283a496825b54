"""Who may create an account."""

from django.conf import settings
from django.http import HttpRequest
from django.utils.crypto import constant_time_compare

from vtt.accounts.models import User


def is_fresh_server() -> bool:
    return not User.objects.accounts().exists()


def may_sign_up(request: HttpRequest) -> bool:
    """The first account is the host's alone. After it, sign-up is closed unless they open it."""
    if is_fresh_server():
        # Even from loopback: a proxy that adds no headers looks just like the host's browser.
        return has_setup_token(request)
    return settings.OPEN_SIGNUP


def has_setup_token(request: HttpRequest) -> bool:
    token = settings.SETUP_TOKEN
    # Some will paste the whole link where the code is asked for.
    given = request.GET.get("setup", "").rpartition("setup=")[2].strip()
    return bool(token) and constant_time_compare(given, token)
