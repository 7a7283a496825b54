"""Real Redis and PostgreSQL servers, private to a test run."""

import secrets
import shutil
import signal
import subprocess
import tempfile
from pathlib import Path

import psycopg

from tests.harness.processes import Program
from tests.harness.programs import IS_ROOT, program


class Redis(Program):
    @property
    def url(self):
        return f"redis://127.0.0.1:{self.port}/0"

    def command(self):
        return [program("redis-server"), "--bind", "127.0.0.1", "--port", self.port, "--save", ""]


class Postgres(Program):
    stop_signal = signal.SIGINT  # SIGTERM would wait for every client to leave.

    def __init__(self):
        # Not under pytest's folder, which the unprivileged user below cannot enter.
        super().__init__(Path(tempfile.mkdtemp(prefix="riposte-postgres-")))
        initdb = Path(program("initdb")).resolve()
        self.postgres = initdb.with_name("postgres")
        if IS_ROOT:
            shutil.chown(self.folder, "nobody")
        subprocess.run(
            [initdb, "--auth=trust", "--username=riposte", "--encoding=UTF8", "--no-sync", "data"],
            cwd=self.folder,
            check=True,
            stdout=subprocess.DEVNULL,
            **self.popen_options(),
        )

    def popen_options(self):
        return {"user": "nobody"} if IS_ROOT else {}  # PostgreSQL refuses to run as root.

    def command(self):
        return [self.postgres, "-D", "data", "-h", "127.0.0.1", "-p", self.port, "-k", ""]

    def is_ready(self):
        return "ready to accept connections" in self.latest_log

    def url(self, database="postgres"):
        return f"postgres://riposte@127.0.0.1:{self.port}/{database}"

    def new_database(self):
        """An empty database's DATABASE_URL."""
        name = f"riposte_{secrets.token_hex(4)}"
        with psycopg.connect(self.url(), autocommit=True) as admin:
            admin.execute(f"CREATE DATABASE {name}")
        return self.url(name)

    def __exit__(self, *exception):
        self.stop()
        shutil.rmtree(self.folder)
