from datetime import timedelta

from celery import shared_task

from analytix.services.hearings import hearings_current
from analytix.services.leagues import leagues_prepare
from analytix.services.register import register_refresh


@shared_task
def register_catch_up() -> None:
    leagues_prepare(register=register_refresh())
    hearings_current()


SCHEDULE = [(register_catch_up, timedelta(seconds=30))]
