"""Keep the measures of each generation, and flag every one that failed."""

from collections.abc import Sequence
from uuid import UUID, uuid4

from django.db import transaction

from audit.log import trace_active
from compliance.door import Visit
from compliance.models import Flag, Generation
from compliance.publishing import Rejection
from compliance.verifier import Check
from proppie.monitoring.measures import GENERATION_SECONDS


@transaction.atomic
def generation_record(
    *,
    task: str,
    writer: str,
    outcome: Generation.Outcome,
    latency_ms: int,
    visit: Visit | None = None,
    passed: int = 0,
    rejections: Sequence[Rejection] = (),
    failure: str = "",
) -> Generation:
    """`failure` says what broke other than a check. It must hold nothing that a user wrote."""
    GENERATION_SECONDS.observe(latency_ms / 1000, task)
    trace = trace_active()
    checks = [{violation.check for violation in each.violations} for each in rejections]
    generation = Generation.objects.create(
        trace_id=trace.id if trace else uuid4(),
        task=task,
        writer=writer[:120],
        prompt=visit.prompt if visit else None,
        outcome=outcome,
        sentences=passed + len(rejections),
        rejected=len(rejections),
        miscited=sum(Check.CITATION in failed for failed in checks),
        tokens=visit.tokens if visit else 0,
        rupees=visit.rupees if visit else 0,
        latency_ms=latency_ms,
    )
    if causes := [
        *sorted({str(check) for failed in checks for check in failed}),
        *filter(None, [failure]),
    ]:
        Flag.objects.create(generation=generation, cause=", ".join(causes)[:120])
    return generation


def generation_rate(*, trace_id: UUID, was_helpful: bool | None) -> None:
    Generation.objects.filter(trace_id=trace_id).update(was_helpful=was_helpful)
