"""Search the documents that a question may draw on."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from uuid import UUID

import regex
from django.db.models import Q

from canonical.models import Entity
from canonical.selectors.claims import ids_under
from documents.models.library import Chunk, Document, DocumentQuerySet
from documents.parsers.jurisdictions import states_in
from documents.parsers.kinds import GENERAL_TYPES, INDIA, MAHARASHTRA, DocType
from documents.search.passages import opening_of, passage_of, runs_over
from documents.search.question import Question, question_read
from documents.search.ranking import Hit, chunks_rank
from documents.selectors.terms import terms_of
from proppie.text import name_key, words

# The evidence needed to quote a chunk as an answer, and to return it at all.
ANSWERS = 0.4
RELATED = -1.5
MOST_PASSAGES = 3
# A later passage is quoted only if it scores at least this share of the first.
RUNNER_UP = 0.88

_ABOUT_DRAFTS = regex.compile(
    r"(?i)\bdrafts?\b|consultation|invit\w+ suggestion|propos\w+ (?:\w+ )?(?:rule|regulation|order)"
    r"|मसुद|प्रारूप"
)
_LAW = (
    r"(?:\w*rera|rules?|acts?|laws?|regulations?|orders?|circulars?|agreement|form|नियम\w*|कायद\w*)"
)
_ABOUT_LAW = regex.compile(
    rf"(?i)(?:[\w'’-]+ ){{1,3}}{_LAW}\b(?:[\w ]{{0,20}}? (?:of|in|for)(?: \w+){{1,2}})?"
)


@dataclass(frozen=True)
class Filters:
    entities: Collection[Entity] = ()
    doc_types: Collection[str] = ()
    owner: UUID | None = None
    include_drafts: bool = False
    include_other_states: bool = False


@dataclass(frozen=True)
class Findings:
    hits: list[Hit]
    # The hits that answer the question, each with the sentences that do.
    passages: list[tuple[Hit, str]]


def documents_search(*, query: str, filters: Filters | None = None, limit: int = 5) -> Findings:
    filters = filters or Filters()
    question, documents = question_read(query), documents_in_scope(query, filters)
    fictional = documents.filter(is_demo=True)
    if named := _demo_entities_named(query, fictional):
        scopes = [fictional.filter(entities__in=named), documents.filter(is_demo=False)]
    else:
        scopes = [documents.filter(is_demo=False), fictional]
    related: list[Hit] = []
    for scope in (scope for scope in scopes if scope.exists()):
        about = filters.entities or (named if scope is scopes[0] else [])
        is_narrow = bool(about)
        asked = (is_narrow and _without_names(query, about)) or question
        hits = chunks_rank(asked, scope, limit=limit)
        if passages := _passages(asked, hits, RELATED if is_narrow else ANSWERS):
            return Findings(hits, passages)
        is_related = bool(filters.doc_types) or any(hit.evidence > RELATED for hit in hits)
        if not related and (is_narrow or (is_related and scope is not fictional)):
            related = hits or chunks_rank(question, scope, limit=limit)
    return Findings(related, [])


def documents_in_scope(query: str, filters: Filters) -> DocumentQuerySet:
    documents = Document.objects.visible_to(filters.owner)
    if filters.doc_types:
        documents = documents.filter(doc_type__in=filters.doc_types)
    if filters.entities:
        linked = ids_under(root_ids=[entity.pk for entity in filters.entities])
        documents = documents.filter(pk__in=Document.objects.filter(entities__id__any=linked))
    else:
        # A sponsor's papers must not answer a question about homes or the law.
        # Found by key, which has an index, as kind has not.
        documents = documents.exclude(entities__key__startswith=f"{Entity.Kind.ASSET}:")
    if not (filters.include_drafts or _ABOUT_DRAFTS.search(query)):
        documents = documents.exclude(is_draft=True, doc_type__in=GENERAL_TYPES)
    if filters.include_other_states:
        return documents
    # Living in Karnataka is not asking for its law. Whoever does ask gets no other instead.
    states = states_in(" ".join(_ABOUT_LAW.findall(query)))
    if set(states) <= {MAHARASHTRA}:
        states = [MAHARASHTRA, INDIA, ""]
    is_law = Q(doc_type__in=[*GENERAL_TYPES, DocType.RULING, DocType.OTHER])
    return documents.filter(~is_law | Q(jurisdiction__in=states))


def _demo_entities_named(query: str, fictional: DocumentQuerySet) -> list[Entity]:
    asked = name_key(query)
    return [
        entity
        for entity in Entity.objects.filter(is_demo=True, documents__in=fictional).distinct()
        if name_key(entity.name) in asked or name_key(entity.key) in asked
    ]


def _passages(question: Question, hits: list[Hit], least: float) -> list[tuple[Hit, str]]:
    answering = [
        hit
        for hit in hits[:MOST_PASSAGES]
        if hit.evidence > least and hit.score >= RUNNER_UP * hits[0].score
    ]
    if not answering:
        return []
    terms = terms_of(word for hit in answering for word in words(hit.chunk.text))
    passages: dict[str, Hit] = {}
    for hit in answering:
        text = passage_of(hit.chunk.text, question, weights=hit.weights, terms=terms)
        if text and text not in passages:
            passages[text] = hit
            if runs_over(text, hit.chunk.text) and (rest := _overleaf(hit.chunk)):
                passages[opening_of(rest.text)] = replace(hit, chunk=rest)
    return [(hit, text) for text, hit in passages.items()]


def _without_names(query: str, entities: Collection[Entity]) -> Question | None:
    """Within a project's own papers, its name only finds their headings."""
    names = [regex.escape(name) for entity in entities for name in (entity.name, entity.key)]
    rest = question_read(regex.sub("|".join(names), " ", query, flags=regex.IGNORECASE))
    return rest if rest.ideas else None


def _overleaf(chunk: Chunk) -> Chunk | None:
    later = chunk.document.chunks.select_related("document", "page").filter(pk__gt=chunk.pk)
    following = later.order_by("pk").first()
    return following if following and following.page.number == chunk.page.number + 1 else None
