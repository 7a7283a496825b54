"""A campaign that nobody sits at cannot be seen, so one can be built or removed a little at a time.

SQLite has one writer for all campaigns, and every commit here is short enough to go unnoticed.
"""

import shutil
from collections.abc import Sequence
from typing import Any

from django.db import connections, transaction

from vtt.archive.contents import PARTS
from vtt.campaigns.models import Campaign
from vtt.campaigns.storage import folder_of

ROWS_A_COMMIT = 200
BYTES_A_COMMIT = 256 * 1024


def insert(rows: Sequence[Any]) -> None:
    """Unlike `bulk_create`, this does its Python before it takes the lock, and keeps all dates."""
    connection, meta = connections["default"], rows[0]._meta
    fields = [field for field in meta.concrete_fields if field is not meta.auto_field]
    values = [
        [field.get_db_prep_save(getattr(row, field.attname), connection) for field in fields]
        for row in rows
    ]
    table, *columns = map(connection.ops.quote_name, [meta.db_table, *(f.column for f in fields)])
    places = ", ".join(["%s"] * len(fields))
    with transaction.atomic(), connection.cursor() as cursor:
        cursor.executemany(f"INSERT INTO {table} ({', '.join(columns)}) VALUES ({places})", values)


def discard(code: str) -> None:
    """Remove whatever has been staged under a code, unless somebody has taken a seat there."""
    campaign = Campaign.objects.filter(code=code).first()
    if campaign and campaign.seats.filter(user__isnull=False).exists():
        return
    shutil.rmtree(folder_of(Campaign(code=code)), ignore_errors=True)
    if campaign:
        for part in reversed(PARTS):
            while ids := list(part.rows(campaign).values_list("pk", flat=True)[:ROWS_A_COMMIT]):
                part.model._base_manager.filter(pk__in=ids).delete()
