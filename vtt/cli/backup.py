from datetime import datetime
from pathlib import Path

import click

from vtt.cli.site import data_option, open_site
from vtt.hosting import data_folder


@click.command()
@click.argument("file", type=click.Path(path_type=Path), default=".")
@data_option
def backup(file: Path, data: Path | None) -> None:
    """Save the whole server to one file. Safe during play.

    FILE may be a folder, in which case the backup is named after the time.
    """
    if file.is_dir():
        file /= f"riposte-{datetime.now():%Y-%m-%d-%H%M%S}.zip"
    if file.exists():
        raise click.ClickException(f"{file} already exists. Choose another name.")
    if not file.parent.is_dir():
        raise click.ClickException(f"There is no folder {file.parent}.")
    with open_site(data):
        from vtt.hosting.backup import write_backup

        write_backup(file)
    click.echo(f"Saved {file}")


@click.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@data_option
def restore(file: Path, data: Path | None) -> None:
    """Put a backup in place of a stopped server's data."""
    with open_site(data):
        from django.conf import settings

        from vtt.hosting.backup import restore_backup

        with data_folder.claim(settings.DATA_DIR, alone=True):
            replaced = restore_backup(file)
    click.echo(f"Restored {file}. What was there before is in {replaced}")
