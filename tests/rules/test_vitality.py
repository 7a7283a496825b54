from tests.rules.positions import KNIFE, Position, brawler, refused

MAUL = {"name": "Maul", "class": "medium_heavy", "damage": 30, "requires": {"STR": 5}}


def duel(**house_rules):
    return Position(brawler("A"), brawler("B"), **house_rules)


def test_the_attack_number_explains_itself():
    fight = duel()
    fight.stab("A", "B", modifier=-1)
    assert str(fight.fight.pending[0].score.working[0]) == "5 = FIN 3 + Knives 3 − GM modifier 1"


def test_a_skill_counts_whatever_its_capitals():
    fight = Position(brawler("A", skills={"KNIVES": 3}), brawler("B"))
    assert fight.stab("A", "B")["attack_number"] == 6


def test_a_die_has_at_least_one_side():
    fight = Position(brawler("A"), brawler("B", FIN=0, PER=0))
    fight.stab("A", "B")
    assert fight.defend("B", "evade", [1, 1])["sides"] == 1


def test_a_defence_skill_helps_only_in_its_own_way_and_against_its_own_classes():
    def total(way, **applies):
        fight = Position(brawler("A"), brawler("B", defence_skills={"Knives": applies}))
        fight.stab("A", "B")
        return fight.defend("B", way, [1, 1])["total"]

    assert total("block", ways=["block"], against=["light"]) == 5
    assert total("evade", ways=["block"]) == total("block", against=["bow"]) == 2


def test_strain_is_paid_for_each_weapon_and_never_for_blocking():
    weapons = [MAUL, MAUL | {"name": "Axe"}]
    fight = Position(brawler("A", weapons=weapons), brawler("B"), attacks_per_round=None)
    assert [fight.stab("A", "B", weapon=w)["strain"] for w in ("Maul", "Axe", "Maul")] == [6, 6, 0]
    fight.stab("B", "A")
    fight.defend("A", "block", [6, 6])
    assert fight["A"].health == 88


def test_attacks_on_a_wielder_whom_strain_drops_land_without_killing():
    fight = Position(brawler("A", weapons=[MAUL], vit=6), brawler("B"))
    fight.stab("B", "A")
    fight.stab("A", "B", weapon="Maul")
    assert fight["A"].status == "down"
    assert [attack.target for attack in fight.fight.pending] == ["B"]


def test_a_kill_costs_an_attack_and_its_strain():
    fight = Position(brawler("A", weapons=[MAUL]), brawler("B", vit=0), brawler("C"))
    result = fight.stab("A", "B", weapon="Maul", kill=True)
    assert (result["outcome"], result["strain"], fight["B"].status) == ("kill", 6, "dead")
    assert fight.stab("A", "C", weapon="Maul") == refused("no_attacks_left")


def test_kill_means_nothing_against_someone_standing():
    assert duel().stab("A", "B", kill=True)["outcome"] == "pending"


def test_refusals_come_in_their_stated_order():
    fight = Position(brawler("A"), brawler("B"), brawler("Down", vit=0), brawler("X", dead=True))
    fight.stab("A", "B")
    assert fight.stab("Down", "X") == refused("cannot_act")
    assert fight.stab("A", "X") == refused("target_dead")
    assert fight.stab("A", "Down") == refused("confirm_kill")
    assert fight.stab("A", "Down", kill=True) == refused("no_attacks_left")
    assert fight.defend("A", "block", [99]) == refused("nothing_pending")
    assert fight.defend("B", "block", [1]) == refused("bad_dice")


def test_one_attack_on_several_targets_costs_one_attack_and_one_arrow():
    archer = brawler("A", weapons=[KNIFE | {"ammunition": "Arrow"}], pack={"Arrow": 1})
    fight = Position(archer, brawler("B"), brawler("C"), attacks_per_round=2)
    fight.stab("A", "B", also=["C", "B"])
    assert [attack.target for attack in fight.fight.pending] == ["B", "C"]
    assert fight.stab("A", "B") == refused("no_ammunition")


def test_an_attack_that_two_people_answer_lands_once():
    fight = duel(attacks_per_round=2)
    fight.stab("A", "B", id="first")
    fight.stab("A", "B", id="second")
    fight.take("B", attack="first")
    assert fight.take("B", attack="first") == refused("nothing_pending")
    assert fight["B"].health == 80


def test_only_so_many_attacks_can_wait():
    fight = duel(attacks_per_round=None)
    results = [fight.stab("A", "B") for _ in range(1001)]
    assert (results[-2]["outcome"], results[-1]) == ("pending", refused("too_many"))
