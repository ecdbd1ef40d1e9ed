"""Work through one contact's inbox and outbox, under a hold that keeps other workers off."""

import logging
from datetime import datetime

from django.db import transaction
from django.db.models import F
from django.utils import timezone, translation
from django.utils.translation import gettext as _

from broker.models.whatsapp import Contact, Inbound, Outbound
from broker.whatsapp.exchange import Exchange, HeldError
from broker.whatsapp.inbox import message_of
from broker.whatsapp.outbox import outbox_send_next, replies_queue
from broker.whatsapp.payloads import texts
from broker.whatsapp.replies import reply_to
from proppie.holds import held
from proppie.outages import OUTAGES
from proppie.work import MOST_ATTEMPTS

logger = logging.getLogger(__name__)


def contacts_waiting() -> set[int]:
    unanswered = Inbound.objects.filter(awaits="").values_list("contact", flat=True)
    return {*unanswered, *Outbound.objects.values_list("contact", flat=True)}


def contact_serve(*, contact_id: int) -> datetime | None:
    """Do all that is due. Returns when to come back, if this call left a reply to be retried."""
    has_worked = False
    # Work is looked for after each release, so a task that found the hold taken may just leave.
    while (due_at := _next_due(contact_id)) and due_at <= timezone.now():
        with held(f"contact:{contact_id}") as is_ours:
            if not (is_ours and (contact := Contact.objects.filter(pk=contact_id).first())):
                return None
            _step(contact)
        has_worked = True
    if has_worked:
        _blank_forget(contact_id)
    return due_at if has_worked else None


def _next_due(contact_id: int) -> datetime | None:
    if Inbound.objects.filter(contact=contact_id, awaits="").exists():
        return timezone.now()
    return Outbound.objects.filter(contact=contact_id).values_list("due_at", flat=True).first()


def _step(contact: Contact) -> None:
    if outbox_send_next(contact=contact):
        return
    if inbound := contact.inbox.filter(awaits="").first():
        _inbound_answer(contact, inbound)


def _inbound_answer(contact: Contact, inbound: Inbound) -> None:
    row = Inbound.objects.filter(pk=inbound.pk)
    row.update(attempts=F("attempts") + 1)
    exchange = Exchange(contact, inbound, message_of(inbound))
    awaits = ""
    with translation.override(contact.language):
        try:
            if inbound.attempts >= MOST_ATTEMPTS:
                raise RuntimeError("It has stopped a worker each time.")
            reply_to(exchange)
        except HeldError as waiting:
            awaits = waiting.purpose
        except OUTAGES:
            raise
        except Exception:
            logger.exception("Could not answer WhatsApp message %s", inbound.key)
            if not contact.is_stopped:
                exchange.replies += texts(_("Something went wrong. Please send that again."))
    with transaction.atomic():
        # A worker that lost its hold finds the message gone, and must not reply again.
        if row.update(awaits=awaits, attempts=0) if awaits else row.delete()[0]:
            contact.save(update_fields=["conversation", "language", "notified_at", "is_stopped"])
            replies_queue(contact=contact, to=exchange.message, payloads=exchange.replies)


@transaction.atomic
def _blank_forget(contact_id: int) -> None:
    """After an erasure, a contact remains only until the confirmation has gone."""
    blank = Contact.objects.filter(notified_at=None, is_stopped=False, conversation=None)
    contact = blank.select_for_update().filter(pk=contact_id).first()
    if contact and not (contact.inbox.exists() or contact.outbox.exists()):
        contact.delete()
