"""A fictional state's records, generated into a database of their own.

An app adds to it by listing functions of a `Size` in `STORE_PARTS`, in its `benchmarks` module.
The rows are not marked as demo data, since it is the paths of real data that are to be measured.
"""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from tempfile import TemporaryDirectory
from uuid import uuid4

from django.core.management import call_command
from django.db import connection, transaction
from django.db.migrations.executor import MigrationExecutor

from canonical.benchmarks.sizes import Size
from proppie.database import database_used
from proppie.discovery import discover
from proppie.reports import files_kept_in


@contextmanager
def state_store(
    size: Size, *, keep: bool = False, parts: Collection[str] | None = None
) -> Iterator[str]:
    """Work in a generated store, and give its database's name. `parts` defaults to all of them.

    A kept store is migrated forward, and only the parts that it lacks are generated.
    """
    name = f"proppie_state_{size.projects}" + ("" if keep else f"_{uuid4().hex[:8]}")
    with connection._nodb_cursor() as cursor:
        cursor.execute("SELECT FROM pg_database WHERE datname = %s", [name])
        if not cursor.rowcount:
            cursor.execute(f"CREATE DATABASE {name}")
    try:
        with (
            TemporaryDirectory() as folder,
            files_kept_in(folder),
            database_used(name),
        ):
            _migrate()
            parts_generate(size, parts)
            yield name
    finally:
        if not keep:
            with connection._nodb_cursor() as cursor:
                cursor.execute(f"DROP DATABASE {name} WITH (FORCE)")


def parts_generate(size: Size, parts: Collection[str] | None = None) -> None:
    """Add to the database in use those of the parts that it lacks."""
    held = _parts_held()
    offered = (part for app in discover("benchmarks") for part in getattr(app, "STORE_PARTS", ()))
    wanted = (part for part in offered if parts is None or part.__name__ in parts)
    lacking = [part for part in wanted if part.__name__ not in held]
    with connection.cursor() as cursor:
        for part in lacking:
            with transaction.atomic():
                part(size)
                cursor.execute("INSERT INTO generated_part VALUES (%s)", [part.__name__])
        if lacking:
            cursor.execute("VACUUM ANALYZE")


def _parts_held() -> set[str]:
    with connection.cursor() as cursor:
        cursor.execute("CREATE TABLE IF NOT EXISTS generated_part (name text PRIMARY KEY)")
        cursor.execute("SELECT name FROM generated_part")
        return {name for (name,) in cursor.fetchall()}


def _migrate() -> None:
    if not _parts_held():
        call_command("migrate", verbosity=0, interactive=False)
        return
    # The command would go on to restore the shipped gazetteer, and so remove the fictional one.
    executor = MigrationExecutor(connection)
    executor.migrate(executor.loader.graph.leaf_nodes())
