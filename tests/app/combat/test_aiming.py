"""What the attack dialog keeps when it is drawn again."""

from django.urls import reverse

from tests.app.combat.playing import in_simple


@in_simple
def test_a_stand_in_skill_is_kept_only_for_an_attacker_who_has_it(game, gm, client_of):
    novice = game.add("Novice", npc=True, skills={"Cut": 1, "Guard": 1, "Answer": 1})
    url = reverse("combat:aim", args=[game.campaign.code, game.mara])

    def dialog(attacker):
        return client_of(gm).get(url, {"attacker": attacker, "skill": "Tumbling", "modifier": 2})

    assert "<option selected>Tumbling</option>" in dialog(game.bandit).text
    without = dialog(novice)
    assert "Tumbling" not in without.text
    assert without.context["options"][0].summary.startswith("3d6")
