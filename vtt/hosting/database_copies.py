"""Taking a consistent copy of each kind of database, and putting one back."""

import os
import shutil
import sqlite3
import subprocess
from contextlib import closing
from pathlib import Path
from typing import Protocol

from django.db import connection
from django.db.backends.postgresql.client import DatabaseClient

from vtt.hosting.errors import HostingError


class Copier(Protocol):
    file_name: str

    def dump(self, target: Path) -> None: ...

    def load(self, source: Path, aside: Path) -> None:
        """Replace the database with `source`, keeping the present one in the folder `aside`."""


class SQLiteCopier:
    file_name = "riposte.sqlite3"

    def dump(self, target: Path) -> None:
        if not Path(connection.settings_dict["NAME"]).exists():
            raise HostingError(
                f"There is no database at {connection.settings_dict['NAME']}. "
                "Give --data as you do for `riposte serve`."
            )
        connection.ensure_connection()
        with closing(sqlite3.connect(target)) as copy:
            connection.connection.backup(copy)

    def load(self, source: Path, aside: Path) -> None:
        with closing(sqlite3.connect(source)) as copy:
            if copy.execute("PRAGMA quick_check").fetchone() != ("ok",):
                raise HostingError("The database in this backup is damaged.")
        connection.close()
        # Moved rather than opened: it may be the damage that prompted this restore.
        live = Path(connection.settings_dict["NAME"])
        for part in list(live.parent.glob(f"{live.name}*")):
            shutil.move(part, aside)
        shutil.move(source, live)


class PostgreSQLCopier:
    file_name = "postgresql.sql"

    def dump(self, target: Path) -> None:
        self.run("pg_dump", "--no-owner", "--no-privileges", f"--file={target}")

    def load(self, source: Path, aside: Path) -> None:
        self.dump(aside / self.file_name)
        quote = connection.ops.quote_name
        # Every table, so that none from a later version is left to trip its migration.
        drops = [
            f"--command=DROP TABLE {quote(table)} CASCADE"
            for table in connection.introspection.table_names()
        ]
        options = ["--no-psqlrc", "--single-transaction", "--set=ON_ERROR_STOP=1"]
        self.run("psql", *options, *drops, f"--file={source}")

    def run(self, program: str, *options: str) -> None:
        if not shutil.which(program):
            raise HostingError(f"{program} was not found. Install PostgreSQL's client programs.")
        (_, *arguments), secrets = DatabaseClient.settings_to_cmd_args_env(
            connection.settings_dict, []
        )
        result = subprocess.run(
            [program, *options, *arguments],
            env=os.environ | (secrets or {}),
            capture_output=True,
            text=True,
        )
        if result.returncode:
            raise HostingError(f"{program} failed: {result.stderr.strip()}")


COPIERS: dict[str, Copier] = {"sqlite": SQLiteCopier(), "postgresql": PostgreSQLCopier()}
