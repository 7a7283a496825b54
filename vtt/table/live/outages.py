"""Turning sockets away quietly while the database is down. Their pages try again."""

import logging
from typing import Any

from vtt.table.live.database import DATABASE_DOWN

logger = logging.getLogger("riposte.table")


class CloseWhileDatabaseIsDown:
    def __init__(self, application: Any) -> None:
        self.application = application

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        try:
            await self.application(scope, receive, send)
        except DATABASE_DOWN as error:
            logger.warning("Refused a socket, as the database is not answering: %s", error)
            await send({"type": "websocket.close"})
