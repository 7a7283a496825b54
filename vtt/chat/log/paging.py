"""Pages of the log. Each is found from an entry, so the last costs no more than the first."""

from dataclasses import dataclass
from datetime import datetime

from django.db.models import QuerySet
from django.utils.safestring import SafeString

from vtt.campaigns.models import Seat
from vtt.table.cards import Card
from vtt.table.models import Entry

PAGE = 50
LEAD_IN = 5


@dataclass(frozen=True, slots=True)
class Row:
    code: str
    at: datetime
    html: SafeString


@dataclass(frozen=True, slots=True)
class Page:
    rows: list[Row]
    more_before: bool = False
    more_after: bool = False


class Pages:
    def __init__(self, seat: Seat, entries: QuerySet[Entry], *, oldest_first: bool) -> None:
        self._seat = seat
        self._entries = entries.defer("text", "gm_text")
        self._onward, self._back = ("gt", "lt") if oldest_first else ("lt", "gt")

    def first(self) -> Page:
        rows, more = self._take(self._entries, PAGE)
        return Page(rows, more_after=more)

    def after(self, entry: Entry) -> Page:
        rows, more = self._take(self._beyond(entry, self._onward), PAGE)
        return Page(rows, more_after=more)

    def before(self, entry: Entry, size: int = PAGE) -> Page:
        rows, more = self._take(self._beyond(entry, self._back).reverse(), size)
        return Page(rows[::-1], more_before=more)

    def around(self, entry: Entry) -> Page:
        before, after = self.before(entry, LEAD_IN), self.after(entry)
        rows = [*before.rows, row_of(entry, self._seat), *after.rows]
        return Page(rows, before.more_before, after.more_after)

    def _beyond(self, entry: Entry, side: str) -> QuerySet[Entry]:
        return self._entries.filter(**{f"position__{side}": entry.position})

    def _take(self, entries: QuerySet[Entry], size: int) -> tuple[list[Row], bool]:
        found = list(entries[: size + 1])
        return [row_of(entry, self._seat) for entry in found[:size]], len(found) > size


def row_of(entry: Entry, seat: Seat) -> Row:
    return Row(entry.code, entry.at, Card(entry, seat.campaign).html(seat.is_gm))
