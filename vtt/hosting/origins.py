"""Keeps other sites' pages from opening sockets with a visitor's cookies."""

from typing import Any
from urllib.parse import urlsplit

from django.conf import settings


class SameOriginSockets:
    def __init__(self, application: Any) -> None:
        self.application = application

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        headers = dict(scope["headers"])
        origin = headers.get(b"origin", b"").decode("latin-1")
        host = headers.get(b"host", b"").decode("latin-1")
        # Every browser sends an origin; a bot need not.
        if not origin or origin == settings.PUBLIC_URL or urlsplit(origin).netloc == host:
            await self.application(scope, receive, send)
        else:
            await send({"type": "websocket.close"})
