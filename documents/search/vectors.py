"""Rank chunks by meaning: through an HNSW index in a wide scope, and exactly in a narrow one."""

import logging
from collections.abc import Collection, Sequence
from typing import Any

import numpy as np
from django.db import connection, transaction
from pgvector import Vector

from documents.embedders import EmbedderUnavailableError, embedder_chosen
from documents.models.library import INDEXED_DIMENSIONS, Embedding
from documents.search.question import Question
from documents.search.shelf import Scope

logger = logging.getLogger(__name__)

# Reading this many vectors takes about as long as a walk through the index.
MOST_READ_EXACTLY = 4_000
# A walk loses its way when few of the chunks that it meets are in scope, so more are read then.
SPARSE_SHARE = 1 / 8
MOST_READ_IF_SPARSE = 25_000
# How many candidates a walk keeps in hand, and how many it may visit to find enough in scope.
BREADTH = 100
MOST_VISITED = 10_000
# A step of a walk costs about as much as reading this many vectors in order.
STEP_COST = 4

_EXACT = f"""
SELECT chunk_id, 1 - (vector <=> %(vector)s::vector) AS cosine FROM {Embedding._meta.db_table}
WHERE model = %(model)s AND chunk_id = ANY(%(ids)s::bigint[])
ORDER BY cosine DESC, chunk_id LIMIT %(limit)s
"""
# The scope goes as one bit for each id, which spares the walk a join at every step.
_WALK = f"""
SELECT chunk_id, 1 - (vector <=> %(vector)s::vector) FROM {Embedding._meta.db_table}
WHERE vector_dims(vector) = {{dimensions}} AND model = %(model)s AND CASE
    WHEN chunk_id BETWEEN %(first)s AND %(last)s THEN get_bit(%(bits)s, chunk_id - %(first)s) = 1
END
ORDER BY vector::halfvec({{dimensions}}) <=> %(vector)s::halfvec({{dimensions}}) LIMIT %(limit)s
"""
# The planner cannot tell how many rows pass those conditions, so it is left no other way.
_WALK_SETTINGS = f"""
SET LOCAL enable_sort = off; SET LOCAL hnsw.iterative_scan = relaxed_order;
SET LOCAL hnsw.ef_search = {BREADTH}; SET LOCAL hnsw.max_scan_tuples = {{visits}}
"""


def similarities(
    question: Question, scope: Scope, *, limit: int, also: Collection[int]
) -> dict[int, float]:
    """Cosines of the nearest chunks and of those in `also`. Empty when there is no model."""
    embedder = embedder_chosen()
    if not (embedder and scope.size and Embedding.objects.filter(model=embedder.name).exists()):
        return {}
    try:
        text = question.in_records_english
        if embedder.reads_marathi and not question.is_english:
            text = f"{question.text} {text}"
        if not text:
            return {}
        [vector] = embedder.vectors([text])
    except EmbedderUnavailableError as error:
        logger.info("Searching by words alone. %s", error)
        return {}
    found = nearest(vector, scope, model=embedder.name, limit=limit)
    rest = [chunk_id for chunk_id in also if chunk_id not in found]
    return found | nearest_among(vector, rest, model=embedder.name, limit=len(rest))


def nearest(vector: Sequence[float], scope: Scope, *, model: str, limit: int) -> dict[int, float]:
    """A walk that ends short was in a part of the space that the scope avoids, and is not used."""
    is_sparse = scope.size < SPARSE_SHARE * len(scope.shelf.ids)
    most_read = MOST_READ_IF_SPARSE if is_sparse else MOST_READ_EXACTLY
    if scope.size > most_read and len(vector) in INDEXED_DIMENSIONS:
        found = _walk(vector, scope, model=model, limit=limit)
        if len(found) == limit:
            return found
    return nearest_among(vector, scope.ids.tolist(), model=model, limit=limit)


def nearest_among(
    vector: Sequence[float], ids: Sequence[int], *, model: str, limit: int
) -> dict[int, float]:
    if not ids:
        return {}
    given: dict[str, Any] = {
        "vector": Vector(list(vector)).to_text(),
        "model": model,
        "limit": limit,
    }
    with connection.cursor() as cursor:
        cursor.execute(_EXACT, given | {"ids": f"{{{','.join(map(str, ids))}}}"})
        return dict(cursor.fetchall())


def _walk(vector: Sequence[float], scope: Scope, *, model: str, limit: int) -> dict[int, float]:
    first, last = int(scope.ids[0]), int(scope.ids[-1])
    bits = np.zeros(last - first + 1, np.bool_)
    bits[scope.ids - first] = True
    given: dict[str, Any] = {
        "vector": Vector(list(vector)).to_text(),
        "model": model,
        "limit": limit,
    }
    given |= {"first": first, "last": last, "bits": np.packbits(bits, bitorder="little").tobytes()}
    with transaction.atomic(), connection.cursor() as cursor:
        cursor.execute(_WALK_SETTINGS.format(visits=min(MOST_VISITED, scope.size // STEP_COST)))
        cursor.execute(_WALK.format(dimensions=len(vector)), given)
        found = dict(cursor.fetchall())
        # Within a caller's transaction, the settings would otherwise outlast this block.
        transaction.set_rollback(True)
    return found
