"""A time limit on queries."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import OperationalError, connection, transaction
from psycopg.errors import QueryCanceled

_SET = "SELECT current_setting('statement_timeout'), set_config('statement_timeout', %s, true)"


class TooSlowError(Exception):
    pass


@contextmanager
def queries_within(seconds: float) -> Iterator[None]:
    """A transaction in which a query that runs for longer is cancelled, with `TooSlowError`."""
    try:
        with transaction.atomic(), connection.cursor() as cursor:
            cursor.execute(_SET, [f"{max(seconds * 1000, 1):.0f}"])
            before = cursor.fetchone()[0]
            yield
            # In an outer transaction, the setting would outlast this block.
            cursor.execute(_SET, [before])
    except OperationalError as error:
        if isinstance(error.__cause__, QueryCanceled):
            raise TooSlowError from error
        raise
