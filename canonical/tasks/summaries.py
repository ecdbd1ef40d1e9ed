from celery import shared_task
from celery.schedules import crontab

from canonical.importers.deeds import Deeds, Extract
from canonical.importers.listings import Listings
from canonical.importing import Change
from canonical.services.market import market_refresh
from canonical.services.summaries import answers_prepare
from proppie.work import task_send


@shared_task
def market_catch_up() -> None:
    market_refresh()
    answers_prepare()


def store_changed(change: Change) -> None:
    if change.kinds & {Deeds.kind, Extract.kind, Listings.kind}:
        task_send(market_catch_up)


# On the hour, so the windows move at midnight. Until then a figure is slower, and still exact.
SCHEDULE = [(market_catch_up, crontab(minute="0,15,30,45"))]
