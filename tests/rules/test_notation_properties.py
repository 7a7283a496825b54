from collections import Counter
from fractions import Fraction
from random import Random

import pytest

from combat.rules.notation import NotationError, distribution, odds, read, roll, rolling

MODIFIERS = ["", "", "kh1", "kh2", "kl2", "dl1", "dh1", "dl1dh1", "!", "x<2", "x>=3"]
MODIFIERS += ["!kh2", "!kl1", "x>=3kh1", "kh1!", "kl2!", "dh1x>=3"]
SCRAPS = [*"0123456789ddd+-*/()!<>=%#[] xk.é\n", "kh", "dl", "cs", ">=", "2d6", "d20", " fire"]


class NeedsADie(Exception):
    pass


def every_roll(text, faces=(), chance=Fraction(1)):
    """Each way the dice can fall, with its chance, found by rolling them all."""
    unused = list(faces)

    def roll_die(sides):
        if not unused:
            raise NeedsADie(sides)
        return unused.pop(0)

    try:
        yield roll(text, roll_die), chance
    except NeedsADie as need:
        (sides,) = need.args
        for face in range(1, sides + 1):
            yield from every_roll(text, (*faces, face), chance / sides)


@pytest.mark.parametrize("modifiers", sorted(set(MODIFIERS)))
@pytest.mark.parametrize("pool", ["", "cs>=3"])
def test_odds_agree_with_every_possible_roll(modifiers, pool, monkeypatch):
    for module in (rolling, distribution):
        monkeypatch.setattr(module, "MAX_EXPLOSIONS", 2)
    chooser = Random(modifiers + pool)
    count = 2 if modifiers.startswith(("!", "x")) else 3
    shape = chooser.choice(["{}+1", "d2-{}", "({}+1)/2", "-{}*d2"])
    text = shape.format(f"{count}d4{modifiers}{pool}") + chooser.choice([">=2", "<1", "=2", ">-3"])

    totals, passing = Counter(), 0
    for rolled, chance in every_roll(text):
        totals[rolled.total] += chance
        passing += chance * rolled.passed
    found = odds(text)
    assert (found.totals, found.chance) == (totals, passing)


def test_any_text_is_refused_or_rolls_the_same_as_its_standard_spelling():
    chooser = Random(1)
    accepted = 0
    for _ in range(5000):
        text = chooser.choice(["", "3d6"]) + "".join(
            chooser.choices(SCRAPS, k=chooser.randint(1, 6))
        )
        try:
            rolled = roll(text, lambda sides: chooser.randint(1, sides))
        except NotationError:
            continue
        accepted += 1
        first, again = read(text), read(rolled.expression)
        assert (again.term, again.test) == (first.term, first.test), text
    assert accepted > 300


def test_no_slip_of_one_key_moves_dice_into_the_label():
    text = "4d6 kh3 + 2d8 - 1"
    slips = [text[:at] + text[at + 1 :] for at in range(len(text))]
    for key in "abcdefghijklmnopqrstuvwxyz ":
        slips += [text[:at] + key + text[at + over :] for at in range(len(text)) for over in (0, 1)]
    for slip in slips:
        try:
            label = read(slip).label
        except NotationError:
            continue
        assert not any(letter.isdigit() for letter in label), slip
