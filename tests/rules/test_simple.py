import pytest

from combat.rules.scenario import InvalidScenario
from tests.rules.positions import SWORD, Position, fencer, pool, refused


def duel(**house_rules):
    return Position(fencer("A"), fencer("B"), **house_rules)


def armour(tech_level=14, **ratings):
    return {"name": "Suit", "tech_level": tech_level, **ratings}


def test_the_die_and_its_successes_are_house_rules():
    assert duel(die_sides=10, success_on=8).cut("A", "B", 0, dice=[7, 8, 10, 1])["successes"] == 2


def test_hits_of_3_and_4_leave_3_of_10():
    fight = duel()
    fight.cut("A", "B", 3)
    fight.cut("A", "B", 4)
    assert [fight.take("B")["damage"], fight.take("B")["damage"], fight["B"].health] == [3, 4, 3]


def test_armour_that_stops_every_success_prevents_injury_whatever_the_factor():
    attacker = fencer("A", weapons=[SWORD | {"factor": 6}])
    fight = Position(attacker, fencer("B", armour=armour(concussive=4)))
    fight.cut("A", "B", 4)
    assert fight.take("B") == {"outcome": "hit", "damage": 0, "injury": 0}


@pytest.mark.parametrize(
    ("suit", "cause"),
    [
        (armour(11, energy=1, concussive=2), "Tech Level 12"),
        (armour(12, energy=2, concussive=2), "at least 1 lower"),
    ],
)
def test_illegal_armour_is_refused_with_its_cause(suit, cause):
    with pytest.raises(InvalidScenario, match=cause):
        Position(fencer("A", armour=suit))


def test_surprise_counts_as_the_blow_lands():
    fight = duel(surprise_denies_defence=True)
    fight.cut("A", "B", 3)
    fight.do("surprise", "B")
    assert fight.parry("B") == refused("cannot_defend")
    assert fight.take("B")["injury"] == 3


def test_a_riposte_needs_its_skill():
    fight = Position(fencer("A"), fencer("B", skills={"Parry": 3}))
    fight.cut("A", "B", 1)
    assert fight.parry("B")["outcome"] == "parried"
    assert fight.riposte("B", "A") == refused("no_riposte")


@pytest.mark.parametrize("ending", [{"do": "next_round"}, {"do": "decline", "attacker": "B"}])
def test_a_riposte_lapses(ending):
    fight = duel()
    fight.cut("A", "B", 1)
    fight.parry("B")
    fight.do(**ending)
    assert fight.riposte("B", "A") == refused("no_riposte")


def test_a_riposte_is_against_that_attacker_and_uses_no_attack():
    fight = Position(fencer("A"), fencer("B"), fencer("C"))
    fight.cut("A", "B", 1)
    fight.parry("B")
    assert fight.riposte("B", "C") == refused("no_riposte")
    assert fight.riposte("B", "A")["outcome"] == "pending"
    assert fight.fight.attacks_left(fight["B"]) == 2


def test_a_stand_in_skill_can_parry():
    fight = Position(fencer("A"), fencer("B", skills={"Juggling": 3}))
    fight.cut("A", "B", 1)
    assert fight.parry("B", skill="Juggling")["outcome"] == "parried"


def test_speed_0_dodges_with_no_dice():
    fight = Position(fencer("A"), fencer("B", speed=0))
    fight.cut("A", "B", 1)
    assert fight.defend("B", "dodge", [])["outcome"] == "hit"


def test_refusals_come_in_their_stated_order():
    archer = fencer("A", agility=1, weapons=[SWORD | {"ranged": True}])
    fight = Position(archer, fencer("B", skills={}), fencer("X", dead=True))
    fight.cut("A", "B", 1)
    assert fight.riposte("X", "X") == refused("cannot_act")
    assert fight.riposte("A", "X") == refused("target_dead")
    assert fight.cut("A", "B", 0, skill="None", dice=[]) == refused("no_attacks_left")
    assert fight.parry("B") == refused("cannot_parry")
    assert fight.cut("B", "A", 0, dice=[9]) == refused("unskilled")
    assert fight.defend("B", "dodge", pool(1, 2)) == refused("bad_dice")


def test_one_answer_settles_every_fatal_wound():
    fight = Position(fencer("A", weapons=[SWORD | {"factor": 6}]), fencer("B"))
    for location in ("head", "neck"):
        fight.cut("A", "B", 1, location=location)
        fight.take("B")
    assert (fight["B"].ruling_needed, fight["B"].status) == (True, "active")
    fight.do("rule", "B", fatal=False)
    assert (fight["B"].ruling_needed, fight["B"].status) == (False, "active")


def test_attacks_on_the_dead_are_dropped_and_their_own_stand():
    fight = duel()
    fight.cut("A", "B", 4)
    fight.cut("B", "A", 4)
    fight.do("rule", "B", fatal=True)
    assert (fight["B"].health, [attack.target for attack in fight.fight.pending]) == (10, ["A"])


def test_the_gm_can_reword_the_chart():
    fight = duel(injury_chart={"left_arm": {"2": {"description": "A torn sleeve"}}})
    fight.cut("A", "B", 4)
    fight.take("B")
    assert fight["B"].wounds[0].description == "A torn sleeve"
