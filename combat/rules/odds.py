"""Exact chances for the two kinds of roll that the games make."""

from fractions import Fraction
from functools import lru_cache
from math import comb


@lru_cache(maxsize=1024)
def two_dice_reach(sides: int, needed: int) -> Fraction:
    """The chance that two dice add up to `needed` or more."""
    ways = sum(min(sides, max(0, sides - (needed - first) + 1)) for first in range(1, sides + 1))
    return Fraction(ways, sides**2)


@lru_cache(maxsize=256)
def pool_spread(count: int, sides: int, success_on: int) -> tuple[Fraction, ...]:
    """The chance of each number of successes, from none to all."""
    good, bad = sides - success_on + 1, success_on - 1
    return tuple(
        Fraction(
            comb(count, successes) * good**successes * bad ** (count - successes), sides**count
        )
        for successes in range(count + 1)
    )


@lru_cache(maxsize=1024)
def pool_reaches(count: int, sides: int, success_on: int, needed: int) -> Fraction:
    return sum(pool_spread(count, sides, success_on)[needed:], Fraction(0))
