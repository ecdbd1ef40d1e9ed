"""A buyer's own papers. Every query here starts from their owner."""

from uuid import UUID

import regex
from django.db.models import QuerySet

from documents.models.library import Chunk, Document
from documents.models.papers import Paper
from documents.papers.kinds import NAMES
from documents.search.passages import passage_of
from documents.search.question import question_read
from documents.search.ranking import Method, chunks_rank
from documents.selectors.terms import terms_of
from proppie.text import words

MOST_PASSAGES = 2
# A later passage is quoted only if it scores at least this share of the first.
RUNNER_UP = 0.6
# Words that say which paper is meant, and not what is wanted from it.
_FRAME = regex.compile(
    r"(?i)(?:\b(?:my|our|mer[aei]|majh\w+)|माझ\w+|मेर\w+) (?:\w+ )??(?:"
    + "|".join(name.pattern for name in NAMES.values())
    + r"|paper|document|file)\w*(?: \d\b)?|\b(?:says?|mentions?|according|clause|uploaded|page|"
    r"anything|likha|lihile|baare)\b|लिहिल\w+|लिखा|बद्दल|विषयी"
)


def papers_of(*, owner: UUID | None) -> QuerySet[Paper]:
    """The newest first."""
    held = Paper.objects.defer("unread").select_related("document")
    return held.filter(owner=owner) if owner else held.none()


def paper_passages(*, papers: list[Paper], question: str) -> list[tuple[Chunk, str]]:
    asked = question_read(_FRAME.sub(" ", question))
    if not asked.ideas:
        return []
    scope = Document.objects.filter(paper__in=papers)
    hits = chunks_rank(asked, scope, limit=MOST_PASSAGES, method=Method.WORDS)
    terms = terms_of(word for hit in hits for word in words(hit.chunk.text))
    found = [
        (hit.chunk, passage_of(hit.chunk.text, asked, weights=hit.weights, terms=terms))
        for hit in hits
        if hit.score >= RUNNER_UP * hits[0].score
    ]
    return [(chunk, passage) for chunk, passage in found if passage]
