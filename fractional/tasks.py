from datetime import timedelta

from celery import shared_task
from celery.schedules import crontab
from django.core.cache import cache

from fractional.models import Asset
from fractional.services.summaries import CASES, assets_due, summary_make
from proppie.holds import held

# An asset whose run died, or failed, is queued again after this long.
QUEUED_SECONDS = 60


@shared_task
def summary_refresh(asset_id: int, again: bool = False) -> None:
    with held(f"summaries:{asset_id}") as is_ours:
        if is_ours:
            for summary_type in CASES:
                summary_make(asset_id=asset_id, type=summary_type, again=again)
            cache.delete(_queued_key(asset_id))


@shared_task(expires=60)
def summaries_sweep() -> None:
    for asset_id in assets_due():
        if cache.add(_queued_key(asset_id), True, QUEUED_SECONDS):
            summary_refresh.delay(asset_id)


@shared_task
def summaries_renew() -> None:
    """Leases run down and sources grow old, even when nothing is imported."""
    for asset_id in Asset.objects.shown().values_list("pk", flat=True):
        summary_refresh.delay(asset_id, again=True)


def _queued_key(asset_id: int) -> str:
    return f"fractional.queued:{asset_id}"


SCHEDULE = [
    (summaries_sweep, timedelta(seconds=15)),
    (summaries_renew, crontab(minute=0, hour=3, day_of_week="monday")),
]
