from datetime import timedelta

from celery import shared_task

from canonical.services.uploads import upload_run, uploads_unfinished
from proppie.work import SweptTask, task_resend


@shared_task(base=SweptTask)
def upload_import(upload_id: int) -> None:
    upload_run(upload_id=upload_id)


@shared_task(expires=60)
def uploads_sweep() -> None:
    for upload_id in uploads_unfinished().order_by("pk").values_list("pk", flat=True):
        task_resend(upload_import, upload_id)


SCHEDULE = [(uploads_sweep, timedelta(seconds=15))]
