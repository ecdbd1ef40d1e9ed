"""Copy rows out and in. The schema comes from the migrations, so an archive holds no SQL.

That needs no `pg_dump`, and lets a backup move between major versions of PostgreSQL.
"""

from collections.abc import Generator, Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from proppie.backup import BackupError

PART_BYTES = 8 * 1024 * 1024
# The restoring side writes these for itself.
NOT_COPIED = ["django_migrations", "proppie_fingerprint"]

_COLUMNS = """
SELECT relname, array_agg(attname::text ORDER BY attname)
FROM pg_class JOIN pg_attribute ON attrelid = pg_class.oid
WHERE relnamespace = current_schema()::regnamespace AND relkind IN ('r', 'p')
  AND attnum > 0 AND NOT attisdropped AND attgenerated = '' AND relname <> ALL(%s)
GROUP BY relname ORDER BY relname
"""
_SEQUENCES = """
SELECT owner.relname || '.' || attname, sequence.oid::regclass::text,
       coalesce(pg_sequence_last_value(sequence.oid), 0)
FROM pg_class sequence
JOIN pg_depend ON objid = sequence.oid AND classid = 'pg_class'::regclass AND deptype IN ('a', 'i')
JOIN pg_class owner ON owner.oid = refobjid
JOIN pg_attribute ON attrelid = refobjid AND attnum = refobjsubid
WHERE sequence.relkind = 'S' AND owner.oid = ANY(%s::regclass[])
"""
# Each as the statement that removes it, and the one that makes it again.
_INDEXES = """
SELECT format('DROP INDEX %%s', indexrelid::regclass), pg_get_indexdef(indexrelid)
FROM pg_index WHERE indrelid = ANY(%s::regclass[]) AND NOT indisunique AND NOT indisexclusion
"""
_FOREIGN_KEYS = """
SELECT format('ALTER TABLE %%s DROP CONSTRAINT %%I', conrelid::regclass, conname),
       format('ALTER TABLE %%s ADD CONSTRAINT %%I %%s', conrelid::regclass, conname,
              pg_get_constraintdef(oid))
FROM pg_constraint WHERE contype = 'f' AND conrelid = ANY(%s::regclass[])
"""
_TRIGGERS = """
SELECT format('ALTER TABLE %%s DISABLE TRIGGER %%I', tgrelid::regclass, tgname),
       format('ALTER TABLE %%s ENABLE %%s TRIGGER %%I', tgrelid::regclass,
              CASE tgenabled WHEN 'A' THEN 'ALWAYS' WHEN 'R' THEN 'REPLICA' END, tgname)
FROM pg_trigger WHERE tgrelid = ANY(%s::regclass[]) AND NOT tgisinternal AND tgenabled <> 'D'
"""


def columns_held() -> dict[str, list[str]]:
    return dict(_run(_COLUMNS, [NOT_COPIED]))


def migrations_applied() -> set[tuple[str, str]]:
    return set(MigrationExecutor(connection).recorder.applied_migrations())


def snapshot_take(tables: Iterable[str]) -> None:
    """First in a transaction. The lock stops only what a snapshot can't hide, like `TRUNCATE`."""
    _run("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
    _session_settle()
    _run(f"LOCK TABLE {_listed(tables)} IN ACCESS SHARE MODE")


def rows_out(table: str, columns: list[str]) -> Generator[bytes, None, None]:
    """In parts that each end with a row."""
    part = bytearray()
    statement = f"COPY (SELECT {_listed(columns)} FROM {_listed([table])}) TO STDOUT"
    with (
        connection.cursor() as cursor,
        connection.wrap_database_errors,
        cursor.copy(statement) as copy,
    ):
        for row in copy:
            part += row
            if len(part) >= PART_BYTES:
                yield bytes(part)
                part.clear()
    if part:
        yield bytes(part)


def rows_in(table: str, columns: list[str], part: bytes) -> int:
    with connection.cursor() as cursor, connection.wrap_database_errors:
        with cursor.copy(f"COPY {_listed([table])} ({_listed(columns)}) FROM STDIN") as copy:
            copy.write(part)
        return cursor.rowcount


def sequences_held(tables: Iterable[str]) -> dict[str, int]:
    return {column: value for column, _, value in _run(_SEQUENCES, [_quoted(tables)])}


def sequences_set(tables: Iterable[str], values: dict[str, int]) -> None:
    """Never backwards, since a rollback would not undo it."""
    for column, sequence, now in _run(_SEQUENCES, [_quoted(tables)]):
        if values.get(column, 0) > now:
            _run("SELECT setval(%s, %s)", [sequence, values[column]])


def schema_build(migrations: set[tuple[str, str]]) -> None:
    """Migrate as far as the backup had, and no further."""
    executor = MigrationExecutor(connection)
    graph = executor.loader.graph
    if unknown := migrations - set(graph.nodes):
        raise BackupError(
            f"A newer PropPie made this archive: it has migration {'.'.join(min(unknown))!r}. "
            "Upgrade, and restore it again."
        )
    if migrations_applied() - migrations:
        raise BackupError(
            "The archive is older than this database's tables. Restore it into a new data folder "
            "or database, before any other command; the next command brings it up to date."
        )
    plan = executor.migration_plan(graph.leaf_nodes())
    wanted = [step for step in plan if (step[0].app_label, step[0].name) in migrations]
    executor.migrate(None, plan=wanted)


@contextmanager
def tables_emptied_for_loading(tables: Iterable[str]) -> Iterator[None]:
    """Rows that triggers derive are in the archive too. Foreign keys are checked at the end."""
    names = _quoted(tables)
    _session_settle()
    _run("SET CONSTRAINTS ALL IMMEDIATE")
    later = [
        pair for query in (_INDEXES, _FOREIGN_KEYS, _TRIGGERS) for pair in _run(query, [names])
    ]
    for remove, _ in later:
        _run(remove)
    _run(f"TRUNCATE {', '.join(names)}")
    yield
    for _, remake in later:
        _run(remake)
    _run(f"ANALYZE {', '.join(names)}")


def has_rows(table: str) -> bool:
    """It stays so until the transaction ends."""
    if table not in columns_held():
        return False
    _run(f"LOCK TABLE {_listed([table])} IN EXCLUSIVE MODE")
    return bool(_run(f"SELECT 1 FROM {_listed([table])} LIMIT 1"))


def _session_settle() -> None:
    """Text that any server reads back alike, and no limit that was meant for a page."""
    _run(
        "SET LOCAL DateStyle = ISO; SET LOCAL IntervalStyle = postgres; "
        "SET LOCAL extra_float_digits = 3; SET LOCAL statement_timeout = 0; "
        "SET LOCAL idle_in_transaction_session_timeout = 0"
    )


def _run(statement: str, parameters: list[Any] | None = None) -> list[Any]:
    with connection.cursor() as cursor:
        cursor.execute(statement, parameters)
        return cursor.fetchall() if cursor.description else []


def _quoted(names: Iterable[str]) -> list[str]:
    return [connection.ops.quote_name(name) for name in names]


def _listed(names: Iterable[str]) -> str:
    return ", ".join(_quoted(names))
