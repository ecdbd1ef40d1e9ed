from datetime import timedelta
from uuid import UUID

from celery import shared_task

from analytix.services.jobs import job_run, jobs_reclaim
from proppie.work import SweptTask, task_resend


@shared_task(base=SweptTask)
def job_work(job_id: str) -> None:
    job_run(job_id=UUID(job_id))


@shared_task
def jobs_sweep() -> None:
    for job_id in jobs_reclaim():
        task_resend(job_work, str(job_id))


SCHEDULE = [(jobs_sweep, timedelta(seconds=15))]
