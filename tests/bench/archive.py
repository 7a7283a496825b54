"""`python -m tests.bench.archive [EVENTS]` times an import and an export of 500 characters.

The log is a thousand events of real play, repeated.
"""

import json
import os
import sys
import tempfile
import time
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

import django

CHARACTERS = 500
PLAYED = 1000


def play_an_evening(saga):
    """Fights of five rounds, with a roll and a remark to each round. Returns the first event."""
    saga.do(saga.gm, "end")
    saga.configure(approve_attacks=False)
    first = saga.table.sequence + 1
    foe = saga.add("Sparring partner", npc=True)
    while saga.table.sequence < first + PLAYED:
        saga.do(saga.gm, "begin")
        for _ in range(5):
            for attacker, target in [(saga.mara, foe), (foe, saga.mara)]:
                saga.hit(attacker, target)
                saga.do(saga.gm, "rest", target=target)
            saga.say(saga.wren, "/roll 4d6kh3")
            saga.say(saga.finch, "Hold the ford until the wagons are across")
            saga.do(saga.gm, "next_round")
        saga.do(saga.gm, "end")
        saga.do(saga.gm, "join", target=foe, side="Enemies")
    return first


def repeated(name, records, first, span, times):
    from vtt.table.acts import POSITIONS_AN_ACT

    yield from records
    number = count()
    for shift in range(span, span * times, span):
        for record in records:
            if name == "events" and record["sequence"] >= first:
                yield record | {"sequence": record["sequence"] + shift, "key": str(next(number))}
            elif name == "entries" and record["position"] >= first * POSITIONS_AN_ACT:
                data = record["data"]
                yield record | {
                    "code": f"c{next(number):012}",
                    "position": record["position"] + shift * POSITIONS_AN_ACT,
                    "changed": record["changed"] + shift,
                    "data": data | {n: data[n] + shift for n in ("began", "ended") if n in data},
                }


def write_large_archive(path, events):
    from tests.app.archive.conftest import records, unzipped
    from tests.app.archive.saga import Saga
    from vtt.archive.exporting import export_campaign
    from vtt.armoury.spawning import spawn

    saga = Saga("simple")
    while (short := CHARACTERS - saga.campaign.characters.count()) > 0:
        spawn(saga.campaign, saga.campaign.creatures.first(), min(short, 50))
    first = play_an_evening(saga)
    span = saga.table.sequence - first + 1
    times = -(-events // span)
    export_campaign(saga.gm, path)
    files = unzipped(path)
    manifest = json.loads(files.pop("riposte.json"))
    files["log.jsonl"] = json.dumps({"sequence": first + span * times})
    with ZipFile(path, "w", ZIP_DEFLATED) as archive:
        for name in ("events", "entries"):
            lines = list(map(json.dumps, repeated(name, records(files, name), first, span, times)))
            files[f"{name}.jsonl"], manifest["records"][name] = "\n".join(lines), len(lines)
        for name, data in (files | {"riposte.json": json.dumps(manifest)}).items():
            archive.writestr(name, data)
    return manifest["records"]


@contextmanager
def timed(name):
    wall, processor = time.perf_counter(), time.process_time()
    yield
    wall, processor = time.perf_counter() - wall, time.process_time() - processor
    print(f"{name}: {wall:.1f} s, of which {processor:.1f} s on the processor")


def measure(folder, events):
    from django.core.management import call_command

    from tests.app.archive.conftest import imported
    from vtt.archive.exporting import export_campaign

    call_command("migrate", verbosity=0)
    print(write_large_archive(folder / "large.zip", events))
    with timed("import"):
        gm = imported(folder / "large.zip")
    with timed("export"):
        export_campaign(gm, folder / "again.zip")
    print(f"archive: {(folder / 'again.zip').stat().st_size / 1e6:.1f} MB")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as data:
        os.environ.update(DJANGO_SETTINGS_MODULE="vtt.settings", RIPOSTE_DATA=data, DATABASE_URL="")
        django.setup()
        measure(Path(data), int(sys.argv[1]) if sys.argv[1:] else 100_000)
