"""`python -m tests.faults --faults 200`: the long run. docs/reliability.md explains it."""

import asyncio
import os
import shutil
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path

import click
import django

from tests.harness.server import Server
from tests.harness.services import Postgres, Redis


@click.command(context_settings={"show_default": True})
@click.option("--faults", default=200, help="Half on SQLite, half on PostgreSQL and Redis.")
@click.option("--seed", default=1, help="Decides the order of the faults.")
@click.option("--silence", default=65, help="Idle seconds at the end of each half.")
@click.option("--minutes", default=60.0, help="Cause no more faults after this long.")
def main(faults, seed, silence, minutes):
    limits = {"silence": silence, "deadline": time.monotonic() + minutes * 60}
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    from tests.faults.faults import HEARTBEAT
    from tests.faults.ordeal import ordeal
    from tests.faults.site import Site

    folder = Path(tempfile.mkdtemp(prefix="riposte-faults-"))
    click.echo(f"If this fails, the servers' logs and data stay in {folder}")
    with ExitStack() as running:

        def start_server(**options):
            return running.enter_context(Server(Path(tempfile.mkdtemp(dir=folder)), **options))

        services = [running.enter_context(service) for service in (Redis(folder), Postgres())]
        halves = {
            "SQLite": (Site.alone(start_server, HEARTBEAT), faults // 2),
            "PostgreSQL": (Site.cluster(start_server, *services, HEARTBEAT), faults - faults // 2),
        }

        def run(name):
            return asyncio.run(ordeal(*halves[name], seed, tell=_teller(name), **limits))

        # A loop each: checking pages blocks one, for long enough to time out the other's sockets.
        with ThreadPoolExecutor() as threads:
            tallies = list(threads.map(run, halves))
        for name, tally in zip(halves, tallies, strict=True):
            click.echo(f"\n{name}: {tally.reconnections} reconnections, nothing lost or repeated")
            for heading in ("faults", "acknowledged", "refused"):
                counts = getattr(tally, heading)
                listed = ", ".join(f"{kind} {count}" for kind, count in counts.most_common())
                click.echo(f"  {heading}: {counts.total()} ({listed})")
    shutil.rmtree(folder)


def _teller(name):
    return lambda progress: click.echo(f"{name}: {progress}", err=True)


main()
