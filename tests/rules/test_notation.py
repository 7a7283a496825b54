from fractions import Fraction

import pytest
from pydantic import TypeAdapter

from combat.rules.notation import HELP, Die, NotationError, Rolled, odds, roll
from combat.rules.notation.limits import MAX_EXPLOSIONS


def roll_with(text, *faces):
    unused = list(faces)
    rolled = roll(text, lambda sides: unused.pop(0))
    assert not unused
    return rolled


def refusal(text):
    with pytest.raises(NotationError) as refused:
        roll(text, lambda sides: pytest.fail("a refused expression rolled a die"))
    return str(refused.value)


@pytest.mark.parametrize(
    ("text", "faces", "expression", "total"),
    [
        ("2d7+1", [3, 5], "2d7+1", 9),
        ("d%", [73], "1d100", 73),
        ("2d1", [1, 1], "2d1", 2),
        (" 4 D 6  KH 3 − 1 ", [1, 6, 3, 4], "4d6kh3-1", 12),
        ("4d6k3", [1, 6, 3, 4], "4d6kh3", 13),
        ("4d6kl1", [2, 6, 3, 4], "4d6kl1", 2),
        ("4d6dl1dh1", [1, 6, 3, 4], "4d6dl1dh1", 7),
        ("2d20kh+5", [4, 17], "2d20kh1+5", 22),
        ("2d6kh1!", [6, 3, 4], "2d6kh1!", 10),
        ("2d6!kh1", [6, 3, 4], "2d6!kh1", 6),
        ("2d6x", [6, 3, 4], "2d6!", 13),
        ("d6x>=5", [5, 6, 1], "1d6x>=5", 12),
        ("1+d6*2", [3], "1+1d6*2", 7),
        ("(1+d6)×2", [3], "(1+1d6)*2", 8),
        ("10-d6-1", [3], "10-1d6-1", 6),
        ("d6/2", [5], "1d6/2", 2),
        ("-d4", [3], "-1d4", -3),
        ("3d6cs>=4+1", [4, 3, 6], "3d6cs>=4+1", 3),
        ("2d6!cs>=5", [6, 1, 5], "2d6!cs>=5", 2),
    ],
)
def test_totals(text, faces, expression, total):
    rolled = roll_with(text, *faces)
    assert (rolled.expression, rolled.total, rolled.label) == (expression, total, "")


def test_each_die_records_what_became_of_it():
    rolled = roll_with("3d6dl1!cs>=4", 6, 1, 3, 5)
    assert rolled.dice == (
        Die(6, 6, exploded=True, success=True),
        Die(6, 5, success=True),
        Die(6, 1, kept=False),
        Die(6, 3, success=False),
    )
    assert (rolled.working, rolled.outcome) == ("[6!*, 5*, (1), 3]", "2 successes")


@pytest.mark.parametrize(
    ("text", "outcome", "reading"),
    [
        ("5d6>=4", "5 successes", "Counts each die showing 4 or more. To test the total instead"),
        ("5d6cs>=4", "5 successes", "Counts each die showing 4 or more."),
        ("5d6>4", "0 successes", "Counts each die showing 5 or more."),
        ("(5d6)>=4", "20, passed", "Tests whether the total is 4 or more."),
        ("3d6>6", "12, passed", "Tests whether the total is 7 or more."),
        ("3d6 < = 10", "12, failed", "Tests whether the total is 10 or less."),
        ("2d6>=7", "8, passed", "Tests whether the total is 7 or more."),
        ("2d7>=6", "8, passed", "To count dice instead, write 2d7cs>=6."),
        ("2d7+1>=6", "9, passed", "Tests whether the total is 6 or more."),
        ("3d20kh1>=15", "4, failed", "Tests whether the total is 15 or more."),
        ("5d6cs>=4>=2", "5 successes, passed", "or more. Tests whether the total is 2 or more."),
    ],
)
def test_a_comparison_says_how_it_was_read(text, outcome, reading):
    rolled = roll(text, lambda sides: 4)
    assert rolled.outcome == outcome
    assert reading in rolled.reading


@pytest.mark.parametrize(
    ("text", "label"),
    [
        ("d20 Climb  the wall!", "Climb the wall!"),
        ("d20 dodge", "dodge"),
        ("d20 keep watch", "keep watch"),
        ("d20 x-ray", "x-ray"),
        ("d20 DC 15", "DC 15"),
        ("d20 attack on Bandit 2", "attack on Bandit 2"),
        ("d20 épée", "épée"),
        ("d20 (fire)", "(fire)"),
        ("d20[fire]", "fire"),
        ("d20# +1 sword, 2d6", "+1 sword, 2d6"),
    ],
)
def test_labels(text, label):
    rolled = roll_with(text, 7)
    assert (rolled.expression, rolled.label) == ("1d20", label)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "which dice"),
        ("12", "no dice"),
        ("fireball", "does not start with dice"),
        ("2d6+", "“2d6+” stops short"),
        ("2d6 + str", "“2d6 +” stops short"),
        ("(2d6", "closing bracket"),
        ("2d6 kh", "“kh” needs a number"),
        ("4d6kh", "“kh” needs a number"),
        ("2d6x3", "“3” cannot follow “2d6x”"),
        ("2d6 x 3", "Multiply with *"),
        ("2d6 x", "x on its own"),
        ("2dd6", "“d6” cannot follow “2d”"),
        ("2d6 d8", "Add dice with +"),
        ("2d6 3", "“3” cannot follow “2d6”"),
        ("4d6 hk3", "“hk3” cannot follow"),
        ("4d6 r1", "“r1” cannot follow"),
        ("4d6 kj3", "“kj3” would be part of the label"),
        ("4d6 drop lowest", "“drop lowest” would be part"),
        ("d20 advantage", "“advantage” would be part"),
        ("d20 stealth +5", "“+5” would be part"),
        ("2d6[fire]+1d4", "“+1d4” would be part"),
        ("d20 a\0", "control character"),
        ("5d6>=4+1", "5d6cs>=4+1"),
        ("5d6!>=5", "three readings"),
        ("2d6!=7", "“!=”"),
        ("1d1!", "for ever"),
        ("d6x>=2", "more than half"),
        ("d6x>6", "no face to explode on"),
        ("d6!!", "twice"),
        ("5d6cs>=7", "never succeed"),
        ("0d6", "rolls no dice"),
        ("d0", "at least one side"),
        ("2d6kh3", "cannot keep 3 dice out of 2"),
        ("2d6kh0", "above 0"),
        ("2d6dl1dh1", "drop every die"),
        ("d6/0", "Cannot divide"),
        ("6/(d2-1)", "Cannot divide"),
        ("300d6+201d6", "at most 500"),
        ("d1000001", "1,000,000"),
        ("d1000000*d1000000*d1000000", "total could pass"),
        ("(" * 11 + "d6" + ")" * 11, "10 deep"),
        ("d6" + "+1" * 100, "200 characters"),
    ],
)
def test_a_refusal_names_its_cause_and_rolls_nothing(text, cause):
    assert cause in refusal(text)


def test_a_die_that_always_explodes_stops_at_the_limit():
    rolled = roll("d6!", lambda sides: 6)
    assert [die.exploded for die in rolled.dice] == [True] * MAX_EXPLOSIONS + [False]


@pytest.mark.parametrize("example", [example for example, _ in HELP])
def test_every_example_rolls_has_odds_and_survives_json(example):
    rolled = roll(example, lambda sides: sides)
    adapter = TypeAdapter(Rolled)
    assert adapter.validate_json(adapter.dump_json(rolled)) == rolled
    assert rolled.total == max(odds(example).totals)


def test_known_odds():
    assert odds("2d7+1>=6").chance == Fraction(43, 49)
    assert odds("2d6>=7").chance == Fraction(7, 12)
    assert odds("4d6kh3").mean == Fraction(15869, 1296)
    assert odds("5d6>=4").totals[5] == Fraction(1, 32)


def test_odds_do_not_guess_between_a_pool_and_a_total():
    with pytest.raises(NotationError, match=r"\(3d6\)>=5 .* 3d6cs>=5"):
        odds("3d6>=5")


@pytest.mark.parametrize(
    "text", ["500d1000", "d1000000", "d1000*d1000", "500d100kh250", "2d5000kh1", "4d6!dl1"]
)
def test_odds_out_of_reach_are_refused(text):
    with pytest.raises(NotationError, match="exact odds"):
        odds(text)


@pytest.mark.parametrize("text", ["100d6", "10d100", "20d20kh10", "8d6!"])
def test_the_large_rolls_in_the_manual_have_odds(text):
    assert sum(odds(text).totals.values()) == 1
