import pytest

from vtt.accounts.models import User

pytestmark = pytest.mark.django_db

FORM = {"username": "keeper", "password1": "lantern-moss-9", "password2": "lantern-moss-9"}
LOCAL = {"host": "localhost:8000"}


@pytest.mark.parametrize("path", ["/", "/signup/"])
def test_without_the_token_the_page_says_where_to_find_it(client, settings, path):
    page = client.get(path, headers=LOCAL).text
    assert "riposte serve" in page and 'name="setup"' in page
    assert settings.SETUP_TOKEN not in page


def test_the_whole_link_serves_as_the_code(client, settings):
    link = f"http://localhost:8000/signup/?setup={settings.SETUP_TOKEN} "
    assert client.post("/signup/", FORM, query_params={"setup": link}).status_code == 302
    assert b"New campaign" in client.get("/").content


@pytest.mark.parametrize(
    "origin",
    [
        {"headers": LOCAL},
        {"headers": LOCAL, "REMOTE_ADDR": "192.168.1.20"},
        {"headers": LOCAL | {"x-forwarded-for": "127.0.0.1"}},
        {"headers": LOCAL | {"forwarded": "for=203.0.113.9"}},
        {"headers": {"host": "192.168.1.5:8000"}},
    ],
)
def test_from_anywhere_the_first_account_needs_the_setup_token(client, settings, origin):
    assert client.post("/signup/", FORM, **origin).status_code == 403
    assert client.post("/signup/?setup=guéss", FORM, **origin).status_code == 403
    assert not User.objects.exists()
    assert client.post(f"/signup/?setup={settings.SETUP_TOKEN}", FORM, **origin).status_code == 302


def test_opening_sign_up_does_not_give_away_the_first_account(client, settings):
    settings.OPEN_SIGNUP = True
    assert client.post("/signup/", FORM).status_code == 403


def test_after_the_first_account_sign_up_is_closed_until_opened(client, settings, outsider):
    address = f"/signup/?setup={settings.SETUP_TOKEN}"
    assert client.post(address, FORM, headers=LOCAL).status_code == 403
    settings.OPEN_SIGNUP = True
    assert client.post("/signup/", FORM).status_code == 302


@pytest.mark.parametrize(
    ("typed", "complaint"),
    [
        ({"username": "RIVAL"}, "That username is taken."),
        ({"username": "two words"}, "no spaces"),
        ({"password1": "short", "password2": "short"}, "too short"),
        ({"password2": "another-one-9"}, "didn’t match"),
    ],
)
def test_a_refusal_names_its_cause_and_keeps_the_name(client, settings, outsider, typed, complaint):
    settings.OPEN_SIGNUP = True
    page = client.post("/signup/", FORM | typed).text
    assert complaint in page
    assert f'value="{(FORM | typed)["username"]}"' in page
    assert User.objects.count() == 1


def test_a_guest_who_signs_up_keeps_their_seat(settings, gm, player, client_of):
    settings.OPEN_SIGNUP = True
    client_of(player).post("/signup/", FORM | {"username": "wren"})
    player.refresh_from_db()
    assert player.user.username == "wren"
