"""Add to the canonical store. Call these in a transaction that holds `store_lock`."""

import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import date
from decimal import Decimal
from typing import Any, NamedTuple
from uuid import UUID

from django.db import connection

from canonical.models import Alias, Entity, Observation, Record, Source, SourceFile
from canonical.parsing.errors import FileRefusedError
from canonical.services.bulk import ids_reserve, rows_copy
from proppie.database import transaction_lock
from proppie.text import name_key

LONGEST_NAME = 255


class Claim(NamedTuple):
    """An observation about to be stored."""

    entity_id: int
    attribute: str
    value: bool | int | float | Decimal | date | str
    record_id: int
    as_of: date
    qualifier: str = ""
    confidence: float = 1.0


def store_lock() -> None:
    """Let one writer at a time into the store, until its transaction ends. Readers never wait."""
    transaction_lock("canonical.store")


def references_check() -> None:
    """Check foreign keys now. Left until the commit, each row would wait in PostgreSQL's memory."""
    connection.check_constraints()


def digests_held(*, digests: Sequence[UUID]) -> set[UUID | None]:
    return set(Record.objects.filter(digest__any=digests).values_list("digest", flat=True))


def records_add(
    *, file: SourceFile, rows: Sequence[tuple[int, list[str], UUID | None]]
) -> list[int]:
    """Store (line, masked cells, digest) rows, and return their ids."""
    ids = ids_reserve(model=Record, count=len(rows))
    rows_copy(
        model=Record,
        columns=("id", "file_id", "line", "cells", "digest"),
        rows=(
            (record_id, file.pk, line, json.dumps(cells, ensure_ascii=False), digest)
            for record_id, (line, cells, digest) in zip(ids, rows, strict=True)
        ),
    )
    return ids


def entities_ensure(
    *, kind: str, names: Mapping[str, str], demo: bool
) -> tuple[dict[str, int], int]:
    """Given names by key, return ids by key and how many are new. Each name becomes an alias."""
    ids = {}
    held = Entity.objects.filter(key__any=names).values_list("key", "id", "is_demo")
    for key, entity_id, is_demo in held:
        if is_demo != demo:
            whose = "the demo data; remove that first" if is_demo else "real data"
            raise FileRefusedError(f"Real and fictional data never mix: {key} belongs to {whose}.")
        ids[key] = entity_id
    keys = sorted(names.keys() - ids.keys())
    ids |= zip(keys, ids_reserve(model=Entity, count=len(keys)), strict=True)
    rows_copy(
        model=Entity,
        columns=("id", "kind", "key", "name", "is_demo"),
        rows=((ids[key], str(kind), key, names[key][:LONGEST_NAME], demo) for key in keys),
    )
    aliases_add(names=((ids[key], name) for key, name in names.items() if name != key))
    return ids, len(keys)


def aliases_add(*, names: Iterable[tuple[int, str]]) -> None:
    """Add (entity id, name) pairs. Of spellings that share a key, the tidiest is kept."""
    wanted: dict[tuple[int, str], str] = {}
    for entity_id, name in names:
        name = name[:LONGEST_NAME]
        if key := name_key(name)[:LONGEST_NAME]:
            wanted[entity_id, key] = tidiest((name, wanted.get((entity_id, key), name)))
    held = Alias.objects.filter(entity__id__any={entity_id for entity_id, _ in wanted})
    respelt = []
    for alias_id, entity_id, key, name in held.values_list("id", "entity_id", "key", "name"):
        if (best := tidiest((name, wanted.pop((entity_id, key), name)))) != name:
            respelt.append(Alias(id=alias_id, name=best))
    Alias.objects.bulk_update(respelt, ["name"], batch_size=500)
    rows_copy(
        model=Alias,
        columns=("entity_id", "key", "name"),
        rows=((*pair, name) for pair, name in wanted.items()),
    )


def tidiest(spellings: Iterable[str]) -> str:
    """Prefer mixed case. The choice does not depend on which spelling came first."""
    return min(spellings, key=lambda name: (name.isupper() or name.islower(), len(name), name))


def observations_add(
    *, source: Source, claims: Iterable[Claim], is_dated: bool = True
) -> tuple[int, set[int]]:
    """Return how many were stored, and for which entities. True and False become yes and no."""
    entity_ids: set[int] = set()
    source_id = source.pk

    def rows() -> Iterator[tuple[Any, ...]]:
        for entity_id, attribute, value, record_id, as_of, qualifier, confidence in claims:
            entity_ids.add(entity_id)
            typed: tuple[Any, Any, str]
            if isinstance(value, str):
                typed = None, None, value
            elif isinstance(value, date):
                typed = None, value, ""
            elif isinstance(value, bool):
                typed = None, None, "yes" if value else "no"
            else:
                typed = value, None, ""
            yield entity_id, attribute, qualifier, source_id, record_id, as_of, confidence, *typed

    about = ("entity_id", "attribute", "qualifier", "source_id", "record_id", "as_of", "confidence")
    columns = (*about, "number", "day", "text", "is_dated")
    count = rows_copy(model=Observation, columns=columns, rows=((*row, is_dated) for row in rows()))
    return count, entity_ids
