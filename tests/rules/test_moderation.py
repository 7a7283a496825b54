import pytest

from tests.rules.positions import KNIFE, Position, brawler, fencer, refused


@pytest.fixture
def fight():
    return Position(brawler("A"), brawler("B"), brawler("Late", present=False))


def test_only_those_who_have_joined_can_fight(fight):
    assert fight.stab("A", "Late") == refused("not_present")
    fight.do("join", "Late", side="Foes")
    assert fight.do("join", "Late") == refused("already_present")
    assert fight.stab("A", "Late")["outcome"] == "pending"


def test_the_fled_are_out_of_reach(fight):
    fight.stab("A", "B")
    fight.do("set", "B", stance="fled")
    assert (fight.fight.pending, fight.stab("A", "B")) == ((), refused("target_fled"))


def test_the_surrendered_cannot_attack_but_can_be_attacked(fight):
    fight.do("set", "B", stance="surrendered")
    assert fight.stab("B", "A") == refused("cannot_act")
    assert fight.stab("A", "B")["outcome"] == "pending"


def test_the_gm_can_grant_another_attack(fight):
    fight.do("grant_attack", "A")
    assert [fight.stab("A", "B").get("refused") for _ in range(3)] == [
        None,
        None,
        "no_attacks_left",
    ]


def test_an_allowance_lasts_one_roll(fight):
    fight.do("grant_attack", "A")
    fight.do("allow", "A", roll="attack", modifier=2)
    fight.do("allow", "B", roll="defence", skill="Knives")
    assert [fight.stab("A", "B")["attack_number"] for _ in range(2)] == [8, 6]
    assert [fight.defend("B", "evade", [1, 1])["total"] for _ in range(2)] == [5, 2]


def test_direct_damage_never_kills(fight):
    fight.do("damage", "B", amount=500)
    fight.do("damage", "B", amount=500)
    assert (fight["B"].health, fight["B"].status) == (0, "down")


def test_only_the_gm_brings_back_the_dead(fight):
    assert fight.do("revive", "B") == refused("not_dead")
    fight.do("rule", "B", fatal=True)
    assert fight.do("heal", "B", amount=1) == fight.do("rest", "B") == refused("target_dead")
    fight.do("revive", "B")
    assert fight["B"].status == "active"


def test_a_condition_counts_down_by_rounds(fight):
    fight.do("condition", "A", name="Dazed", rounds=2)
    fight.do("condition", "A", name="Cursed")
    for left in (["Dazed", "Cursed"], ["Cursed"]):
        fight.do("next_round")
        assert [condition.name for condition in fight["A"].conditions] == left


def test_a_correction_replaces_the_harm_of_one_attack(fight):
    fight.stab("A", "B", id="stab")
    fight.take("B")
    fight.do("damage", "B", amount=10)
    fight.do("correct", "B", attack="stab", lost=20, damage=5)
    assert fight["B"].health == 85


def test_undo_passes_over_an_edit_and_keeps_it(fight):
    fight.do("damage", "B", amount=10)
    fight.do("sheet", "B", sheet=brawler("Renamed"))
    fight.undo()
    assert (fight["B"].name, fight["B"].health) == ("Renamed", 100)


def test_undo_changes_nothing_where_an_edit_touched_the_same_value():
    fight = Position(fencer("A"))
    fight.do("damage", "A", amount=1)
    fight.do("sheet", "A", sheet=fencer("A", stamina=5))
    assert (fight.undo(), fight["A"].health) == (refused("edited_since"), 5)


def test_undo_returns_an_arrow_unless_the_arrows_themselves_were_edited():
    archer = brawler("A", weapons=[KNIFE | {"ammunition": "Arrow"}], pack={"Arrow": 3, "Coin": 1})
    fight = Position(archer, brawler("B"))
    fight.stab("A", "B")
    fight.do("sheet", "A", pack={"Arrow": 9, "Coin": 5})
    assert fight.undo() == refused("edited_since")
    fight.do("sheet", "A", pack={"Arrow": 2, "Coin": 5})
    assert (fight.undo(), fight["A"].pack) == ({}, {"Arrow": 3, "Coin": 5})


def test_notes_change_nothing():
    assert Position(brawler("A", notes="Owes money")).fight == Position(brawler("A")).fight


def wounded(*levels):
    return Position(fencer("A", hp=1, wounds=[{"location": "head", "level": n} for n in levels]))


def test_rest_mends_light_wounds():
    fight = wounded(2, 3)
    fight.do("rest", "A")
    assert (fight["A"].health, [wound.level for wound in fight["A"].wounds]) == (10, [3])


def test_a_healed_wound_of_level_3_leaves_a_scar():
    fight = wounded(2, 3)
    for id in ("wound1", "wound2"):
        fight.do("wound", "A", wound=id, state="healed")
    assert [(wound.level, wound.healed) for wound in fight["A"].wounds] == [(3, True)]


def test_raising_a_vital_wound_to_5_asks_for_a_ruling():
    fight = wounded(4)
    fight.do("wound", "A", wound="wound1", level=5)
    assert fight["A"].ruling_needed
