from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Any

from combat.rules.arithmetic import Sum


@dataclass(frozen=True, slots=True)
class Figure:
    label: str
    value: str
    working: str = ""
    # Something that works against the character, such as strain.
    warns: bool = False


def terms(working: Sum) -> str:
    """A sum without its total: "FIN 3 + Knife Fighting 3"."""
    return str(working).partition(" = ")[2]


class Figures(ABC):
    """One system's derived numbers, under a campaign's house rules."""

    def __init__(self, rules: Any) -> None:
        self.rules = rules

    @abstractmethod
    def in_combat(self, sheet: Any) -> list[Figure]: ...

    @abstractmethod
    def weapon_kind(self, weapon: Any) -> str: ...

    @abstractmethod
    def with_weapon(self, sheet: Any, weapon: Any) -> list[Figure]: ...

    @abstractmethod
    def skill_note(self, sheet: Any, skill: str) -> str: ...

    def standing(self, sheet: Any) -> str:
        """A word on the character as a whole, such as "Level 2"."""
        return ""

    def armour(self, sheet: Any) -> tuple[str, list[Figure]]:
        """The name and ratings of what is worn; empty for nothing."""
        return "", []
