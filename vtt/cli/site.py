"""What the commands that work on a server's data have in common."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import click

from vtt.hosting.errors import HostingError

data_option = click.option(
    "--data",
    type=click.Path(file_okay=False, path_type=Path),
    envvar="RIPOSTE_DATA",
    metavar="DIR",
    help="The folder for the database, uploads and backups. [default: your user data folder]",
)


@contextmanager
def open_site(data: Path | None) -> Iterator[None]:
    """Set Django up on `data`, and report what the host can fix without a traceback."""
    import sqlite3

    import django
    from django.core.exceptions import ImproperlyConfigured
    from django.db import DatabaseError, connections

    os.environ["DJANGO_SETTINGS_MODULE"] = "vtt.settings"
    if data:
        os.environ["RIPOSTE_DATA"] = str(data)
    try:
        django.setup()
        yield
    except (HostingError, ImproperlyConfigured, OSError) as error:
        raise click.ClickException(str(error)) from error
    except (DatabaseError, sqlite3.DatabaseError) as error:
        raise click.ClickException(f"The database cannot be used: {error}") from error
    connections.close_all()
