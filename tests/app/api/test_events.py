import json
import socket as sockets
from concurrent.futures import ThreadPoolExecutor

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from tests.app.api.conftest import attack_hero
from tests.harness.bots import read_until
from tests.harness.processes import wait_until


def write_lines(code, count, words="{}"):
    from vtt.campaigns.models import Seat
    from vtt.table.acts import acting

    gm = Seat.objects.get(campaign__code=code, role="gm")
    said = {"seat": gm.code, "name": gm.name, "emote": False, "to": ""}
    with acting(gm, "chat") as act:
        for number in range(count):
            act.post("talk", said | {"words": words.format(number)})


def spoken(messages):
    return [each["event"]["speech"]["words"] for each in messages if "event" in each]


def test_pages_give_each_card_once_and_a_changed_one_again(table, shared_server):
    attack = attack_hero(table)
    cursor = table.player.state()["cursor"]
    shared_server.run(write_lines, table.seeded.code, 25)
    table.player.do("take", defender="Hero 1", attack=attack)
    pages = [table.player.events(after=cursor, limit=10)]
    while pages[-1]["more"]:
        pages.append(table.player.events(after=pages[-1]["cursor"], limit=10))
    *lines, hit = [event for page in pages for event in page["events"]]
    assert [line["speech"]["words"] for line in lines] == [str(n) for n in range(25)]
    assert (hit["id"], hit["exchange"]["outcome"]) == (attack, "hit")
    assert table.player.ask("events?limit=201").refusal == (422, "invalid")


def test_a_socket_resumes_with_nothing_lost_or_repeated(table, shared_server):
    with table.spectator.listen() as socket:
        cursor = read_until(socket, "current")[0]["cursor"]
    shared_server.run(write_lines, table.seeded.code, 700)
    with ThreadPoolExecutor(1) as talker, table.spectator.listen(cursor) as socket:
        talker.map(table.gm.say, map(str, range(700, 740)))
        heard = read_until(socket, "current")
        while len(spoken(heard)) < 740:
            heard += read_until(socket, "event")
    assert spoken(heard) == [str(n) for n in range(740)]


def test_a_burst_reaches_a_client_that_never_acknowledges(table, shared_server):
    with table.player.listen() as socket:
        read_until(socket, "current")
        shared_server.run(write_lines, table.seeded.code, 2500)
        table.gm.say("2500")
        heard = [read_until(socket, "event")[-1] for _ in range(2501)]
        table.gm.do("begin")
        assert read_until(socket, "state")[-1]["state"]["round"] == 1
    assert spoken(heard) == [str(n) for n in range(2501)]


def test_a_client_that_stops_reading_is_dropped(table, shared_server):
    narrow = sockets.socket()
    narrow.setsockopt(sockets.SOL_SOCKET, sockets.SO_RCVBUF, 4096)
    narrow.connect(("127.0.0.1", shared_server.port))
    options = {"sock": narrow, "max_queue": 1, "compression": None, "ping_interval": None}
    with table.player.listen(close_timeout=0.1, **options) as socket:
        read_until(socket, "current")
        closed = shared_server.log.count("/api/socket disconnected")
        shared_server.run(write_lines, table.seeded.code, 2000, "x" * 4000)
        table.gm.say("That is 16 MB")
        wait_until(lambda: shared_server.log.count("/api/socket disconnected") > closed, timeout=15)
        with pytest.raises(ConnectionClosed):
            for _ in range(2000):
                read_until(socket, "event")


def test_a_page_on_any_origin_may_use_a_token_but_never_a_cookie(table, shared_server):
    address = f"ws://127.0.0.1:{shared_server.port}/api/socket"
    with connect(f"{address}?token={table.player.token}", origin="null", proxy=None) as socket:
        assert read_until(socket, "state")[-1]["state"]["seat"]["name"] == "Player 1"
    assert table.player.token not in shared_server.log

    cookie = {"Cookie": f"riposte_session={table.seeded.gm.session}"}
    with pytest.raises(InvalidStatus, match="403"):
        connect(address, additional_headers=cookie, proxy=None).__enter__()
    reply = shared_server.request("/api/state", headers=cookie)
    assert (reply.status, json.loads(reply.body)["refused"]) == (401, "bad_token")


def test_a_bad_cursor_is_explained(table):
    with table.player.listen("nonsense") as socket:
        assert "cursor" in read_until(socket, "farewell")[-1]["farewell"]
