"""`riposte replay`: play scenario files on the rules alone."""

import json
from pathlib import Path

import click

from combat.rules import scenario
from combat.rules.dice import Dice

AS_EXPECTED, DIFFERS, INVALID = 0, 1, 2


@click.command()
@click.argument("files", nargs=-1, required=True, type=click.Path(readable=False, path_type=Path))
@click.pass_context
def replay(ctx: click.Context, files: tuple[Path, ...]) -> None:
    """Play the fights in scenario FILES, and print a line of JSON for each.

    Exits with 1 if a result is not what its file expects, and with 2 if a file is invalid.
    """
    ctx.exit(max(_replay_file(file) for file in files))


def _replay_file(file: Path) -> int:
    try:
        with file.open("rb") as opened:
            raw = opened.read(scenario.MAX_BYTES + 1)
        report = scenario.replay(scenario.read_scenario(raw), Dice())
    except OSError as error:
        _complain(file, error.strerror)
        return INVALID
    except scenario.InvalidScenario as invalid:
        _complain(file, invalid)
        return INVALID
    click.echo(json.dumps(report.output))
    for difference in report.differences:
        _complain(file, difference)
    return DIFFERS if report.differences else AS_EXPECTED


def _complain(file: Path, cause: object) -> None:
    click.echo(f"{click.format_filename(file)}: {cause}", err=True)
