"""The backups that a SQLite server keeps without being asked."""

import logging
import shutil
import threading
import time
from datetime import UTC, datetime
from pathlib import Path

from django.conf import settings
from django.contrib.auth import get_user_model
from django.db import connection
from filelock import FileLock

from vtt.hosting.backup import DRAFT_PREFIX, write_backup

KEPT = {"daily": 7, "before-upgrade": 3}
HOUR = 60 * 60

logger = logging.getLogger("riposte.snapshots")


def folder() -> Path:
    return settings.DATA_DIR / "backups"


def existing(kind: str) -> list[Path]:
    """Oldest first."""
    return sorted(folder().glob(f"{kind}-*.zip"))


def take(kind: str) -> Path:
    folder().mkdir(exist_ok=True)
    path = folder() / f"{kind}-{datetime.now(UTC):%Y-%m-%d-%H%M%S}.zip"
    write_backup(path)
    for stale in existing(kind)[: -KEPT[kind]]:
        stale.unlink()
    return path


def take_daily_if_due() -> None:
    with FileLock(settings.DATA_DIR / "cache" / "snapshot.lock"):
        for draft in folder().glob(f"{DRAFT_PREFIX}*"):
            # Left by a server that was stopped in the middle of a snapshot.
            if draft.stat().st_mtime < time.time() - 24 * HOUR:
                shutil.rmtree(draft)
        today = f"daily-{datetime.now(UTC):%Y-%m-%d}"
        # An empty server must not rotate away the snapshots that could refill it.
        if not existing(today) and get_user_model().objects.exists():
            logger.info("Saved %s", take("daily"))


def keep_daily() -> None:
    def hourly() -> None:
        while True:
            try:
                take_daily_if_due()
            except Exception:
                logger.exception("The daily snapshot failed; trying again in an hour")
            finally:
                connection.close()
            time.sleep(HOUR)

    threading.Thread(target=hourly, name="snapshots", daemon=True).start()
