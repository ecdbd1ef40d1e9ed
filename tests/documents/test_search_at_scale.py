"""Searching a generated library: the results of a plain reading, without its cost."""

import math
from collections import Counter, defaultdict

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from documents.benchmarks.meanings import Space
from documents.models.library import Chunk, Document, Posting
from documents.parsers.kinds import DocType, PageText
from documents.search import bm25, vectors
from documents.search.question import Idea, Question, Term, Wording
from documents.search.shelf import scope_of
from documents.services.library import document_store, documents_remove

pytestmark = pytest.mark.usefixtures("tiny_state")

QUESTION = Question(
    "",
    (
        Idea("refund", (Wording((Term("refund"),)), Wording((Term("interest"),), 0.9))),
        Idea("carpet area", (Wording((Term("carpet"), Term("area"))), Wording((Term("flat"),)))),
        Idea("pro", (Wording((Term("pro", is_prefix=True),)),)),
        Idea("unheard", (Wording((Term("zzzz"),)), Wording((Term("qqqq"),)))),
    ),
    "",
    is_english=True,
)


def plain_scores(question, chunks):
    lengths = dict(chunks.values_list("pk", "length"))
    usual = sum(lengths.values()) / len(lengths)
    postings = list(Posting.objects.filter(chunk__in=chunks).values_list("term", "chunk", "count"))

    def term_scores(term):
        counts = Counter()
        for text, chunk, count in postings:
            if term.matches(text):
                counts[chunk] += count
        rarity = math.log(1 + (len(lengths) - len(counts) + 0.5) / (len(counts) + 0.5))
        return {
            chunk: rarity * n * 2.2 / (n + 1.2 * (0.25 + 0.75 * lengths[chunk] / usual))
            for chunk, n in counts.items()
        }

    totals = Counter()
    for idea in question.ideas:
        ways = defaultdict(list)
        for wording in idea.wordings:
            terms = [term_scores(term) for term in wording.terms]
            for chunk in set().union(*terms):
                held = [scores[chunk] for scores in terms if chunk in scores]
                share = len(held) / len(terms)
                ways[chunk].append(wording.weight * share * sum(held) / len(terms) ** 0.25)
        for chunk, scores in ways.items():
            totals[chunk] += max(scores) + 0.3 * min(max(scores), sum(scores) - max(scores))
    return totals


@pytest.mark.parametrize("wanted", [{}, {"doc_type": DocType.RULING}])
def test_word_scores_equal_the_formula_worked_out_row_by_row(wanted):
    documents = Document.objects.filter(**wanted)
    expected = plain_scores(QUESTION, Chunk.objects.filter(document__in=documents))
    found = bm25.bm25_rank(QUESTION, scope_of(documents), limit=20).matches
    assert {pk: match.score for pk, match in found.items()} == pytest.approx(
        dict(expected.most_common(20)), rel=1e-5
    )


def test_a_second_search_reads_no_chunks_or_postings():
    bm25.bm25_rank(QUESTION, scope_of(Document.objects.all()), limit=5)
    with CaptureQueriesContext(connection) as queries:
        assert bm25.bm25_rank(QUESTION, scope_of(Document.objects.all()), limit=5).matches
    assert not [each for each in queries if "FROM documents_" in each["sql"]]


def test_a_document_is_found_once_stored_and_not_once_removed():
    def unheard_of():
        asked = Question("", QUESTION.ideas[-1:], "", is_english=True)
        return bm25.bm25_rank(asked, scope_of(Document.objects.all()), limit=5).matches

    assert not unheard_of()
    text = "The zzzz is a word that no other document in this library has."
    document, _ = document_store(name="a.txt", content=text.encode(), pages=[PageText(1, text)])
    assert list(unheard_of()) == [document.chunks.get().pk]
    documents_remove(documents=Document.objects.filter(pk=document.pk))
    assert not unheard_of()


def walks():
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_stat_get_xact_numscans('embedding_nearness_384'::regclass)")
        return cursor.fetchone()[0]


@pytest.mark.parametrize("wanted", [{}, {"doc_type": DocType.GR}, {"doc_type": DocType.RULING}])
def test_a_wide_scope_walks_the_index_and_finds_only_the_nearest_within_it(monkeypatch, wanted):
    monkeypatch.setattr(vectors, "MOST_READ_EXACTLY", 0)
    space, scope = Space.made(), scope_of(Document.objects.filter(**wanted))
    before = walks()
    for vector in space.centres[::4].tolist():
        exact = vectors.nearest_among(vector, scope.ids.tolist(), model=space.model, limit=5)
        assert vectors.nearest(vector, scope, model=space.model, limit=5) == pytest.approx(exact)
    assert walks() > before
    with connection.cursor() as cursor:
        cursor.execute("SHOW enable_sort")
        assert cursor.fetchone() == ("on",)


def test_a_narrow_scope_is_read_exactly():
    space, before = Space.made(), walks()
    document = Document.objects.earliest("pk")
    scope = scope_of(Document.objects.filter(pk=document.pk))
    found = vectors.nearest(space.centres[0].tolist(), scope, model=space.model, limit=50)
    assert set(found) == set(document.chunks.values_list("pk", flat=True))
    assert walks() == before
