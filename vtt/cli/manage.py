from pathlib import Path

import click

from vtt.cli.site import data_option, open_site


@click.command(context_settings={"ignore_unknown_options": True, "allow_interspersed_args": False})
@data_option
@click.argument("arguments", nargs=-1, type=click.UNPROCESSED)
def manage(data: Path | None, arguments: tuple[str, ...]) -> None:
    """Run a Django command, as manage.py does in a checkout."""
    with open_site(data):
        from django.core.management import execute_from_command_line

        execute_from_command_line(["riposte manage", *arguments])
