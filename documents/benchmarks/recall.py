"""How many of the truly nearest chunks a vector search finds, under filters wide and narrow."""

import statistics
from collections.abc import Iterator
from functools import partial

import numpy as np
from django.db.models import Q
from django.db.models.functions import Mod

from documents.benchmarks.meanings import Space
from documents.benchmarks.prose import TOPICS
from documents.models.library import Document
from documents.parsers.kinds import DocType
from documents.search.ranking import VECTOR_CANDIDATES
from documents.search.shelf import scope_of
from documents.search.vectors import nearest, nearest_among
from proppie.reports import Measure, timings_ms

DEPTH = 10
LEAST_RECALL = 0.95
# A type keeps to some topics, so most questions lie far from it. That is the hard case.
FILTERS = {
    "no filter": Q(),
    "one document in 2": Q(lot__lt=500),
    "GRs": Q(doc_type=DocType.GR),
    "title reports": Q(doc_type=DocType.TITLE_REPORT),
    "one document in 20": Q(lot__lt=50),
    "circulars": Q(doc_type=DocType.CIRCULAR),
    "one document in 100": Q(lot__lt=10),
    "one document in 1,000": Q(lot=1),
}


def recalls(*, questions: int) -> Iterator[Measure]:
    """The questions are new points of the same space, on every topic."""
    space, chance = Space.made(), np.random.default_rng(7)
    asked = space.chunks(space.documents(np.arange(questions) % len(TOPICS), chance), chance)
    for name, condition in FILTERS.items():
        scope = scope_of(Document.objects.alias(lot=Mod("pk", 1_000)).filter(condition))
        if not scope.size:
            continue
        shares, ours, theirs = [], [], []
        for vector in asked.tolist():
            found, ms = _timed(partial(nearest, vector, scope, limit=VECTOR_CANDIDATES), space)
            true, exact_ms = _timed(
                partial(nearest_among, vector, scope.ids.tolist(), limit=DEPTH), space
            )
            shares.append(len(true.keys() & found.keys()) / len(true))
            ours.append(ms)
            theirs.append(exact_ms)
        recall = statistics.mean(shares)
        yield Measure(
            f"Recall@{DEPTH} of synthetic vectors: {name} ({scope.size:,} chunks)",
            f"{recall:.3f} in {statistics.median(ours):.0f} ms",
            f"exact search: {statistics.median(theirs):.0f} ms",
            f"≥ {LEAST_RECALL}",
            recall >= LEAST_RECALL,
        )


def _timed(search: partial[dict[int, float]], space: Space) -> tuple[dict[int, float], float]:
    found: dict[int, float] = {}
    [ms] = timings_ms([lambda: found.update(search(model=space.model))])
    return found, ms
