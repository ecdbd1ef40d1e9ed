from datetime import timedelta
from uuid import UUID

from celery import shared_task

from documents.services.papers import paper_read, papers_give_up, papers_pending
from proppie.work import SweptTask, task_resend


@shared_task(base=SweptTask)
def paper_reading(paper_id: str) -> None:
    paper_read(paper_id=UUID(paper_id))


@shared_task(expires=60)
def papers_sweep() -> None:
    papers_give_up()
    for paper_id in papers_pending().order_by("uploaded_at").values_list("pk", flat=True):
        task_resend(paper_reading, str(paper_id))


SCHEDULE = [(papers_sweep, timedelta(seconds=15))]
