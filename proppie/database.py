"""Bring the database up to date before a command uses it."""

from collections.abc import Iterator
from contextlib import contextmanager

import psycopg
from django.core.management import call_command
from django.db import OperationalError, connection
from django.db.migrations.executor import MigrationExecutor


def database_migrate() -> None:
    with migration_lock():
        executor = MigrationExecutor(connection)
        if executor.migration_plan(executor.loader.graph.leaf_nodes()):
            call_command("migrate", verbosity=0, interactive=False)


def database_disconnect() -> None:
    connection.close()
    connection.close_pool()  # type: ignore[attr-defined]


def transaction_lock(name: str) -> None:
    """Wait for the lock of that name, and hold it until the transaction ends."""
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_xact_lock(hashtext(%s))", [name])


@contextmanager
def database_used(name: str) -> Iterator[None]:
    """Point this process at another database on the same server."""
    previous = connection.settings_dict["NAME"]
    database_disconnect()
    connection.settings_dict["NAME"] = name
    try:
        yield
    finally:
        database_disconnect()
        connection.settings_dict["NAME"] = previous


def database_reach() -> psycopg.Connection:
    """A connection made outside the pool, which would hide a wrong address behind a timeout."""
    parameters = connection.get_connection_params()
    try:
        return psycopg.connect(**parameters, autocommit=True)
    except psycopg.OperationalError as error:
        raise OperationalError(str(error)) from error


@contextmanager
def migration_lock() -> Iterator[None]:
    """Let one of several starting commands change the schema."""
    with database_reach() as direct:
        direct.execute("SELECT pg_advisory_lock(hashtext('proppie.migrate'))")
        yield
