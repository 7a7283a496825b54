"""Runs pytest, with the arguments given, on a throwaway PostgreSQL in place of SQLite."""

import os
import subprocess
import sys

from tests.harness.services import Postgres

if __name__ == "__main__":
    with Postgres() as postgres:
        env = os.environ | {"DATABASE_URL": postgres.new_database()}
        sys.exit(subprocess.call([sys.executable, "-m", "pytest", *sys.argv[1:]], env=env))
