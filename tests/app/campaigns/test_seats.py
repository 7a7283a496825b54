import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from vtt.campaigns.models import Seat


@pytest.mark.parametrize(
    ("method", "page"),
    [
        ("get", "seats/"),
        ("get", "invitation/"),
        ("post", "invitation/replace/"),
        ("post", "settings/"),
        ("post", "settings/delete/"),
        ("post", "seats/{}/role/"),
        ("post", "seats/{}/remove/"),
        ("post", "seats/{}/link/"),
    ],
)
def test_only_gms_manage(client, client_of, player, spectator, removed, outsider, method, page):
    address = player.campaign.get_absolute_url() + page.format(player.code)
    visitors = [*map(client_of, [player, spectator, removed, outsider]), client]
    answers = [getattr(visitor, method)(address).status_code for visitor in visitors]
    assert answers == [403, 403, 404, 404, 404]


def test_a_gm_cannot_reach_another_campaigns_seat(outsider, player, client_of):
    address = f"/c/{outsider.campaign.code}/seats/{player.code}/remove/"
    assert client_of(outsider).post(address).status_code == 404


def test_a_role_change_is_announced(campaign, gm, player, client_of, announced):
    address = f"/c/{campaign.code}/seats/{player.code}/role/"
    assert client_of(gm).post(address, {"role": "king"}).status_code == 400
    client_of(gm).post(address, {"role": "gm"})
    assert client_of(player).get(f"/c/{campaign.code}/seats/").status_code == 200
    assert announced == [campaign.pk]


@pytest.mark.parametrize("page", ["seats/{}/role/", "seats/{}/remove/", "me/leave/"])
def test_the_last_gm_with_an_account_stays(campaign, gm, player, outsider, client_of, page):
    def step_down():
        address = campaign.get_absolute_url() + page.format(gm.code)
        return client_of(gm).post(address, {"role": "player"}, follow=True)

    Seat.objects.filter(pk=player.pk).update(role="gm")
    assert "a campaign must keep one" in step_down().text
    assert gm in Seat.objects.account_gms()
    campaign.seats.create(user=outsider.user, name="Rival", role="gm")
    assert step_down().status_code == 200
    assert gm not in Seat.objects.account_gms()


def test_a_removed_player_cannot_get_back_in(campaign, gm, player, client_of, seat_held):
    address = f"/c/{campaign.code}/seats/{player.code}/remove/"
    client_of(gm).post(address, {"replace_invitation": "on"})
    client = client_of(player)
    assert seat_held(client, campaign) is None
    assert client.get(f"/join/{campaign.invitation_token}/").status_code == 404
    assert Seat.objects.get(pk=player.pk).removed


def test_renaming_refuses_a_name_in_use(campaign, player, other_player, client_of):
    client, address = client_of(player), f"/c/{campaign.code}/me/"
    assert "already called finch" in client.post(address, {"name": "finch"}).text
    client.post(address, {"name": "WREN"})
    assert Seat.objects.get(pk=player.pk).name == "WREN"


def test_signing_out_tells_the_table(campaign, player, client_of, announced, seat_held):
    client = client_of(player)
    client.post("/signout/")
    assert announced == [campaign.pk]
    assert seat_held(client, campaign) is None


def test_someone_signed_out_is_shown_the_ways_back(client, campaign):
    page = client.get(f"/c/{campaign.code}/me/").text
    assert "personal link" in page
    assert f"/signin/?next=/c/{campaign.code}/me/" in page
    assert campaign.name not in page


def test_more_seats_take_no_more_queries(campaign, gm, client_of, django_assert_num_queries):
    client, address = client_of(gm), f"/c/{campaign.code}/seats/"
    with CaptureQueriesContext(connection) as alone:
        client.get(address)
    expected = len(alone)
    Seat.objects.bulk_create(Seat(campaign=campaign, name=f"Crow {n}") for n in range(20))
    with django_assert_num_queries(expected):
        assert "Crow 19" in client.get(address).text
