"""The map and the panels that float over it."""

import pytest
from playwright.sync_api import expect

from tests.browser.map_table import MapPage, seat_a_party

COVERING = """([[left, top], [right, bottom]]) => {
    const canvas = document.getElementById("map-canvas").getBoundingClientRect();
    if (left < canvas.left || top < canvas.top || right > canvas.right || bottom > canvas.bottom) {
        return ["the edge of the canvas"];
    }
    return [...document.querySelectorAll("#map .map-panel:not(#map-tip)")].filter((panel) => {
        const box = panel.getBoundingClientRect();
        return box.left < right && left < box.right && box.top < bottom && top < box.bottom;
    }).map((panel) => panel.cloneNode().outerHTML);
}"""


def show_a_blank_map(width, height):
    """Runs on the server's database."""
    from tests.app.maps.scenery import do
    from vtt.campaigns.models import Seat

    path, sessions, codes = seat_a_party(with_map=False)
    gm = Seat.objects.get(role="gm")
    scene = gm.campaign.scenes.create(name="Field", width=width, height=height).code
    do(gm, "map.place", scene=scene, tokens={codes["Mara"]: (450, 450)})
    do(gm, "map.show", scene=scene)
    return path, sessions[0]


@pytest.mark.parametrize("size", [(1000, 2400), (2000, 1600)], ids=["tall", "wide"])
def test_a_fitted_map_is_clear_of_every_panel(start_server, new_person, size):
    server = start_server()
    path, session = server.run(show_a_blank_map, *size)
    for phone in (False, True):
        page = new_person(server, session=session, phone=phone, reduced_motion="reduce")
        gm = MapPage(page, path, touch=phone).ready()
        for tool in ("Move and attack", "Fog", "Walls, doors and lights"):
            gm.press(tool)
            gm.press("Fit the map")
            assert page.evaluate(COVERING, [gm.on_screen((0, 0)), gm.on_screen(size)]) == []


def test_a_phone_on_its_side_shows_the_whole_map_and_every_tool(start_server, new_person):
    server, size = start_server(), (2000, 1600)
    path, session = server.run(show_a_blank_map, *size)
    page = new_person(server, session=session, phone=True, reduced_motion="reduce")
    gm = MapPage(page, path, touch=True).ready()
    page.set_viewport_size({"width": 844, "height": 390})
    page.wait_for_function("() => Konva.stages[0].width() > 390")
    assert page.evaluate(COVERING, [gm.on_screen((0, 0)), gm.on_screen(size)]) == []
    for tool in page.locator(".map-tools button").all():
        expect(tool).to_be_in_viewport(ratio=0.99)
