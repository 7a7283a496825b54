import json
import sys

import click
import uvloop

from tests.bench import live
from tests.bench.rig import Rig
from vtt.hosting.workers import allow_many_sockets

QUICK = ("table", "crowd", "many", "history")
WORKLOADS = (*QUICK, "cluster")


async def measure(rig, wanted):
    figures = {}
    if {"table", "crowd", "many"} & set(wanted):
        figures |= await live.against_the_baseline(rig, wanted)
    if "history" in wanted:
        figures |= await live.history(rig)
    if "cluster" in wanted:
        figures["cluster"] = await live.cluster(rig)
    return figures


@click.command()
@click.option("--quick", is_flag=True, help="The four main workloads, in under 50 seconds.")
@click.option("--json", "as_json", is_flag=True)
@click.argument("only", nargs=-1, type=click.Choice(WORKLOADS))
def main(quick, as_json, only):
    """Measure Riposte. A run in which any screen missed a card fails."""
    allow_many_sockets()
    with Rig(quick) as rig:
        figures = uvloop.run(measure(rig, only or (QUICK if quick else WORKLOADS)))
    print(json.dumps(figures | {"lost": rig.lost}, indent=None if as_json else 1))
    sys.exit(bool(rig.lost))


main()
