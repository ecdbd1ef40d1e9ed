"""Write many rows at once, with COPY."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from django.apps import apps
from django.db import connection
from django.db.models import Model

_GROWTH_THAT_SHIFTS_PLANS = 1.1


def rows_copy(*, model: type[Model], columns: Sequence[str], rows: Iterable[Sequence[Any]]) -> int:
    """`rows` is read while the connection is busy, so it must make no query."""
    quote = connection.ops.quote_name
    target = f"{quote(model._meta.db_table)} ({', '.join(map(quote, columns))})"
    with connection.cursor() as cursor, connection.wrap_database_errors:
        with cursor.copy(f"COPY {target} FROM STDIN") as copy:
            for row in rows:
                copy.write_row(row)
        return cursor.rowcount


def instances_copy(*, model: type[Model], instances: Iterable[Model]) -> int:
    """A faster `bulk_create` that sets no ids."""
    fields = [field for field in model._meta.concrete_fields if field is not model._meta.auto_field]
    rows = (
        [field.get_db_prep_save(field.pre_save(instance, True), connection) for field in fields]
        for instance in instances
    )
    return rows_copy(model=model, columns=[str(field.column) for field in fields], rows=rows)


def column_set(*, model: type[Model], column: str, values: Mapping[int, Any]) -> None:
    """A faster `bulk_update` of one field, given its values by id."""
    if not values:
        return
    field: Any = model._meta.get_field(column)
    with connection.cursor() as cursor:
        cursor.execute(
            f"UPDATE {model._meta.db_table} SET {field.column} = given.value "
            f"FROM unnest(%s::bigint[], %s::{field.db_type(connection)}[]) AS given(pk, value) "
            "WHERE id = given.pk",
            [list(values), list(values.values())],
        )


def ids_reserve(*, model: type[Model], count: int) -> list[int]:
    """Ids for rows about to be copied, since COPY returns none."""
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_get_serial_sequence(%s, 'id')", [model._meta.db_table])
        cursor.execute(
            "SELECT nextval(%s::regclass) FROM generate_series(1, %s)", [*cursor.fetchone(), count]
        )
        return [row[0] for row in cursor.fetchall()]


def statistics_refresh() -> None:
    """Show the planner a large load now: a command's database may stop before autovacuum looks."""
    tables = [model._meta.db_table for model in apps.get_app_config("canonical").get_models()]
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT relname FROM pg_class WHERE oid = ANY(%s::regclass[]) "
            "AND pg_relation_size(oid) > %s * relpages * current_setting('block_size')::bigint",
            [tables, _GROWTH_THAT_SHIFTS_PLANS],
        )
        if grown := [name for (name,) in cursor.fetchall()]:
            cursor.execute(f"ANALYZE (SKIP_LOCKED) {', '.join(grown)}")
