"""Simple statements whose SQL is built once.

Every attack runs the same five, and the ORM takes several times longer to compose each than the
database takes to run it. Values still pass through their model fields. No signal is sent.
"""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connection, connections, transaction
from django.db.models import Field, Model


def insert(row: Model) -> None:
    sql, values = _prepared([row])
    with connection.cursor() as cursor:
        cursor.execute(f'{sql} RETURNING "{row._meta.pk.column}"', values[0])
        (row.pk,) = cursor.fetchone()
    row._state.adding = False


def insert_many(rows: Sequence[Model]) -> None:
    """Unlike `bulk_create`, this does its Python before it takes the lock, and keeps all dates."""
    sql, values = _prepared(rows)
    with transaction.atomic(), connection.cursor() as cursor:
        cursor.executemany(sql, values)


def update(model: type[Model], where: Mapping[str, Any], values: Mapping[str, Any]) -> int:
    """Returns how many rows matched."""
    sql, fields = _updating(model, tuple(where), tuple(values))
    database = connections[DEFAULT_DB_ALIAS]
    given = zip(fields, [*values.values(), *where.values()], strict=True)
    with database.cursor() as cursor:
        cursor.execute(sql, [field.get_db_prep_save(value, database) for field, value in given])
        return int(cursor.rowcount)


def fetch[M: Model](model: type[M], **where: int | str) -> M | None:
    found = model._default_manager.raw(_selection(model, tuple(where)), list(where.values()))
    return next(iter(found), None)


def _prepared(rows: Sequence[Model]) -> tuple[str, list[list[Any]]]:
    model: type[Model] = type(rows[0])
    sql, fields = _insertion(model)
    database = connections[DEFAULT_DB_ALIAS]
    return sql, [
        [field.get_db_prep_save(getattr(row, field.attname), database) for field in fields]
        for row in rows
    ]


def _fields(model: type[Model], names: tuple[str, ...]) -> list["Field[Any, Any]"]:
    by_name = {field.name: field for field in model._meta.concrete_fields}
    return [by_name[name] for name in names]


def _quoted(name: str | None) -> str:
    return connection.ops.quote_name(name or "")


def _equal(model: type[Model], names: tuple[str, ...], joined_by: str) -> str:
    return joined_by.join(f"{_quoted(field.column)} = %s" for field in _fields(model, names))


@cache
def _insertion(model: type[Model]) -> tuple[str, list["Field[Any, Any]"]]:
    meta = model._meta
    fields = [field for field in meta.concrete_fields if field is not meta.auto_field]
    columns = ", ".join(_quoted(field.column) for field in fields)
    places = ", ".join(["%s"] * len(fields))
    return f"INSERT INTO {_quoted(meta.db_table)} ({columns}) VALUES ({places})", fields


@cache
def _updating(
    model: type[Model], where: tuple[str, ...], values: tuple[str, ...]
) -> tuple[str, list["Field[Any, Any]"]]:
    assignments, condition = _equal(model, values, ", "), _equal(model, where, " AND ")
    sql = f"UPDATE {_quoted(model._meta.db_table)} SET {assignments} WHERE {condition}"
    return sql, _fields(model, values + where)


@cache
def _selection(model: type[Model], where: tuple[str, ...]) -> str:
    return f"SELECT * FROM {_quoted(model._meta.db_table)} WHERE {_equal(model, where, ' AND ')}"
