import time
from collections.abc import Iterable

from django.conf import settings

MISSED_HEARTBEATS = 3


class Elsewhere:
    """Which seats other processes have online. One that falls silent is taken to have died."""

    def __init__(self) -> None:
        self._reports: dict[str, tuple[float, frozenset[str]]] = {}

    def __bool__(self) -> bool:
        return bool(self._reports)

    def note(self, process: str, seats: Iterable[str]) -> bool:
        """Returns whether this is the first word from that process."""
        first = process not in self._reports
        self._reports[process] = (time.monotonic(), frozenset(seats))
        return first

    def online(self) -> frozenset[str]:
        since = time.monotonic() - MISSED_HEARTBEATS * settings.HEARTBEAT_SECONDS
        self._reports = {name: last for name, last in self._reports.items() if last[0] > since}
        return frozenset().union(*[seats for _, seats in self._reports.values()])
