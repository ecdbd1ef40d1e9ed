"""The queue only wakes a worker. The work is in the database, where a sweep finds any missed."""

from collections.abc import Collection
from datetime import timedelta

from celery import shared_task
from django.conf import settings

from broker.whatsapp.inbox import leftovers_purge
from broker.whatsapp.serving import contact_serve, contacts_waiting
from proppie.work import SweptTask, task_resend, task_send


@shared_task(base=SweptTask)
def whatsapp_serve(contact_id: int) -> None:
    if due_at := contact_serve(contact_id=contact_id):
        whatsapp_serve.apply_async([contact_id], eta=due_at)


@shared_task
def whatsapp_sweep() -> None:
    for contact_id in contacts_waiting():
        task_resend(whatsapp_serve, contact_id)
    leftovers_purge()


def contacts_wake(contact_ids: Collection[int]) -> None:
    """Meta is waiting for us, so one failure leaves the rest to the sweep."""
    for contact_id in contact_ids:
        if not task_send(whatsapp_serve, contact_id):
            return


SCHEDULE = [(whatsapp_sweep, timedelta(seconds=15))] if settings.WHATSAPP_IS_ON else []
