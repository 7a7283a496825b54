"""How many ways each total can come up, counted by icepool within a limit on the work."""

import operator
from collections import Counter
from collections.abc import Callable, Mapping
from functools import reduce
from typing import Any

import icepool  # type: ignore[import-untyped]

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
from combat.rules.notation.limits import MAX_EXPLOSIONS, MAX_ODDS_STEPS

type Spread = icepool.Die[Any]
type Join = Callable[[Any, Any], Any]
type Hand = tuple[int, ...]

# What each kind of work costs in steps, found by timing it.
_STEPS_PER_OUTCOME = 20
_STEPS_PER_PAIR_OF_HANDS = 4
_STEPS_PER_POOL_BRANCH = 20
_BITS_PER_STEP = 400
# Beyond these, icepool's pools recurse too deeply and Python will not print the fraction.
_MAX_POOL_SIDES = 200
_MAX_FRACTION_BITS = 10_000
# Every pair might be an outcome of its own, which is only known afterwards.
_MAX_PAIRS = 200_000


def distribution(term: Term) -> Mapping[int, int]:
    try:
        return dict(_Count().term(term).items())
    finally:
        # icepool would otherwise remember every pool that anyone has asked about.
        icepool.Pool.clear_cache()


class _Count:
    """Pays for each piece of work before doing it, so that a refusal comes quickly."""

    def __init__(self) -> None:
        self.steps = 0

    def pay(self, steps: int, *, feasible: bool = True) -> None:
        self.steps += steps
        if self.steps > MAX_ODDS_STEPS or not feasible:
            raise NotationError(
                "That has too many outcomes to work out exact odds. Try fewer or smaller dice."
            )

    def combine(self, left: Spread, right: Spread, join: Join, effort: int = 1) -> Spread:
        bits = left.denominator().bit_length() + right.denominator().bit_length()
        pairs = len(left) * len(right)
        self.pay(
            pairs * (effort + bits // _BITS_PER_STEP),
            feasible=bits <= _MAX_FRACTION_BITS and pairs <= _MAX_PAIRS,
        )
        spread = left.binary_operator(right, join)
        self.pay(len(spread) * 5)
        return spread

    def term(self, term: Term) -> Spread:
        match term:
            case int():
                return icepool.Die([term])
            case Dice():
                spread = self.dice(term)
            case Bracketed(inner):
                return self.term(inner)
            case Negated(inner):
                spread = -self.term(inner)
            case _:
                left, right = self.term(term.left), self.term(term.right)
                spread = self.combine(left, right, ARITHMETIC[term.sign])
        self.pay(len(spread) * _STEPS_PER_OUTCOME)
        return spread

    def dice(self, dice: Dice) -> Spread:
        self.pay(dice.sides * _STEPS_PER_OUTCOME)
        selects = [modifier for modifier in dice.modifiers if isinstance(modifier, Select)]
        match dice.modifiers:
            case ():
                return self.add_up(_one_die(dice, dice.score), dice.count)
            case (Explode() as explode,):
                chain = self.chain(dice, explode, dice.score, MAX_EXPLOSIONS)
                return self.add_up(chain, dice.count)
            case (Explode() as explode, Select(keeps=True) as keep):
                return self.explode_then_keep(dice, explode, keep)
            case (*_, Explode() as explode):
                return self.select_then_explode(dice, selects, explode)
            case _ if len(selects) == len(dice.modifiers):
                return self.pool(dice, selects, dice.score)
        raise NotationError(
            f"The exact odds of “{dice}” are out of reach: after !, only a lone kh or kl can be "
            "worked out. It can still be rolled."
        )

    def add_up(self, die: Spread, count: int) -> Spread:
        return reduce(
            lambda total, _: self.combine(total, die, operator.add), range(count - 1), die
        )

    def chain(
        self,
        dice: Dice,
        explode: Explode,
        value: Callable[[int], Any],
        depth: int,
        join: Join = operator.add,
    ) -> Spread:
        """The summed `value` of one die and up to `depth` dice that it explodes into."""
        self.pay(3 * dice.sides * _STEPS_PER_OUTCOME)
        faces, hot = range(1, dice.sides + 1), explode.faces(dice.sides)
        exploding = icepool.Die([value(face) for face in hot])
        standing = icepool.Die([value(face) for face in faces if face not in hot])
        chain = _one_die(dice, value)
        for _ in range(depth):
            longer = self.combine(exploding, chain, join)
            self.pay((len(longer) + len(standing)) * _STEPS_PER_OUTCOME)
            chain = icepool.Die([longer, standing], times=[len(hot), len(faces) - len(hot)])
        return chain

    def pool(self, dice: Dice, selects: list[Select], value: Callable[[int], Any]) -> Spread:
        """The summed `value` of the dice that survive."""
        ranks = _surviving_ranks(dice, selects)
        # icepool goes face by face, and can stop once every die that counts has been placed.
        placed = min(ranks.stop, dice.count - ranks.start)
        sums = len(ranks) * len({value(face) for face in range(1, dice.sides + 1)})
        branches = dice.sides * placed * dice.count
        self.pay(
            branches * (_STEPS_PER_POOL_BRANCH + sums // 10), feasible=dice.sides <= _MAX_POOL_SIDES
        )
        pool = icepool.Die(range(1, dice.sides + 1)).pool(dice.count)
        spread: Spread = pool[ranks.start : ranks.stop].sum(value)
        return spread

    def explode_then_keep(self, dice: Dice, explode: Explode, keep: Select) -> Spread:
        def kept(hand: Hand, more: Hand) -> Hand:
            return tuple(sorted(hand + more)[keep.survivors])

        one = self.chain(dice, explode, lambda face: (face,), MAX_EXPLOSIONS, kept)
        hands: Spread = icepool.Die([()])
        for _ in range(dice.count):
            hands = self.combine(hands, one, kept, _STEPS_PER_PAIR_OF_HANDS)
        return hands.map(lambda hand: sum(map(dice.score, hand)), star=False)

    def select_then_explode(self, dice: Dice, selects: list[Select], explode: Explode) -> Spread:
        hot = explode.faces(dice.sides)
        self.pay(dice.sides * dice.count**2 * _STEPS_PER_POOL_BRANCH * len(hot))
        # Each outcome is the survivors' score, with the number of them that explode.
        survivors = self.pool(
            dice, selects, lambda face: icepool.Vector([dice.score(face), int(face in hot)])
        )
        chain = self.chain(dice, explode, dice.score, MAX_EXPLOSIONS - 1)
        extras: list[Spread] = [icepool.Die([0])]
        for _ in _surviving_ranks(dice, selects):
            extras.append(self.combine(extras[-1], chain, operator.add))
        self.pay(sum(len(extras[exploding]) for _, exploding in survivors) * _STEPS_PER_OUTCOME)
        return survivors.map(lambda score, exploding: extras[exploding] + score, star=True)


def _one_die(dice: Dice, value: Callable[[int], Any]) -> Spread:
    return icepool.Die(Counter(map(value, range(1, dice.sides + 1)))).simplify()


def _surviving_ranks(dice: Dice, selects: list[Select]) -> range:
    return reduce(lambda ranks, select: ranks[select.survivors], selects, range(dice.count))
