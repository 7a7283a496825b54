"""A campaign as it stands at one sequence number, held in memory."""

from collections.abc import Callable, Collection, Hashable
from dataclasses import dataclass, field, replace
from typing import Any, Concatenate, cast

from vtt.campaigns.models import Campaign
from vtt.table.models import Log
from vtt.table.viewer import Viewer

type Loader = Callable[..., Any]


@dataclass(slots=True)
class Table:
    """Whatever has been loaded stays true for as long as the sequence number has not moved.

    Loaded values are shared between threads and commands, so nothing may change them in place.
    """

    campaign: Campaign
    sequence: int
    online: frozenset[str] = frozenset()
    loaded: dict[tuple[Loader, tuple[Hashable, ...]], Any] = field(default_factory=dict)

    @classmethod
    def read(cls, campaign_id: int) -> "Table":
        log = Log.objects.select_related("campaign").get(pk=campaign_id)
        return cls(log.campaign, log.sequence)

    def load[**P, T](
        self, loader: Callable[Concatenate["Table", P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """`loader(table, *args)`, run once for as long as nothing changes."""
        key = (loader, cast(tuple[Hashable, ...], args))
        if key not in self.loaded:
            self.loaded[key] = loader(self, *args, **kwargs)
        return cast(T, self.loaded[key])

    def remember[T](self, loader: Callable[["Table"], T], value: T) -> None:
        """Spare the next reader a query for what has just been written."""
        self.loaded[loader, ()] = value

    def forget(self, loaders: Collection[Loader]) -> None:
        self.loaded = {key: value for key, value in self.loaded.items() if key[0] not in loaders}

    def following(self) -> "Table":
        """A copy for the next command to work on, which a rollback can throw away."""
        return replace(self, sequence=self.sequence + 1, loaded=dict(self.loaded))

    @property
    def seats(self) -> dict[int, Viewer]:
        """Everyone who has a seat, by its id."""
        return self.load(_seats)


def _seats(table: Table) -> dict[int, Viewer]:
    return {seat.pk: Viewer.of(seat) for seat in table.campaign.seats.present()}
