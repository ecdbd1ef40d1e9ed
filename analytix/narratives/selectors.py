from datetime import timedelta
from typing import Any
from uuid import UUID

from django.utils import timezone, translation

from analytix.models import KeptNarration
from analytix.narratives.shapes import CounterfactualFigures, DelayFigures, Narration
from proppie.answers import Answer

KEPT_FOR = timedelta(days=90)


def narration_get(*, id: UUID, audience: str = "") -> Narration[Any] | None:
    """As it was told, whatever has been imported since."""
    kept = KeptNarration.objects.filter(
        pk=id, audience__in={"", audience}, made_at__gte=timezone.now() - KEPT_FOR
    ).first()
    return narration_of(kept) if kept else None


def narration_of(kept: KeptNarration) -> Narration[Any]:
    answer = Answer.model_validate(kept.answer)
    with translation.override(answer.language):
        citations = [{"ref": ref, **each.summary()} for ref, each in answer.citations.items()]
    shape = Narration[DelayFigures] if kept.kind == "delay" else Narration[CounterfactualFigures]
    columns = ("id", "kind", "title", "query", "figures", "trace_id", "made_at")
    return shape.model_validate(
        {
            **{column: getattr(kept, column) for column in columns},
            "text": answer.text,
            "citations": citations,
            "is_demo": any(each["demo"] for each in citations),
            "answer": answer,
        }
    )
