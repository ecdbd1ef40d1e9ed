from datetime import timedelta

from celery import shared_task

from proppie.files.discards import discards_delete
from proppie.models import Discard


@shared_task
def discards_sweep() -> None:
    discards_delete(discards=Discard.objects.all())


SCHEDULE = [(discards_sweep, timedelta(minutes=1))]
