"""`riposte check`: what importing a file would create, with no database."""

import json
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, NoReturn

import click

from combat.rules.refusal import Refusal
from vtt.archive.rosters.faults import InvalidRoster
from vtt.archive.rosters.report import report
from vtt.archive.rosters.tables import MOST_BYTES
from vtt.archive.summary import summarise
from vtt.maps.uploads import uvtt

INVALID = 2


def _check_roster(file: Path) -> dict[str, Any]:
    with file.open("rb") as opened:
        found, remarks = report(opened.read(MOST_BYTES + 1))
    _say(file, remarks)
    return found


# By the ending of the file's name. Any other file is taken for a roster.
CHECKS: dict[str, Callable[[Path], dict[str, Any]]] = {
    ".zip": summarise,
    **dict.fromkeys(uvtt.ENDINGS, uvtt.report),
}
# What the checks raise for a bad file. Each prints as its cause.
FAULTS: tuple[type[Exception], ...] = (InvalidRoster, Refusal)


@click.command()
@click.argument("file", type=click.Path(readable=False, path_type=Path))
def check(file: Path) -> None:
    """Print as JSON what importing FILE would create.

    Exits with 2, naming the cause, if the file could not be imported.
    """
    try:
        found = CHECKS.get(file.suffix.lower(), _check_roster)(file)
    except OSError as error:
        _refuse(file, str(error.strerror))
    except FAULTS as fault:
        _refuse(file, str(fault))
    click.echo(json.dumps(found, indent=2, ensure_ascii=False).encode())


def _refuse(file: Path, cause: str) -> NoReturn:
    _say(file, cause.splitlines())
    raise click.exceptions.Exit(INVALID)


def _say(file: Path, lines: Sequence[str]) -> None:
    for line in lines:
        click.echo(f"{click.format_filename(file)}: {line}", err=True)
