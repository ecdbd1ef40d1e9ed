"""Every chunk's place and length as arrays, with the postings of the terms lately asked for."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from django.db import connection
from django.db.models import QuerySet
from numpy.typing import NDArray

from canonical.stamps import until_changed
from documents.models.library import Chunk, Document, Posting
from documents.parsers.kinds import DocType
from documents.search.question import Term

# Six bytes each.
MOST_POSTINGS_KEPT = 8_000_000
MOST_TERMS_KEPT = 20_000
_LAST_CHARACTER = "\U0010ffff"

_CHUNKS = f"""
SELECT string_agg(
    int8send(chunk.id) || int8send(document_id) || int4send(length) || boolsend(doc_type = %s), ''
)
FROM {Chunk._meta.db_table} AS chunk JOIN {Document._meta.db_table} AS own ON own.id = document_id
"""
_CHUNK = np.dtype([("id", ">i8"), ("document", ">i8"), ("length", ">i4"), ("is_gr", "?")])
_POSTINGS = f"""
SELECT (
    SELECT string_agg(int8send(chunk_id) || int2send(count), '')
    FROM {Posting._meta.db_table} WHERE term BETWEEN low AND high
)
FROM unnest(%s::text[], %s::text[]) WITH ORDINALITY AS asked (low, high, place) ORDER BY place
"""
_POSTING = np.dtype([("chunk", ">i8"), ("count", ">i2")])


class Postings(NamedTuple):
    # Positions on the shelf, each once.
    chunks: NDArray[np.int32]
    counts: NDArray[np.int16]


@dataclass
class Shelf:
    """A chunk's position is the same in each array, and they run in the order of ids."""

    ids: NDArray[np.int64]
    documents: NDArray[np.int64]
    lengths: NDArray[np.float32]
    is_gr: NDArray[np.bool_]
    _kept: dict[Term, Postings] = field(default_factory=dict)
    _kept_postings: int = 0

    def postings(self, terms: Iterable[Term]) -> dict[Term, Postings]:
        if self._kept_postings > MOST_POSTINGS_KEPT or len(self._kept) > MOST_TERMS_KEPT:
            self._kept, self._kept_postings = {}, 0
        kept, wanted = self._kept, set(terms)
        if missing := [term for term in wanted if term not in kept]:
            highs = [term.text + _LAST_CHARACTER * term.is_prefix for term in missing]
            rows = _packed(_POSTINGS, [[term.text for term in missing], highs], _POSTING)
            kept |= zip(missing, map(self._placed, rows), strict=True)
            self._kept_postings += sum(map(len, rows))
        return {term: kept[term] for term in wanted}

    def _placed(self, rows: NDArray[np.void]) -> Postings:
        # A prefix can match several of one chunk's terms.
        ids, owner = np.unique(rows["chunk"].astype(np.int64), return_inverse=True)
        counts = np.bincount(owner, weights=rows["count"], minlength=len(ids))
        positions = np.searchsorted(self.ids, ids).clip(max=len(self.ids) - 1)
        # Another process may have indexed a chunk since the shelf was read.
        is_held = self.ids[positions] == ids
        return Postings(positions[is_held].astype(np.int32), counts[is_held].astype(np.int16))


@dataclass(frozen=True)
class Scope:
    """The chunks that one search may return."""

    shelf: Shelf
    holds: NDArray[np.bool_]

    @cached_property
    def size(self) -> int:
        return int(np.count_nonzero(self.holds))

    @cached_property
    def ids(self) -> NDArray[np.int64]:
        return self.shelf.ids[self.holds]


def scope_of(documents: QuerySet[Document]) -> Scope:
    """Which documents count is asked anew each time, so that no one's scope is ever another's."""
    shelf = _shelf()
    query, parameters = documents.order_by().values("pk").query.sql_with_params()
    statement = f"SELECT string_agg(int8send(id), '') FROM ({query}) AS chosen (id)"
    [chosen] = _packed(statement, parameters, np.dtype(">i8"))
    is_chosen = np.zeros(max(shelf.documents.max(initial=0), chosen.max(initial=0)) + 1, np.bool_)
    is_chosen[chosen] = True
    return Scope(shelf, is_chosen[shelf.documents])


@until_changed(Document, Chunk, Posting)
def _shelf() -> Shelf:
    [rows] = _packed(_CHUNKS, [DocType.GR.value], _CHUNK)
    rows = rows[np.argsort(rows["id"])]
    return Shelf(
        ids=rows["id"].astype(np.int64),
        documents=rows["document"].astype(np.int64),
        lengths=rows["length"].astype(np.float32),
        is_gr=rows["is_gr"].copy(),
    )


def _packed(statement: str, parameters: Any, layout: np.dtype[Any]) -> list[NDArray[Any]]:
    """An array for each row. As rows of their own, the values would take ten times as long."""
    with connection.cursor() as cursor:
        cursor.execute(statement, parameters)
        return [np.frombuffer(packed or b"", layout) for (packed,) in cursor.fetchall()]
