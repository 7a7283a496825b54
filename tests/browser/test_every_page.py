"""Every full page that the access walk knows. Screenshots are left in the test's tmp_path."""

import pytest
from django.utils.text import slugify

from tests.access.expectations import AUDIENCES
from tests.access.test_walk import ALL_ROUTES, address
from tests.access.world import build_world
from tests.browser.seats import live
from tests.harness.browser import assert_accessible


def seed():
    world = build_world("simple")
    world.give("gm", "fight", do="damage", target="{friend}", amount=99)
    return world


def full_pages(server, world, role):
    """The other routes give dialogs, downloads and redirects, or take only a POST."""
    cookie = {"Cookie": f"riposte_session={world.sessions.get(role, '')}"}
    for who, route in ALL_ROUTES:
        if role in AUDIENCES[who]:
            reply = server.request(address(world, route), headers=cookie)
            if reply.status == 200 and reply.body.lstrip().lower().startswith(b"<!doctype html"):
                yield route


def faults_of(page):
    if page.evaluate("document.documentElement.scrollWidth") > page.viewport_size["width"]:
        yield f"{page.url} overflows sideways"
    try:
        assert_accessible(page)
    except AssertionError as findings:
        yield str(findings)


@pytest.mark.parametrize(
    ("role", "phone", "theme", "expected"),
    [
        ("gm", False, "dark", {"./", "bestiary/", "maps/{scene}/"}),
        ("player", True, "light", {"./", "characters/{hero}/", "fights/{recap}/"}),
        ("stranger", True, "dark", {"/signin/", "/join/{invitation}/"}),
    ],
    ids=["gm", "player", "stranger"],
)
def test_every_page_is_accessible_and_fits(
    server, new_person, tmp_path, role, phone, theme, expected
):
    world = server.run(seed)
    routes = list(full_pages(server, world, role))
    assert expected <= set(routes)
    page = new_person(
        server, session=world.sessions.get(role), phone=phone, reduced_motion="reduce"
    )
    page.add_init_script(f"localStorage.setItem('theme', '{theme}')")

    faults = []
    for number, route in enumerate(routes):
        page.goto(address(world, route))
        if page.locator("[data-pane]").count():
            live(page).wait_for_load_state("networkidle")  # For a map's tiles.
        assert page.evaluate("getComputedStyle(document.documentElement).colorScheme") == theme
        picture = tmp_path / f"{number:02}-{slugify(route)}.png"
        page.screenshot(path=picture, caret="initial", scale="css")
        faults += faults_of(page)
    print(f"{len(routes)} pages, pictured in {tmp_path}")
    assert not faults, "\n".join(faults)
