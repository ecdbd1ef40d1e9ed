import logging
from datetime import timedelta
from uuid import UUID

from celery import shared_task
from kombu.exceptions import OperationalError

from analytix.services.jobs import job_run, jobs_reclaim

logger = logging.getLogger(__name__)


@shared_task
def job_work(job_id: str) -> None:
    job_run(job_id=UUID(job_id))


@shared_task
def jobs_sweep() -> None:
    for job_id in jobs_reclaim():
        job_send(job_id)


def job_send(job_id: UUID) -> None:
    try:
        job_work.delay(str(job_id))
    except OperationalError as error:
        logger.warning("The queue is down, so job %s waits for the sweep: %s", job_id, error)


SCHEDULE = [(jobs_sweep, timedelta(seconds=30))]
