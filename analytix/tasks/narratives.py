from datetime import timedelta

from celery import shared_task

from analytix.narratives.services import narrations_purge


@shared_task
def narrations_sweep() -> None:
    narrations_purge()


SCHEDULE = [(narrations_sweep, timedelta(days=1))]
