from pydantic import BaseModel, Field

from audit.log import trace_active
from audit.toolbox import ToolInput, ToolResult, tool
from canonical.models import Entity
from canonical.purchase_input import Buyer
from canonical.selectors.names import entity_get
from documents.papers.checking import paper_review
from documents.papers.kinds import PaperKind
from documents.papers.review import Check
from documents.selectors.papers import paper_passages, papers_of
from documents.selectors.pointers import passage_fact
from proppie.facts import Fact


class PapersInput(ToolInput):
    kind: PaperKind | None = Field(default=None, description="Without it, the newest is checked.")
    number: int | None = Field(default=None, ge=1, le=999, description="Among those of that kind.")
    question: str | None = Field(default=None, description="Quote what answers this; no check.")
    entity_id: str | None = Field(default=None, description="The project, if the paper omits it.")
    city: str | None = Field(default=None, description="For stamp duty, if the paper omits it.")
    buyer_type: Buyer | None = None
    under_construction: bool | None = None


class Held(BaseModel):
    label: str
    status: str


class PapersResult(ToolResult):
    held: list[Held]
    # The labels of those that were checked or searched. Empty if none matches.
    read: list[str] = []
    checks: list[Check] = []
    basis: list[Fact] = []


@tool
def papers(request: PapersInput) -> PapersResult:
    """Check a paper that this buyer uploaded against the rules and the register, or quote from it.

    A check `differs`, `agrees` or is `unchecked`. Cite both of its sides, say what could not be
    checked, and report a difference as a difference, never as anyone's fault.
    """
    trace = trace_active()
    own = list(papers_of(owner=trace.owner if trace else None))
    held = [Held(label=each.label, status=each.status) for each in own]
    chosen = [
        each
        for each in own
        if each.is_ready
        and request.kind in (None, each.kind)
        and request.number in (None, each.number)
    ]
    if request.question and chosen:
        found = paper_passages(papers=chosen, question=request.question)
        facts = [passage_fact(chunk=chunk, passage=passage) for chunk, passage in found]
        return PapersResult(held=held, read=[each.label for each in chosen], facts=facts)
    if not chosen or (document := chosen[0].document) is None:
        return PapersResult(held=held)
    review = paper_review(
        document,
        PaperKind(chosen[0].kind),
        project=entity_get(key=request.entity_id or "", kind=Entity.Kind.PROJECT),
        city=request.city,
        buyer_type=request.buyer_type,
        under_construction=request.under_construction,
    )
    facts = [
        fact
        for check in review.checks
        for fact in (check.stated, check.against, check.rule, check.remark)
        if fact
    ]
    return PapersResult(
        held=held,
        read=[chosen[0].label],
        checks=review.checks,
        basis=review.basis,
        facts=[review.summary(), *facts, *review.basis],
    )
