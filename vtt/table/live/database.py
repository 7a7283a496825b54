"""The one hop off the event loop, for database and template work."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

from django.db import InterfaceError, OperationalError, connection

# Channels' own `database_sync_to_async` has a single thread, where one slow table stalls all.
_threads = ThreadPoolExecutor(max_workers=8, thread_name_prefix="table")

DATABASE_DOWN = (OperationalError, InterfaceError)


async def off_the_loop[T](work: Callable[[], T]) -> T:
    return await asyncio.get_running_loop().run_in_executor(_threads, work)


def reconnecting[T](query: Callable[[], T]) -> T:
    """These threads keep their connections, so the first query after an outage finds one dead."""
    try:
        return query()
    except DATABASE_DOWN:
        # SQLite's never die, and on a full disk a new one might not open.
        if connection.vendor == "sqlite":
            raise
        connection.close()
        return query()
