"""Fuse the two rankings, and judge whether the best of them answers the question at all."""

import math
from dataclasses import dataclass
from enum import Flag, auto

from django.db.models import QuerySet

from documents.embedders import embedder_chosen
from documents.models.library import Chunk, Document
from documents.parsers.kinds import DocType
from documents.search.bm25 import WordRanking, bm25_rank
from documents.search.question import Question
from documents.search.shelf import scope_of
from documents.search.vectors import similarities

WORD_CANDIDATES = 150
VECTOR_CANDIDATES = 50
# A cosine counts this many times a BM25 score, taken as a share of the best one.
VECTOR_WEIGHT = 1.7
# GRs are many and mostly routine, and use the law's words. They yield to it unless asked for.
GR_WEIGHT = 0.8
GR_DOUBT = 1.2
RAREST = 0.002
# The weight of an idea that about one chunk in a hundred holds.
RARE = 4.5
# Holding more of a question's ideas than this is no further evidence.
MOST_IDEAS = 4
# Cosines differ in scale from model to model, so another's only rank.
CALIBRATED_MODEL = "local:Xenova/all-MiniLM-L6-v2"

_GR_WORDS = {"gr", "grs", "government resolution", "शासन निर्णय", "जीआर"}


class Method(Flag):
    WORDS = auto()
    VECTORS = auto()
    BOTH = WORDS | VECTORS


@dataclass(frozen=True)
class Hit:
    chunk: Chunk
    score: float
    # Log-odds, roughly, that the question is one that this chunk answers.
    evidence: float
    # By idea, how much it says about what is wanted.
    weights: list[float]


def chunks_rank(
    question: Question, documents: QuerySet[Document], *, limit: int, method: Method = Method.BOTH
) -> list[Hit]:
    """The best chunk of each of the best pages."""
    scope, by_words, cosines = scope_of(documents), WordRanking(), {}
    if Method.WORDS in method:
        by_words = bm25_rank(question, scope, limit=max(WORD_CANDIDATES, 6 * limit))
    if Method.VECTORS in method:
        nearest = max(VECTOR_CANDIDATES, 3 * limit)
        cosines = similarities(question, scope, limit=nearest, also=by_words.matches)
    wants_gr = (
        any(idea.asked in _GR_WORDS for idea in question.ideas) or False not in by_words.sizes
    )
    chosen = _pages_best(_fused(by_words, cosines), limit, 1 if wants_gr else GR_WEIGHT)
    embedder = embedder_chosen()
    is_calibrated = embedder is not None and embedder.name == CALIBRATED_MODEL
    hits = []
    for chunk in Chunk.objects.select_related("document", "page").filter(pk__in=chosen):
        is_gr = chunk.document.doc_type == DocType.GR
        weights = [_weight(by_words, is_gr, idea) for idea in range(len(question.ideas))]
        shares = by_words.matches[chunk.pk].shares if chunk.pk in by_words.matches else {}
        evidence = _evidence(shares, weights, cosines.get(chunk.pk) if is_calibrated else None)
        evidence -= GR_DOUBT * (is_gr and not wants_gr)
        # A name means little to the model, and a chunk that holds every word asked needs no more.
        if weights and sum(shares.values()) == len(weights) and sum(weights) > RARE:
            evidence = max(evidence, _evidence(shares, weights, None))
        hits.append(Hit(chunk, chosen[chunk.pk], evidence, weights))
    return sorted(hits, key=lambda hit: (-hit.score, hit.chunk.pk))


def _weight(by_words: WordRanking, is_gr: bool, idea: int) -> float:
    """How rare an idea is among texts of one sort. "Promoter" is rare in GRs, and not in law."""
    holding = by_words.spread.get((is_gr, idea), 0)
    share = (holding + 0.5) / (by_words.sizes.get(is_gr, 0) + 1)
    return -math.log(min(max(share, RAREST), 0.5))


def _evidence(shares: dict[int, float], weights: list[float], cosine: float | None) -> float:
    """Two logistic fits to answerable and unanswerable development questions."""
    coverage = sum(weights[idea] * share / sum(weights) for idea, share in shares.items())
    held = min(sum(shares.values()) / MOST_IDEAS, 1)
    if cosine is None:
        return 4.0 * coverage + 4.9 * held - 4.3
    return 5.1 * coverage + 3.6 * held + 11.7 * cosine - 8.8


def _fused(by_words: WordRanking, cosines: dict[int, float]) -> dict[int, float]:
    best_score = max((match.score for match in by_words.matches.values()), default=1)
    best_cosine = max([0, *cosines.values()])
    fused = {}
    for chunk_id in by_words.matches.keys() | cosines.keys():
        match = by_words.matches.get(chunk_id)
        share = match.score / best_score if match else 0
        # A chunk with no vector is taken to be about as near in meaning as it is in words.
        cosine = cosines.get(chunk_id, best_cosine * (0.5 + 0.35 * share))
        fused[chunk_id] = (share + VECTOR_WEIGHT * max(cosine, 0)) / (
            1 + VECTOR_WEIGHT * bool(cosines)
        )
    return fused


def _pages_best(fused: dict[int, float], limit: int, gr_weight: float) -> dict[int, float]:
    pages: dict[tuple[object, int], list[tuple[float, int]]] = {}
    for chunk_id, document_id, number, kind, reference in Chunk.objects.filter(
        pk__in=fused
    ).values_list("pk", "document_id", "page__number", "document__doc_type", "document__reference"):
        is_gr = kind == DocType.GR
        score = fused[chunk_id] * (gr_weight if is_gr else 1)
        # A GR and its translation share a reference, and count as one.
        pages.setdefault(((is_gr and reference) or document_id, number), []).append(
            (score, chunk_id)
        )
    best = map(max, pages.values())
    return {chunk_id: score for score, chunk_id in sorted(best, reverse=True)[:limit]}
