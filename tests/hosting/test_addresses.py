import pytest
from asgiref.sync import async_to_sync
from django.test import Client

from vtt.hosting.addresses import lan_origin, public_origin
from vtt.hosting.origins import SameOriginSockets
from vtt.hosting.proxy import BehindProxy

PUBLIC = "https://table.example.org"


def scope_behind(layer, **scope):
    """The scope that gets through an ASGI layer, or None."""
    seen = []

    async def application(scope, receive, send):
        seen.append(scope)

    async def send(message):
        assert message == {"type": "websocket.close"}

    async_to_sync(layer(application))(scope, None, send)
    return seen[0] if seen else None


@pytest.mark.parametrize(
    ("typed", "origin"),
    [
        (" HTTPS://Table.Example.org:443/ ", PUBLIC),
        ("http://[::1]:8000", "http://[::1]:8000"),
        ("https://bücher.example", "https://xn--bcher-kva.example"),
    ],
)
def test_a_public_url_is_written_as_a_browser_would(typed, origin):
    assert public_origin(typed) == origin


def test_only_an_address_others_can_reach_is_shared():
    assert lan_origin("127.0.0.1", 8000) == ""
    assert lan_origin("192.168.1.20", 8000) == "http://192.168.1.20:8000"


@pytest.mark.parametrize(
    ("public_url", "peer", "client"),
    [
        ("", "127.0.0.1", "198.51.100.7"),
        ("", "192.168.1.5", "192.168.1.5"),
        (PUBLIC, "172.18.0.2", "198.51.100.7"),
        (PUBLIC, "100.64.0.9", "100.64.0.9"),
    ],
)
def test_only_a_proxy_may_name_the_client(settings, public_url, peer, client):
    settings.PUBLIC_URL = public_url
    headers = [(b"x-forwarded-for", b"127.0.0.1, 198.51.100.7")]
    scope = scope_behind(BehindProxy, type="http", client=(peer, 1), headers=headers)
    assert scope["client"][0] == client


@pytest.mark.parametrize(
    ("origin", "admitted"),
    [
        ("http://den.local:8000", True),
        (PUBLIC, True),
        ("http://den.local:9000", False),
        ("https://table.example.org.example.net", False),
        ("null", False),
    ],
)
def test_a_socket_opens_only_from_our_own_pages(settings, origin, admitted):
    settings.PUBLIC_URL = PUBLIC
    headers = [(b"host", b"den.local:8000"), (b"origin", origin.encode())]
    assert bool(scope_behind(SameOriginSockets, headers=headers)) == admitted


@pytest.mark.django_db
@pytest.mark.parametrize("host", ["192.168.1.20:8000", "[::1]", "den.local", "table.example.org"])
def test_local_names_and_the_public_one_are_answered(client, settings, host):
    settings.PUBLIC_URL = PUBLIC
    assert client.get("/healthz", headers={"Host": host}).status_code == 200


def test_an_unknown_name_is_refused_with_the_option_that_allows_it(client):
    reply = client.get("/", headers={"Host": "table.example.org", "X-Forwarded-Proto": "https"})
    assert reply.status_code == 400
    assert f"--public-url {PUBLIC}" in reply.text


@pytest.mark.django_db
def test_a_form_sent_through_an_undeclared_proxy_names_the_option():
    reply = Client(enforce_csrf_checks=True).post("/signup/", headers={"Origin": PUBLIC})
    assert reply.status_code == 403
    assert f"--public-url {PUBLIC}" in reply.text
