from datetime import timedelta

from celery import shared_task

from analytix.narratives.delay.peers import peers_prepare
from analytix.narratives.services import narrations_purge


@shared_task
def narrations_sweep() -> None:
    narrations_purge()


@shared_task
def peers_catch_up() -> None:
    peers_prepare()


SCHEDULE = [(narrations_sweep, timedelta(days=1)), (peers_catch_up, timedelta(minutes=15))]
