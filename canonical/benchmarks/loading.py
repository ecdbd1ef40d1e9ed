"""Load millions of generated rows in the time that a benchmark can spare."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import connection
from django.db.models import Model

_CONSTRAINTS = """
SELECT format('ALTER TABLE %%s DROP CONSTRAINT %%I', conrelid::regclass, conname),
       format('ALTER TABLE %%s ADD CONSTRAINT %%I %%s',
              conrelid::regclass, conname, pg_get_constraintdef(oid))
FROM pg_constraint AS own
WHERE conrelid = ANY(%s::regclass[]) AND contype IN ('f', 'p', 'u') AND NOT EXISTS (
    SELECT FROM pg_constraint WHERE contype = 'f' AND own.contype <> 'f' AND conindid = own.conindid
)
ORDER BY contype DESC
"""
_INDEXES = """
SELECT format('DROP INDEX %%s', indexrelid::regclass), pg_get_indexdef(indexrelid)
FROM pg_index
WHERE indrelid = ANY(%s::regclass[])
  AND NOT EXISTS (SELECT FROM pg_constraint WHERE conindid = indexrelid)
"""


@contextmanager
def indexes_deferred(*models: type[Model]) -> Iterator[None]:
    """Build these tables' indexes and check their keys once, after the load and not row by row."""
    tables = [model._meta.db_table for model in models]
    with connection.cursor() as cursor:
        cursor.execute("SET CONSTRAINTS ALL IMMEDIATE")
        steps = []
        for query in (_INDEXES, _CONSTRAINTS):
            cursor.execute(query, [tables])
            steps += cursor.fetchall()
        for drop, _ in steps:
            cursor.execute(drop)
        yield
        cursor.execute("SET maintenance_work_mem = '1GB'")
        for _, create in steps:
            cursor.execute(create)
        cursor.execute("RESET maintenance_work_mem")
        cursor.execute("SET CONSTRAINTS ALL DEFERRED")
