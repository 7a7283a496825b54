"""Who may create an account."""

from django.conf import settings
from django.http import HttpRequest
from django.http.request import split_domain_port
from django.utils.crypto import constant_time_compare

from vtt.accounts.models import User
from vtt.hosting.addresses import is_loopback

FORWARDING_HEADERS = ("forwarded", "x-forwarded-", "x-real-ip", "via")


def is_fresh_server() -> bool:
    return not User.objects.accounts().exists()


def may_sign_up(request: HttpRequest) -> bool:
    """The first account is the host's alone. After it, sign-up is closed unless they open it."""
    if is_fresh_server():
        return has_setup_token(request) or is_at_the_server(request)
    return settings.OPEN_SIGNUP


def has_setup_token(request: HttpRequest) -> bool:
    token = settings.SETUP_TOKEN
    return bool(token) and constant_time_compare(request.GET.get("setup", ""), token)


def is_at_the_server(request: HttpRequest) -> bool:
    """A tunnel also connects from loopback, so the address alone proves nothing."""
    return (
        not settings.PUBLIC_URL
        and is_loopback(request.META.get("REMOTE_ADDR", ""))
        and asks_for_loopback(request)
        and not any(name.lower().startswith(FORWARDING_HEADERS) for name in request.headers)
    )


def asks_for_loopback(request: HttpRequest) -> bool:
    host, _ = split_domain_port(request.get_host())
    return is_loopback(host.strip("[]"))
