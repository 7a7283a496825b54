import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from combat.rules.refusal import Refusal
from tests.app.maps.conftest import sent
from tests.app.maps.scenery import do, fighter
from vtt.maps import plan
from vtt.maps.models import Scene

SETTINGS = {
    "name": "Vault",
    "grid": "hex_rows",
    "cell": 70,
    "grid_x": 0,
    "grid_y": 0,
    "scale": 1.5,
    "unit": "m",
    "diagonals": "true",
    "fog": "none",
}


def test_settings_reach_players_and_bad_ones_change_nothing(scene, gm, player, client_of):
    url = f"{Scene.objects.get().get_absolute_url()}settings/"
    refused = client_of(gm).post(url, SETTINGS | {"cell": 2})
    assert (
        refused.status_code == 400 and "or equal to 8" in refused.text and "Vault" in refused.text
    )
    assert sent(player, scene)["scene-0"]["settings"]["unit"] == "ft"
    assert client_of(gm).post(url, SETTINGS).status_code == 204
    assert sent(player, scene)["scene-0"]["settings"]["unit"] == "m"


def test_showing_a_scene_puts_the_last_away(scene, gm, player, client_of):
    blank = {"name": "Field", "columns": 5, "rows": 4, "grid": "none"}
    client_of(gm).post(f"{gm.campaign.get_absolute_url()}maps/blank/", blank)
    field = Scene.objects.get(name="Field").code
    do(gm, "map.show", scene=field)
    with pytest.raises(Refusal):
        do(gm, "map.show", scene="gone")
    assert sent(player, field) and not sent(player, scene)


def test_a_player_erases_only_their_own_drawings(scene, gm, player):
    for seat in (gm, player):
        do(
            seat,
            "map.draw",
            scene=scene,
            points=[(9, 9)],
            text=seat.name,
            colour="#ffffff",
            width=9,
        )
    do(player, "map.erase", scene=scene)
    assert [drawing["text"] for drawing in Scene.objects.get().drawings] == [gm.name]


@pytest.mark.parametrize(
    "damage",
    [{"walls": [[[0, 0, "x", 1]]]}, {"revealed": "AAAA"}, {"tiles": "../other"}, {"width": 0}],
)
def test_a_damaged_scene_from_a_file_is_refused(damage):
    with pytest.raises(Refusal):
        plan.check(Scene(**{"name": "Inn", "width": 50, "height": 50} | damage))


def test_the_gms_pages_take_as_many_queries_with_more_in_them(scene, gm, client_of):
    client, maps = client_of(gm), f"{gm.campaign.get_absolute_url()}maps/"

    def queries():
        with CaptureQueriesContext(connection) as made:
            for path in ("", "pick/", f"{scene}/", f"{scene}/roster/"):
                assert client.get(maps + path).status_code == 200
        return len(made)

    few = queries()
    for number in range(5):
        fighter(gm, f"Rat {number}")
        gm.campaign.scenes.create(name="Cellar", width=9, height=9, tiles="maps/cellar")
    assert queries() == few
