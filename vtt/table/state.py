"""A campaign as it stands at one sequence number, held in memory."""

from collections.abc import Callable, Collection, Hashable
from dataclasses import dataclass, field, replace
from typing import Any, Concatenate

from vtt.campaigns.models import Campaign
from vtt.table.models import Log
from vtt.table.viewer import Viewer

type Loader = Callable[..., Any]
type Loaded = dict[tuple[Loader, tuple[Hashable, ...]], Any]


@dataclass(slots=True)
class Table:
    """Whatever has been loaded stays true for as long as the sequence number has not moved.

    Loaded values are shared between threads and commands, so nothing may change them in place.
    """

    campaign: Campaign
    sequence: int
    online: frozenset[str] = frozenset()
    loaded: Loaded = field(default_factory=dict)
    # While this is set, whatever is asked for is noted in it.
    asked_for: Loaded | None = None
    # The loaders whose values the act that made this table changed. None if it could be any.
    outdated: set[Loader] | None = field(default_factory=set)

    @classmethod
    def read(cls, campaign_id: int) -> "Table":
        log = Log.objects.select_related("campaign").get(pk=campaign_id)
        return cls(log.campaign, log.sequence)

    def load[**P, T](
        self, loader: Callable[Concatenate["Table", P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """`loader(table, *args)`, run once for as long as nothing changes."""
        key = (loader, args)
        if key not in self.loaded:
            self.loaded[key] = loader(self, *args, **kwargs)
        value: T = self.loaded[key]
        if self.asked_for is not None:
            self.asked_for[key] = value
        return value

    def still_holds(self, earlier: Loaded) -> bool:
        """Whether these very values are still the ones loaded."""
        for key, value in earlier.items():  # noqa: SIM110 (twice as fast as `all`, and run often)
            if self.loaded.get(key, self) is not value:
                return False
        return True

    def remember[T](self, loader: Callable[..., T], value: T, *args: Hashable) -> None:
        """Spare the next reader a query for what has just been written."""
        self.loaded[loader, args] = value
        if self.outdated is not None:
            self.outdated.add(loader)

    def forget(self, loaders: Collection[Loader] | None) -> None:
        """With None, forget everything."""
        if loaders is None:
            self.loaded, self.outdated = {}, None
            return
        self.loaded = {key: value for key, value in self.loaded.items() if key[0] not in loaders}
        if self.outdated is not None:
            self.outdated.update(loaders)

    def reread_campaign(self) -> None:
        """After an act has changed the campaign's own row."""
        self.campaign = Campaign.objects.get(pk=self.campaign.pk)
        self.outdated = None

    @property
    def hint(self) -> list[str] | None:
        """`outdated`, in a form that another process can use."""
        return None if self.outdated is None else [_name(loader) for loader in self.outdated]

    def keep_from(self, earlier: "Table", hints: Collection[str]) -> None:
        """Take over all that is still true, given the hints of every act in between."""
        self.campaign = earlier.campaign
        self.loaded = {
            key: value for key, value in earlier.loaded.items() if _name(key[0]) not in hints
        }

    def following(self) -> "Table":
        """A copy for the next command to work on, which a rollback can throw away."""
        return replace(self, sequence=self.sequence + 1, loaded=dict(self.loaded), outdated=set())

    @property
    def seats(self) -> dict[int, Viewer]:
        """Everyone who has a seat, by its id."""
        return self.load(_seats)

    @property
    def players(self) -> list[Viewer]:
        return [seat for seat in self.seats.values() if seat.plays and not seat.is_gm]


def _name(loader: Loader) -> str:
    return f"{loader.__module__}.{loader.__qualname__}"


def _seats(table: Table) -> dict[int, Viewer]:
    return {seat.pk: Viewer.of(seat) for seat in table.campaign.seats.present()}
