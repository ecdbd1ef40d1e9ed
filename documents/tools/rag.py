from typing import Self

from pydantic import BaseModel, Field, field_validator, model_validator

from audit.log import trace_active
from audit.toolbox import ToolInput, ToolResult, tool
from canonical.models import Entity
from canonical.selectors.names import entity_get
from documents.parsers.kinds import DocType
from documents.search.ranking import Hit
from documents.selectors.pointers import page_cautions, passage_fact
from documents.selectors.search import Filters, documents_search
from proppie.jsonlines import BadInputError
from proppie.text import name_key, words

_LAW = [DocType.ACT, DocType.RULES, DocType.ORDER, DocType.CIRCULAR, DocType.FAQ]
_FILINGS = [DocType.FORM_B, DocType.QUARTERLY_REPORT, DocType.CERTIFICATE]
_TITLE = [DocType.TITLE_REPORT, DocType.DEED, DocType.INDEX_II, DocType.SATBARA]
_TYPES_NAMED = {name_key(kind): [kind] for kind in DocType} | {
    "law": _LAW,
    "filing": _FILINGS,
    "rerafiling": _FILINGS,
    "title": _TITLE,
    "legal": _TITLE,
    "reracertificate": [DocType.CERTIFICATE],
    "index2": [DocType.INDEX_II],
    "712": [DocType.SATBARA],
}


class RagInput(ToolInput):
    query: str = Field(description="The question, in English or Marathi, in either script.")
    entity_ids: list[str] | None = Field(
        default=None,
        max_length=50,
        description="Only documents about these: RERA numbers, or keys that `search` gave.",
    )
    doc_types: list[str] | None = Field(
        default=None,
        max_length=30,
        description=f"Any of {', '.join(DocType)}; or the groups law, filing and title.",
    )
    top_k: int = Field(default=5, ge=1, le=50)
    include_drafts: bool = False
    include_other_states: bool = False

    @field_validator("doc_types")
    @classmethod
    def _spell_out_types(cls, given: list[str] | None) -> list[str]:
        kinds: list[str] = []
        for name in given or ():
            found = _TYPES_NAMED.get(name_key(name)) or _TYPES_NAMED.get(name_key(name)[:-1])
            if not found:
                raise ValueError(f"no type {name!r}; choose from {', '.join(DocType)}")
            kinds += found
        return kinds

    @model_validator(mode="after")
    def _has_words(self) -> Self:
        if not words(self.query):
            raise ValueError("query holds no word to search for")
        return self


class RagChunk(BaseModel):
    text: str
    doc_id: int
    title: str
    page: int
    source_url: str
    relevance_score: float
    doc_type: str
    file_name: str
    demo: bool
    notes: list[str]


class RagResult(ToolResult):
    chunks: list[RagChunk]


@tool
def rag(request: RagInput) -> RagResult:
    """Find what the law, MahaRERA's orders, GRs, filings and title papers say, with the page.

    Each fact is a passage quoted word for word. No facts means that no passage answers: say so.
    A passport's notes (a draft, another state's law, machine-made English, since changed) must
    be told with its passage.
    """
    trace = trace_active()
    findings = documents_search(
        query=request.query,
        limit=request.top_k,
        filters=Filters(
            entities=[_entity(key) for key in request.entity_ids or ()],
            doc_types=request.doc_types or (),
            owner=trace.owner if trace else None,
            include_drafts=request.include_drafts,
            include_other_states=request.include_other_states,
        ),
    )
    return RagResult(
        chunks=[_chunk(hit) for hit in findings.hits],
        facts=[
            passage_fact(chunk=hit.chunk, passage=passage) for hit, passage in findings.passages
        ],
    )


def _entity(key: str) -> Entity:
    if entity := entity_get(key=key):
        return entity
    raise BadInputError(f"entity_ids: nothing has the id {key!r}. Take ids from `search`.")


def _chunk(hit: Hit) -> RagChunk:
    document, page = hit.chunk.document, hit.chunk.page
    return RagChunk(
        text=hit.chunk.text,
        doc_id=document.pk,
        title=document.title,
        page=page.number,
        source_url=document.source_url,
        relevance_score=round(hit.score, 4),
        doc_type=document.doc_type,
        file_name=document.file_name,
        demo=document.is_demo,
        notes=page_cautions(document=document, page=page),
    )
