"""An expression once it has been read: what rolling and the odds both work from."""

import operator
from collections.abc import Callable, Iterator
from dataclasses import dataclass


class NotationError(ValueError):
    """Why an expression was refused, as a sentence for whoever typed it."""


ARITHMETIC: dict[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.floordiv,
}


@dataclass(frozen=True, slots=True)
class Comparison:
    sign: str
    target: int

    def __str__(self) -> str:
        return f"{self.sign}{self.target}"

    def passing(self, lowest: int, highest: int) -> range:
        """Those of the numbers from `lowest` to `highest` that pass."""
        if self.sign in (">=", ">", "="):
            lowest = max(lowest, self.target + (self.sign == ">"))
        if self.sign in ("<=", "<", "="):
            highest = min(highest, self.target - (self.sign == "<"))
        return range(lowest, highest + 1)

    def passes(self, number: int) -> bool:
        return bool(self.passing(number, number))

    @property
    def in_words(self) -> str:
        return {
            ">=": f"{self.target} or more",
            ">": f"{self.target + 1} or more",
            "<=": f"{self.target} or less",
            "<": f"{self.target - 1} or less",
            "=": f"exactly {self.target}",
        }[self.sign]


@dataclass(frozen=True, slots=True)
class Select:
    """Keep (kh, kl) or drop (dh, dl) the highest or lowest dice."""

    mode: str
    count: int

    def __str__(self) -> str:
        return f"{self.mode}{self.count}"

    @property
    def keeps(self) -> bool:
        return self.mode in ("kh", "kl")

    @property
    def survivors(self) -> slice:
        """Which dice stay, when they are laid out from lowest to highest."""
        return {
            "kh": slice(-self.count, None),
            "kl": slice(self.count),
            "dh": slice(-self.count),
            "dl": slice(self.count, None),
        }[self.mode]


@dataclass(frozen=True, slots=True)
class Explode:
    on: Comparison | None = None
    """None for the top face."""

    def __str__(self) -> str:
        return f"x{self.on}" if self.on else "!"

    def faces(self, sides: int) -> range:
        return (self.on or Comparison("=", sides)).passing(1, sides)


@dataclass(frozen=True, slots=True)
class Dice:
    count: int
    sides: int
    modifiers: tuple[Select | Explode, ...] = ()
    success: Comparison | None = None
    """Set for a pool, whose dice are counted instead of added."""

    def __str__(self) -> str:
        pool = f"cs{self.success}" if self.success else ""
        return f"{self.count}d{self.sides}{''.join(map(str, self.modifiers))}{pool}"

    def score(self, face: int) -> int:
        """What a kept die adds to the total."""
        return int(self.success.passes(face)) if self.success else face


@dataclass(frozen=True, slots=True)
class Bracketed:
    inner: "Term"

    def __str__(self) -> str:
        return f"({self.inner})"


@dataclass(frozen=True, slots=True)
class Negated:
    inner: "Term"

    def __str__(self) -> str:
        return f"-{self.inner}"


@dataclass(frozen=True, slots=True)
class Operation:
    left: "Term"
    sign: str
    right: "Term"

    def __str__(self) -> str:
        return f"{self.left}{self.sign}{self.right}"


type Term = int | Dice | Bracketed | Negated | Operation


def dice_in(term: Term) -> Iterator[Dice]:
    match term:
        case Dice():
            yield term
        case Bracketed(inner) | Negated(inner):
            yield from dice_in(inner)
        case Operation(left, _, right):
            yield from dice_in(left)
            yield from dice_in(right)


@dataclass(frozen=True, slots=True)
class Formula:
    term: Term
    test: Comparison | None = None
    """Of the total."""
    label: str = ""
    rival: "Formula | None" = None
    """The other way to read a bare comparison, where that would also make sense."""

    def __str__(self) -> str:
        return f"{self.term}{self.test or ''}"

    @property
    def counts_successes(self) -> bool:
        return all(dice.success for dice in dice_in(self.term))

    @property
    def reading(self) -> str:
        """How the comparisons were understood; empty if there are none."""
        pools = dict.fromkeys(dice.success for dice in dice_in(self.term))
        sentences = [f"Counts each die showing {pool.in_words}." for pool in pools if pool]
        if self.test:
            sentences.append(f"Tests whether the total is {self.test.in_words}.")
        if self.rival:
            aim = "test the total" if self.rival.test else "count dice"
            sentences.append(f"To {aim} instead, write {self.rival}.")
        return " ".join(sentences)
