"""Okapi BM25 over the postings of the chunks in scope. It is exact: no term is cut short."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from documents.search.question import Idea, Question, Term, Wording
from documents.search.shelf import Postings, Scope

K1 = 1.2
B = 0.75
# A phrase of n words counts for n ** (1 - this) words.
PHRASE_DAMPING = 0.25
# What an idea's other wordings add, beside its best one.
OTHER_WORDINGS = 0.3

Floats = NDArray[np.float32]


@dataclass(frozen=True)
class WordMatch:
    score: float
    # By idea, how much of its best wording the chunk holds.
    shares: dict[int, float]


@dataclass(frozen=True)
class WordRanking:
    matches: dict[int, WordMatch] = field(default_factory=dict)
    # How many chunks hold each idea, and how many there are: among GRs (True), and among the rest.
    spread: dict[tuple[bool, int], float] = field(default_factory=dict)
    sizes: dict[bool, int] = field(default_factory=dict)


class _Found(NamedTuple):
    """The chunks that hold some of a term, a wording or an idea, in the order of the shelf."""

    chunks: NDArray[np.intp]
    scores: Floats
    shares: Floats


def bm25_rank(question: Question, scope: Scope, *, limit: int) -> WordRanking:
    asked = {term for idea in question.ideas for way in idea.wordings for term in way.terms}
    if not (asked and scope.size):
        return WordRanking()
    shelf = scope.shelf
    usual_length = max(float(shelf.lengths @ scope.holds) / scope.size, 1)
    terms = {
        term: _term_found(postings, scope, usual_length)
        for term, postings in shelf.postings(asked).items()
    }
    ideas = [_idea_found(idea, terms, len(shelf.ids)) for idea in question.ideas]
    totals, spread = np.zeros(len(shelf.ids), np.float32), {}
    for number, idea in enumerate(ideas):
        totals[idea.chunks] += idea.scores
        squares, is_gr = idea.shares**2, shelf.is_gr[idea.chunks]
        spread[True, number] = float(squares @ is_gr)
        spread[False, number] = float(squares @ ~is_gr)
    best = _best(totals, limit)
    matches = [WordMatch(score, {}) for score in totals[best].tolist()]
    for number, idea in enumerate(ideas):
        for match, chunk, at in zip(matches, best, np.searchsorted(idea.chunks, best), strict=True):
            if at < len(idea.chunks) and idea.chunks[at] == chunk:
                match.shares[number] = float(idea.shares[at])
    grs = int(np.count_nonzero(shelf.is_gr & scope.holds))
    sizes = {is_gr: size for is_gr, size in ((True, grs), (False, scope.size - grs)) if size}
    return WordRanking(dict(zip(shelf.ids[best].tolist(), matches, strict=True)), spread, sizes)


def _term_found(postings: Postings, scope: Scope, usual_length: float) -> _Found:
    chunks, counts = postings.chunks.astype(np.intp), postings.counts
    if not (is_held := scope.holds[chunks]).all():
        held = np.flatnonzero(is_held)
        chunks, counts = chunks[held], counts[held]
    rarity = math.log(1 + (scope.size - len(chunks) + 0.5) / (len(chunks) + 0.5))
    damping = K1 * (1 - B) + K1 * B / usual_length * scope.shelf.lengths[chunks]
    scores = np.float32(rarity * (K1 + 1)) * counts / (counts + damping)
    return _Found(chunks, scores.astype(np.float32), np.ones(len(chunks), np.float32))


def _wording_found(wording: Wording, terms: Mapping[Term, _Found], size: int) -> _Found:
    words = len(wording.terms)
    if words == 1:
        found = terms[wording.terms[0]]
        return found._replace(scores=found.scores * np.float32(wording.weight))
    sums, held = np.zeros(size, np.float32), np.zeros(size, np.uint8)
    for term in wording.terms:
        sums[terms[term].chunks] += terms[term].scores
        held[terms[term].chunks] += 1
    chunks = np.flatnonzero(held > 0)
    shares = (held[chunks] / np.float32(words)).astype(np.float32)
    weight = np.float32(wording.weight / words**PHRASE_DAMPING)
    return _Found(chunks, weight * shares * sums[chunks], shares)


def _idea_found(idea: Idea, terms: Mapping[Term, _Found], size: int) -> _Found:
    ways = [_wording_found(wording, terms, size) for wording in idea.wordings if wording.terms]
    ways = [way for way in ways if len(way.chunks)]
    if len(ways) == 1:
        return ways[0]
    best, sums, shares = np.zeros((3, size), np.float32)
    for way in ways:
        best[way.chunks] = np.maximum(best[way.chunks], way.scores)
        shares[way.chunks] = np.maximum(shares[way.chunks], way.shares)
        sums[way.chunks] += way.scores
    chunks = np.flatnonzero(shares > 0)
    top = best[chunks]
    others = np.float32(OTHER_WORDINGS) * np.minimum(top, sums[chunks] - top)
    return _Found(chunks, top + others, shares[chunks])


def _best(totals: Floats, limit: int) -> NDArray[np.intp]:
    """The highest first. Of equals, the one that was stored first."""
    found = np.flatnonzero(totals > 0)
    if len(found) > limit:
        scores = totals[found]
        found = found[scores >= np.partition(scores, -limit)[-limit]]
    return found[np.argsort(-totals[found], kind="stable")[:limit]]
