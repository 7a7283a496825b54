"""No page or dialog asks more of the database as its campaign grows."""

from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.access.expectations import AUDIENCES
from tests.access.test_walk import ALL_ROUTES, address, request
from tests.access.world import build_world
from tests.app.combat.playing import in_both
from tests.app.conftest import seat_guest
from tests.bench.seeding import furnish, lengthen_log


def query_counts(world):
    counts = {}
    for role in ("gm", "player"):
        client = world.client(role)
        for who, route in ALL_ROUTES:
            if role in AUDIENCES[who]:
                with CaptureQueriesContext(connection) as queries:
                    status, _ = request(client, "get", address(world, route))
                if status == 200:
                    counts[role, route] = len(queries)
    return counts


def grow(world):
    campaign = world.campaign
    furnish(campaign.code, characters=150)
    extras = campaign.characters.filter(name__startswith="Extra")
    for number, extra in enumerate(extras.filter(npc=False)[:10]):
        seat = seat_guest(campaign, f"Guest {number}")
        world.give("gm", "hand_over", character=extra.code, seat=seat.code)
        world.give("player", "pack", character="{hero}", item=f"Trinket {number}", quantity=1)
        world.post("player", "journal/new/upload/", title=f"Day {number}", text="Rain", version=0)
        campaign.encounters.create(
            name=f"Ambush {number}", groups=campaign.encounters.first().groups
        )
    crowd = [extra.code for extra in extras.filter(npc=True)[:20]]
    world.give("gm", "add_characters", characters=crowd, side="Enemies")
    lengthen_log(campaign.code, events=1500)


@in_both
def test_query_counts_do_not_grow_with_the_campaign(db, system):
    world = build_world(system)
    # Tiles are served from caches. Both counts start with them filled, and a change behind.
    query_counts(world)
    world.give("gm", "chat", text="Onward")
    small = query_counts(world)
    assert {("gm", "characters/"), ("gm", "add/"), ("player", "log/")} <= small.keys()
    grow(world)
    assert query_counts(world) == small
