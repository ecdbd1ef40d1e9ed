"""Keep in a process's memory what is costly to read, for just as long as it is still true.

Any write to a stamped table changes its stamp, whichever process or statement makes it. The stamp
commits or rolls back with the write, and no writer waits for another's.
"""

from collections.abc import Callable, Hashable
from functools import lru_cache, wraps
from threading import Lock
from typing import Any, ParamSpec, TypeVar

from django.db import connection, migrations
from django.db.models import Model

P = ParamSpec("P")
T = TypeVar("T")
Stamps = tuple[str | None, ...]

# The setting tells apart the writes of the reader's own transaction, which share one mark.
_STAMPS = """
SELECT coalesce(current_setting('stamp.' || name, true), '') || (
    SELECT string_agg(mark::text, '' ORDER BY mark) FROM canonical_stamp WHERE table_name = name
)
FROM unnest(%s::text[]) AS name
"""
_WATCH = """
CREATE TRIGGER stamp AFTER INSERT OR UPDATE OR DELETE OR TRUNCATE ON {0}
    FOR EACH STATEMENT EXECUTE FUNCTION canonical_stamp_renew();
ALTER TABLE {0} ENABLE ALWAYS TRIGGER stamp;
INSERT INTO canonical_stamp (mark, table_name) VALUES (gen_random_uuid(), '{0}');
"""


def stamped(*tables: str) -> migrations.RunSQL:
    """The migration step that a table needs before anything is kept `until_changed` by it."""
    return migrations.RunSQL(
        [_WATCH.format(table) for table in tables],
        [f"DROP TRIGGER stamp ON {table}" for table in tables],
    )


def stamp_of(*models: type[Model]) -> Stamps:
    """None stands for a table that is not `stamped`."""
    with connection.cursor() as cursor:
        cursor.execute(_STAMPS, [[model._meta.db_table for model in models]])
        return tuple(stamp for (stamp,) in cursor.fetchall())


def until_changed(
    *models: type[Model], size: int = 2
) -> Callable[[Callable[P, T]], Callable[P, T]]:
    """Remember the last `size` results of a function that reads only these tables.

    A call then costs one small query. Threads share the result, so it must not be altered.
    """

    def decorate(read: Callable[P, T]) -> Callable[P, T]:
        @lru_cache(maxsize=size)
        def place_for(stamp: Hashable, *args: Any, **kwargs: Any) -> "tuple[Lock, list[T]]":
            return Lock(), []

        @wraps(read)
        def current(*args: Any, **kwargs: Any) -> T:
            # Stamp first: what is read may then be newer than its stamp, but never older.
            stamp = stamp_of(*models)
            if None in stamp:
                return read(*args, **kwargs)
            lock, held = place_for(stamp, *args, **kwargs)
            # After an import, one thread reads and the others wait for it.
            with lock:
                if not held:
                    held.append(read(*args, **kwargs))
            return held[0]

        return current

    return decorate
