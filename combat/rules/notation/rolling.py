"""Rolling an expression, and the record of how its dice fell."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from combat.rules.notation.formula import (
    ARITHMETIC,
    Bracketed,
    Dice,
    Explode,
    Negated,
    NotationError,
    Select,
    Term,
)
from combat.rules.notation.limits import MAX_EXPLOSIONS
from combat.rules.notation.reader import read

type RollDie = Callable[[int], int]


@dataclass(frozen=True, slots=True)
class Die:
    sides: int
    face: int
    kept: bool = True
    exploded: bool = False
    """Its extra die comes next."""
    success: bool | None = None
    """None unless it is a kept die in a pool."""

    def __str__(self) -> str:
        shown = f"{self.face}{'!' * self.exploded}{'*' * bool(self.success)}"
        return shown if self.kept else f"({shown})"


@dataclass(frozen=True, slots=True)
class Part:
    """One piece of the sum: a group of dice, or else a number, sign or bracket."""

    text: str
    dice: tuple[Die, ...] = ()
    subtotal: int | None = None
    """What the dice came to."""

    def __str__(self) -> str:
        return f"[{', '.join(map(str, self.dice))}]" if self.dice else self.text


@dataclass(frozen=True, slots=True)
class Rolled:
    expression: str
    """Spelt the standard way, without the label. Rolling it again means the same."""
    label: str
    total: int
    parts: tuple[Part, ...]
    reading: str
    """How its comparisons were understood, to be shown with the result; empty without any."""
    counts_successes: bool
    passed: bool | None
    """None unless the total was tested."""

    @property
    def dice(self) -> tuple[Die, ...]:
        return tuple(die for part in self.parts for die in part.dice)

    @property
    def working(self) -> str:
        """The sum in plain text: "[6, 5, (1)] + 2"."""
        return " ".join(map(str, self.parts)).replace("( ", "(").replace(" )", ")")

    @property
    def outcome(self) -> str:
        """The total in plain text: "13", "3 successes" or "9, passed"."""
        noun = " success" if self.total == 1 else " successes"
        verdict = {None: "", True: ", passed", False: ", failed"}[self.passed]
        return f"{self.total}{noun * self.counts_successes}{verdict}"


def roll(text: str, roll_die: RollDie) -> Rolled:
    """Roll an expression; `roll_die` takes a number of sides and gives the face.

    A refused expression raises NotationError before any die is rolled.
    """
    formula = read(text)
    total, parts = _roll_term(formula.term, roll_die)
    return Rolled(
        expression=str(formula),
        label=formula.label,
        total=total,
        parts=tuple(parts),
        reading=formula.reading,
        counts_successes=formula.counts_successes,
        passed=formula.test.passes(total) if formula.test else None,
    )


def roll_given(text: str, faces: Sequence[int]) -> Rolled:
    """Work an expression out from dice that someone has rolled, in the order they are written."""
    left = list(reversed(faces))

    def next_face(sides: int) -> int:
        if not left:
            raise NotationError(f"That is too few faces: a d{sides} is still to be rolled.")
        if not 1 <= left[-1] <= sides:
            raise NotationError(f"A d{sides} cannot show {left[-1]}.")
        return left.pop()

    rolled = roll(text, next_face)
    if left:
        raise NotationError(f"That is too many faces: the roll takes {len(rolled.dice)}.")
    return rolled


def _roll_term(term: Term, roll_die: RollDie) -> tuple[int, list[Part]]:
    match term:
        case int():
            return term, [Part(str(term))]
        case Dice():
            hand = _roll_dice(term, roll_die)
            subtotal = sum(term.score(die.face) for die in hand if die.kept)
            return subtotal, [Part(str(term), tuple(hand), subtotal)]
        case Bracketed(inner):
            value, parts = _roll_term(inner, roll_die)
            return value, [Part("("), *parts, Part(")")]
        case Negated(inner):
            value, parts = _roll_term(inner, roll_die)
            return -value, [Part("-"), *parts]
        case _:
            left, left_parts = _roll_term(term.left, roll_die)
            right, right_parts = _roll_term(term.right, roll_die)
            return ARITHMETIC[term.sign](left, right), [*left_parts, Part(term.sign), *right_parts]


def _roll_dice(dice: Dice, roll_die: RollDie) -> list[Die]:
    hand = [Die(dice.sides, roll_die(dice.sides)) for _ in range(dice.count)]
    for modifier in dice.modifiers:
        if isinstance(modifier, Select):
            hand = _select(hand, modifier)
        else:
            hand = [link for die in hand for link in _explode(die, modifier, roll_die)]
    if dice.success:
        passes = dice.success.passes
        return [replace(die, success=passes(die.face)) if die.kept else die for die in hand]
    return hand


def _select(hand: list[Die], select: Select) -> list[Die]:
    ranked = sorted((die.face, place) for place, die in enumerate(hand) if die.kept)
    staying = {place for _, place in ranked[select.survivors]}
    return [replace(die, kept=place in staying) for place, die in enumerate(hand)]


def _explode(die: Die, explode: Explode, roll_die: RollDie) -> list[Die]:
    faces = explode.faces(die.sides)
    chain: list[Die] = []
    while die.kept and die.face in faces and len(chain) < MAX_EXPLOSIONS:
        chain.append(replace(die, exploded=True))
        die = Die(die.sides, roll_die(die.sides))
    return [*chain, die]
