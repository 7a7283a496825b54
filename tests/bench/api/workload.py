"""What the API costs beside the socket."""

import json
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import count
from pathlib import Path
from statistics import median

from websockets.sync.client import connect

from tests.harness.bots import Bot, seed_with_tokens, signed_in
from tests.harness.server import Server

TABLES = 20
LONG_LOG = 100_000
HEAL = {"do": "heal", "target": "Hero 1", "amount": 1}


def fill_log(code):
    from vtt.campaigns.models import Campaign
    from vtt.table.acts import POSITIONS_AN_ACT
    from vtt.table.models import Entry, Log

    campaign, said = Campaign.objects.get(code=code), {"words": "Hello", "emote": False, "to": ""}
    first = Log.objects.get(pk=campaign.pk).sequence + 1
    Entry.objects.bulk_create(
        Entry(
            campaign=campaign,
            code=f"line{n}",
            kind="talk",
            data=said | {"name": "Keeper"},
            position=n * POSITIONS_AN_ACT,
            changed=n,
            changed_for_players=n,
        )
        for n in range(first, first + LONG_LOG)
    )
    Log.objects.filter(pk=campaign.pk).update(sequence=first + LONG_LOG)


def timings(request, times=100):
    for _ in range(times):
        start = time.perf_counter()
        request()
        yield (time.perf_counter() - start) * 1000


def measure(server):
    tables = server.run(seed_with_tokens, "vitality", TABLES)
    bots = [Bot(server, tokens["Keeper"]) for _, tokens in tables]
    table, keys = tables[0][0], count()
    url = f"ws://127.0.0.1:{server.port}{table.path}socket"
    with connect(url, additional_headers=signed_in(table.gm), proxy=None) as socket:

        def by_socket():
            fields = HEAL | {"target": table.players[0].character.code}
            socket.send(json.dumps({"command": "fight", "key": f"k{next(keys)}", "fields": fields}))
            while '"result"' not in socket.recv(30):
                pass

        yield "A command by socket, ms", median(timings(by_socket))
    yield "A command by POST, ms", median(timings(lambda: bots[0].must("fight", HEAL)))

    start = time.perf_counter()
    with ThreadPoolExecutor(TABLES) as senders:
        runs = senders.map(lambda bot: list(timings(lambda: bot.must("fight", HEAL), 50)), bots)
        times = sorted(each for run in runs for each in run)
    yield f"POSTs a second, {TABLES} tables", len(times) / (time.perf_counter() - start)
    yield "  median, ms", median(times)
    yield "  p99, ms", times[len(times) * 99 // 100]

    reader, cursor = Bot(server, tables[0][1]["Player 1"]), ""
    for size in ("short", "long"):
        cursor = cursor or reader.events(limit=1)["cursor"]
        yield f"State, {size} log, ms", median(timings(reader.state))
        yield f"100 events, {size} log, ms", median(timings(partial(reader.events, after=cursor)))
        if size == "short":
            server.run(fill_log, table.code)


def report():
    unlimited = {"RIPOSTE_COMMANDS_A_SECOND": "100000"}
    with tempfile.TemporaryDirectory() as folder, Server(Path(folder), env=unlimited) as server:
        for what, figure in measure(server):
            print(f"{what:32}{figure:8.1f}")
