from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.app.characters.sheets import sheet_for
from vtt.characters.creation import new_character
from vtt.characters.models import Character


def names(client, campaign, **query):
    response = client.get(f"/c/{campaign.code}/characters/", query)
    return [card["summary"].name for card in response.context["cards"]]


def test_tabs_and_search(client_of, make, send, campaign, gm, other_player, mara, bandit):
    make("Élise (the elder)")
    send(gm, "sheet_switch", mara, switch="deleted", on=True)
    client = client_of(gm)
    assert names(client, campaign, q="élise (") == ["Élise (the elder)"]
    assert names(client, campaign, q="\0") == []
    assert names(client, campaign, show="npcs", page="x") == ["Bandit"]
    assert names(client, campaign, show="deleted") == ["Mara"]
    assert names(client_of(other_player), campaign, show="deleted") == []


def test_queries_do_not_grow_with_the_campaign(client_of, campaign, gm, player, mara):
    client = client_of(gm)

    def queries():
        with CaptureQueriesContext(connection) as made:
            names(client, campaign)
            client.get(mara.get_absolute_url())
        return len(made)

    few, sheet = queries(), sheet_for("vitality", "Extra")
    Character.objects.bulk_create(new_character(campaign, sheet, seat=player) for _ in range(500))
    assert queries() == few
    assert len(names(client, campaign, page=14)) == 501 - 13 * 36
