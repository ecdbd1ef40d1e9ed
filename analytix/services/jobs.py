"""Long simulations. A job may be delivered twice, or never, and still finishes once."""

from datetime import timedelta
from uuid import UUID

from django.db import transaction
from django.db.models import F, QuerySet
from django.utils import timezone, translation

from analytix.models import Job, Key, Organisation
from audit.log import event_record, step_logged
from canonical.simulation.results import result_of, result_unrun
from canonical.simulation.shapes import Plan, SimulateResult
from proppie.work import MOST_ATTEMPTS

MOST_UNFINISHED = 10
RESENT_AFTER = timedelta(seconds=15)
KEPT_FOR = timedelta(days=30)

UNFINISHED = (Job.Status.QUEUED, Job.Status.RUNNING)


class TooManyJobsError(Exception):
    pass


@transaction.atomic
def job_create(*, key: Key, plan: Plan) -> Job:
    organisation = Organisation.objects.select_for_update(no_key=True).get(pk=key.organisation_id)
    if organisation.jobs.filter(status__in=UNFINISHED).count() >= MOST_UNFINISHED:
        raise TooManyJobsError(f"{MOST_UNFINISHED} jobs are unfinished. Wait for one of them.")
    job = organisation.jobs.create(key=key, plan=plan.model_dump_json(), touched_at=timezone.now())
    details = {"job": str(job.pk)}
    event_record("analytix.job.queued", actor=key.actor, inputs=plan, details={**details})
    return job


def job_run(*, job_id: UUID) -> None:
    """A lock on the row keeps a second worker off, and ends if this one dies."""
    with transaction.atomic():
        if not (job := _unheld().filter(pk=job_id).first()):
            return
        if job.attempts >= MOST_ATTEMPTS:
            _move(job, Job.Status.FAILED)
            event_record("analytix.job.failed", ok=False, details={"job": str(job_id)})
            return
        _move(job, Job.Status.RUNNING, attempts=F("attempts") + 1)
    with transaction.atomic():
        if job := _unheld().filter(pk=job_id).first():
            with (
                step_logged("analytix.job.run", job=str(job_id)) as step,
                translation.override("en"),
            ):
                step.outputs = result = result_of(Plan.model_validate_json(job.plan))
            _move(job, Job.Status.DONE, result=result.model_dump_json())


def job_outcome(*, job: Job) -> SimulateResult:
    if job.result:
        return SimulateResult.model_validate_json(job.result)
    unrun = result_unrun(Plan.model_validate_json(job.plan))
    if job.status == Job.Status.FAILED:
        unrun.notes.insert(0, f"The run failed {MOST_ATTEMPTS} times. Try fewer paths.")
    return unrun


@transaction.atomic
def jobs_reclaim() -> list[UUID]:
    """Delete old jobs, and give those to send again: their message or worker may be lost."""
    now = timezone.now()
    Job.objects.filter(created_at__lt=now - KEPT_FOR).delete()
    stalled = list(_unheld().filter(touched_at__lt=now - RESENT_AFTER).values_list("pk", flat=True))
    Job.objects.filter(pk__in=stalled).update(status=Job.Status.QUEUED, touched_at=now)
    return stalled


def _unheld() -> QuerySet[Job]:
    return Job.objects.select_for_update(skip_locked=True).filter(status__in=UNFINISHED)


def _move(job: Job, status: Job.Status, **changes: object) -> None:
    Job.objects.filter(pk=job.pk).update(status=status, touched_at=timezone.now(), **changes)
