"""What the sheets and house rules of both systems have in common."""

from abc import abstractmethod
from collections.abc import Sequence
from typing import Annotated, ClassVar, Self

from pydantic import Field, field_validator, model_validator

from combat.rules.given import Given, Name, Rank, Stat, Words
from combat.rules.injury_chart import CHART, Injury, Location
from combat.rules.refusal import Unknown

MAX_WEAPONS = 50
MAX_SKILLS = 200
MAX_STATS = 50


class Weapon(Given):
    name: Name
    ammunition: Name | None = None


class Sheet(Given):
    name: Name
    stats: dict[Name, Stat] = Field(max_length=MAX_STATS)
    skills: dict[Name, Rank] = Field(default={}, max_length=MAX_SKILLS)
    weapons: Sequence[Weapon] = ()

    # The stats that the system cannot do without. A campaign may add others.
    core_stats: ClassVar[tuple[str, ...]]

    @property
    @abstractmethod
    def max_health(self) -> int: ...

    def stat(self, name: str) -> int:
        if name not in self.stats:
            raise Unknown("stat", f"{self.name} has no stat called “{name}”.")
        return self.stats[name]

    def rank(self, skill: str | None) -> int:
        """Capitals do not matter, since a weapon's skill and the sheet's are typed apart."""
        if not skill:
            return 0
        if skill in self.skills:
            return self.skills[skill]
        wanted = skill.casefold()
        return next((rank for name, rank in self.skills.items() if name.casefold() == wanted), 0)

    def among[W: Weapon](self, weapons: Sequence[W], name: str) -> W:
        for weapon in weapons:
            if weapon.name == name:
                return weapon
        raise Unknown("weapon", f"{self.name} has no weapon called “{name}”.")

    @field_validator("stats")
    @classmethod
    def _has_core_stats(cls, stats: dict[str, int]) -> dict[str, int]:
        if missing := [stat for stat in cls.core_stats if stat not in stats]:
            raise ValueError(f"The sheet needs {', '.join(missing)}.")
        return stats

    @model_validator(mode="after")
    def _weapons_differ(self) -> Self:
        names = [weapon.name for weapon in self.weapons]
        for name in names:
            if names.count(name) > 1:
                raise ValueError(f"Two weapons are called “{name}”; give each its own name.")
        return self


class Rewording(Given):
    description: Words
    effect: Words = ""


class HouseRules(Given):
    injury_chart: dict[Location, dict[Annotated[int, Field(ge=1, le=6)], Rewording]] = {}

    def injury(self, location: Location, level: int) -> Injury:
        """The chart's entry, in the GM's words where they have given any."""
        reworded = self.injury_chart.get(location, {}).get(level)
        return Injury(reworded.description, reworded.effect) if reworded else CHART[location][level]
