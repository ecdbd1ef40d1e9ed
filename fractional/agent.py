"""The summary agent: one turn, from an asset's facts to a verified answer."""

from contextlib import nullcontext
from dataclasses import dataclass

from django.utils import timezone, translation

from audit.log import event_record, trace_active, trace_open
from documents.narratives import Narrative, narrative_answer
from fractional.holdings import Investor
from fractional.models import Asset
from fractional.shapes import Told
from fractional.writing.case import Case
from fractional.writing.fit import Fit
from fractional.writing.risk import Risk
from proppie.languages import ENGLISH


@dataclass(frozen=True)
class _PrivateNarrative(Narrative):
    """A model's text about one person's money is never cached."""

    @property
    def is_private(self) -> bool:
        return True


def case_tell(case: Case, *, type: str, may_use_model: bool = True) -> Told:
    """Call it in a trace."""
    trace, made_at = trace_active(), timezone.now()
    assert trace
    kind = Narrative if trace.keeps_payloads else _PrivateNarrative
    answer = narrative_answer(
        kind(
            case.prompt,
            case.facts,
            case.write,
            bar=case.bar,
            is_empty=not may_use_model,
            appendix=case.append,
        )
    )
    event_record(
        "fractional.summarised",
        outputs={"text": answer.text, "scores": {type: case.score}},
        details={"asset": case.asset.slug, "summary_type": type},
    )
    return Told(case.asset.slug, type, answer, {type: case.score}, made_at, trace.id)


@translation.override(ENGLISH)
def fit_tell(*, asset: Asset, investor: Investor, may_use_model: bool) -> Told:
    """Made afresh each time. The log signs each step, but keeps none of their content."""
    outer = trace_active()
    with nullcontext(outer) if outer else trace_open(actor="buyer") as trace:
        trace.keeps_payloads = False
        risk = Risk(asset)
        case = Fit(asset, investor, None if risk.score.value is None else risk.score_fact)
        has_facts = bool(case.shares or case.wants)
        return case_tell(case, type="portfolio_fit", may_use_model=may_use_model and has_facts)
