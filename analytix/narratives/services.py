"""Tell a narrative under one trace, and keep it so that its sources open as they were cited."""

from collections.abc import Callable, Mapping
from contextlib import nullcontext
from typing import Any

from django.utils import timezone, translation

from analytix.models import KeptNarration
from analytix.narratives.counterfactual.writing import counterfactual_narrative
from analytix.narratives.delay.writing import delay_narrative
from analytix.narratives.selectors import KEPT_FOR, narration_of
from analytix.narratives.shapes import (
    CounterfactualFigures,
    CounterfactualQuery,
    DelayFigures,
    DelayQuery,
    Kind,
    Narration,
    Query,
)
from analytix.tools.narratives import counterfactual, delay_forensics
from audit.log import step_logged, trace_active, trace_open
from audit.toolbox import Tool
from documents.narratives import Narrative, narrative_answer
from proppie.languages import ENGLISH

# For each kind: its title, the tool that works it out, and how that is told.
KINDS: dict[Kind, tuple[str, Tool[Any, Any], Callable[[Any], Narrative]]] = {
    "delay": ("Delay forensics", delay_forensics, delay_narrative),
    "counterfactual": ("Counterfactual", counterfactual, counterfactual_narrative),
}


def delay_narrate(
    *, query: DelayQuery | Mapping[str, Any], actor: str, audience: str = ""
) -> Narration[DelayFigures]:
    return narrate(kind="delay", query=query, actor=actor, audience=audience)


def counterfactual_narrate(
    *, query: CounterfactualQuery | Mapping[str, Any], actor: str, audience: str = ""
) -> Narration[CounterfactualFigures]:
    return narrate(kind="counterfactual", query=query, actor=actor, audience=audience)


def narrate(
    *, kind: Kind, query: Query | Mapping[str, Any], actor: str, audience: str = ""
) -> Narration[Any]:
    """Raises `BadInputError`. With an `audience`, nobody else can reopen it."""
    title, tool, telling = KINDS[kind]
    given = query.model_dump(mode="json") if isinstance(query, Query) else dict(query)
    active = trace_active()
    with (
        translation.override(ENGLISH),
        nullcontext(active) if active else trace_open(actor=actor) as trace,
        step_logged("analytix.narrated", inputs=given, kind=kind) as step,
    ):
        found = tool(given)
        answer = narrative_answer(telling(found)).model_copy(update={"tools": (tool.name,)})
        step.outputs = {"text": answer.text}
    kept = KeptNarration.objects.create(
        kind=kind,
        title=f"{title}: {found.subject.name}",
        audience=audience,
        query=tool.input_type.model_validate(given).model_dump(mode="json", exclude_defaults=True),
        figures=found.figures.model_dump(mode="json"),
        answer=answer.model_dump(mode="json"),
        trace_id=trace.id,
    )
    return narration_of(kept)


def narrations_purge() -> None:
    KeptNarration.objects.filter(made_at__lt=timezone.now() - KEPT_FOR).delete()
