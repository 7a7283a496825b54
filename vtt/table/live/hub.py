"""This process's rooms, and its one subscription to each of their tables."""

import asyncio
import logging
import time
from functools import partial

from django.conf import settings

from vtt.table import news
from vtt.table.live.database import off_the_loop, reconnecting
from vtt.table.live.roll_call import RollCall
from vtt.table.live.room import Room

# An empty room outlasts its seats' allowances, so that leaving does not refill them.
LINGER_SECONDS = 10

logger = logging.getLogger("riposte.table")


class Hub:
    def __init__(self) -> None:
        self.loop = asyncio.get_running_loop()
        self._rooms: dict[int, Room] = {}
        self._channel: str | None = None
        self._tasks = [self.loop.create_task(self._beat())]
        if news.shared_layer():
            self._tasks.append(self.loop.create_task(self._listen()))
        news.local_listeners[:] = [self._hear_from_thread]

    async def room(self, campaign_id: int) -> Room:
        is_new = campaign_id not in self._rooms
        if is_new:
            self._rooms[campaign_id] = Room(campaign_id)
        room = self._rooms[campaign_id]
        room.visited = time.monotonic()
        if is_new:
            await self._subscribe(campaign_id)
        return room

    def _hear_from_thread(self, heard: news.News) -> None:
        if not self.loop.is_closed():
            self.loop.call_soon_threadsafe(self._hear, heard)

    def _hear(self, heard: news.News) -> None:
        if room := self._rooms.get(heard["campaign"]):
            room.hear(heard)

    async def _beat(self) -> None:
        while True:
            await asyncio.sleep(settings.HEARTBEAT_SECONDS)
            call = await self._roll_call()
            for campaign_id, room in list(self._rooms.items()):
                if room.sockets:
                    room.beat(call)
                elif time.monotonic() > room.visited + LINGER_SECONDS:
                    self._rooms.pop(campaign_id).close()
                    await self._subscribe(campaign_id)
            # A subscription may have failed while the layer was away.
            await asyncio.gather(*[self._subscribe(campaign_id) for campaign_id in self._rooms])

    async def _roll_call(self) -> RollCall | None:
        rooms = [room for room in self._rooms.values() if room.sockets]
        held = [watcher.credential for room in rooms for watcher in room.sockets]
        take = partial(RollCall.take, [room.campaign_id for room in rooms], held)
        try:
            return await off_the_loop(partial(reconnecting, take))
        except Exception:
            # Each room then meets the fault itself, logs it and tells its pages.
            return None

    async def _listen(self) -> None:
        layer = news.shared_layer()
        while True:
            try:
                if self._channel is None:
                    self._channel = await layer.new_channel()
                    for campaign_id, room in list(self._rooms.items()):
                        await self._subscribe(campaign_id)
                        room.beat()
                heard = await layer.receive(self._channel)
                if heard["from"] != news.THIS_PROCESS:
                    self._hear(heard)
            except Exception as error:
                logger.warning("No news from other processes: %r", error)
                await asyncio.sleep(1)

    async def _subscribe(self, campaign_id: int) -> None:
        """Join a table's group, or leave it if the room has closed."""
        if self._channel is None:
            return
        layer = news.shared_layer()
        change = layer.group_add if campaign_id in self._rooms else layer.group_discard
        try:
            async with asyncio.timeout(news.LAYER_TIMEOUT):
                await change(news.group_of(campaign_id), self._channel)
        except Exception as error:
            logger.warning("Could not subscribe to table %s: %r", campaign_id, error)


_hubs: list[Hub] = []


def hub() -> Hub:
    """The hub of the running event loop."""
    if not _hubs or _hubs[0].loop is not asyncio.get_running_loop():
        _hubs[:] = [Hub()]
    return _hubs[0]
