"""Brings the database up to this version of Riposte."""

import logging

from django.conf import settings
from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from filelock import FileLock

from vtt.hosting import snapshots
from vtt.hosting.errors import HostingError

logger = logging.getLogger("riposte.upgrade")


def upgrade() -> None:
    with FileLock(settings.DATA_DIR / "cache" / "upgrade.lock"):
        executor = MigrationExecutor(connection)
        applied, known = executor.loader.applied_migrations, executor.loader.graph
        if any(migration not in known for migration in applied):
            raise HostingError(
                "This database was last used by a newer Riposte. Install that version, "
                f"or restore a backup from {snapshots.folder()}."
            )
        if not executor.migration_plan(known.leaf_nodes()):
            return
        if applied and connection.vendor == "sqlite":
            logger.info("Upgrading. The old data is in %s", snapshots.take("before-upgrade"))
        call_command("migrate", interactive=False, verbosity=0)
