"""Which names this server answers to and which pages may act on it, with reasons when not."""

import logging
from collections.abc import Callable
from ipaddress import ip_address
from typing import Any
from urllib.parse import urlsplit

from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.http.request import split_domain_port
from django.views.csrf import csrf_failure as stale_form

# Nobody can register a name under these, so no website can point one at a visitor's own network.
PRIVATE_ENDINGS = (".localhost", ".local", ".lan", ".home", ".home.arpa", ".internal", ".test")

type Handler = Callable[[HttpRequest], HttpResponseBase]

logger = logging.getLogger("riposte.origins")


def answers_to(name: str) -> bool:
    if "." not in name or name.endswith(PRIVATE_ENDINGS):
        return True
    try:
        ip_address(name.strip("[]"))
    except ValueError:
        return name == urlsplit(settings.PUBLIC_URL).hostname
    return True


def advice(address: str) -> str:
    known = f"This server's address is {settings.PUBLIC_URL}. " if settings.PUBLIC_URL else ""
    return (
        f"Riposte was not set up for {address}. {known}"
        f"If you are the host and that address is yours, restart with --public-url {address}"
    )


def refusal(address: str, status: int) -> HttpResponse:
    logger.warning("%s", advice(address))
    return HttpResponse(advice(address), content_type="text/plain", status=status)


def known_hosts_only(get_response: Handler) -> Handler:
    """Stands in for ALLOWED_HOSTS, which cannot say "any IP address" and does not explain."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        host = request.get_host()
        if answers_to(split_domain_port(host)[0]):
            return get_response(request)
        secure = request.is_secure() or request.headers.get("X-Forwarded-Proto") == "https"
        return refusal(f"{'https' if secure else 'http'}://{host}", 400)

    return middleware


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponseBase:
    if reason.startswith("Origin checking failed") and request.headers["Origin"] != "null":
        return refusal(request.headers["Origin"], 403)
    return stale_form(request, reason)


class SameOriginSockets:
    """Keeps other sites' pages from opening sockets with a visitor's cookies."""

    def __init__(self, application: Any) -> None:
        self.application = application

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        headers = dict(scope["headers"])
        origin = headers.get(b"origin", b"").decode("latin-1")
        host = headers.get(b"host", b"").decode("latin-1")
        # Every browser sends an origin; a bot need not.
        if origin in ("", settings.PUBLIC_URL, f"http://{host}", f"https://{host}"):
            await self.application(scope, receive, send)
        else:
            logger.warning("Refused a socket. %s", advice(origin))
            await send({"type": "websocket.close"})
