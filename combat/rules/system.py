"""The little that the rest of Riposte may ask of a combat system."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import TYPE_CHECKING, Any

from combat.rules.sheet import HouseRules, Sheet, Weapon
from combat.rules.state import Attack, Blow, Fight

if TYPE_CHECKING:
    from combat.rules.exchange import Answer
    from combat.rules.step import Command


@dataclass(frozen=True, slots=True)
class Defence:
    """One way to answer an attack, with its exact chance of stopping it."""

    command: Answer
    label: str
    dice: str
    chance: Fraction
    earns_offer: bool = False

    @property
    def merit(self) -> tuple[Fraction, bool]:
        return self.chance, self.earns_offer


@dataclass(frozen=True, slots=True)
class TraitDice:
    """What to roll for a stat or skill outside a fight, in dice notation, and why."""

    expression: str
    working: str


class System(ABC):
    key: str
    title: str
    # What health is called, and the sign that follows a number of it.
    health_name: str
    health_unit: str
    # Whether attacks name a hit location, and whether defences can be a pair of stats.
    aims: bool
    pairs_stats: bool
    # Without initiative, turns are open until the GM imposes an order.
    has_initiative: bool
    # The marks that everyone at the table is shown.
    shown_marks: frozenset[str] = frozenset()

    sheet: type[Sheet]
    weapon: type[Weapon]
    house_rules: type[HouseRules]
    attack: type[Attack]
    commands: tuple[type[Command], ...]
    bare_hands: Weapon

    @abstractmethod
    def attacks_per_round(self, sheet: Any, house_rules: Any) -> int | None: ...

    @abstractmethod
    def initiative(self, sheet: Any) -> tuple[int, ...] | None:
        """Higher goes first. None where turns are open."""

    @abstractmethod
    def defences(self, fight: Fight, attack: Any) -> Sequence[Defence]: ...

    @abstractmethod
    def blow(self, fight: Fight, attack: Any) -> Blow: ...

    @abstractmethod
    def trait_dice(self, sheet: Any, trait: str, house_rules: Any) -> TraitDice:
        """A trait that is not a stat is a skill, at rank 0 if the sheet lacks it."""

    def best_defence(self, fight: Fight, attack: Attack) -> Defence | None:
        defences = self.defences(fight, attack)
        return max(defences, key=lambda way: way.merit, default=None)

    def takes(self, do: str) -> Collection[str]:
        """The fields of one of the system's own commands; none if it has no such command."""
        named = (kind for kind in self.commands if kind.model_fields["do"].default == do)
        return next((kind.model_fields for kind in named), ())

    def __repr__(self) -> str:
        return self.title
