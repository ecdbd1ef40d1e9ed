"""Send a contact's replies in order, each once, and only inside the 24-hour window."""

import json
import logging
from collections.abc import Iterable
from datetime import timedelta
from uuid import UUID

from django.utils import timezone

from audit.log import event_record
from broker.models.whatsapp import Contact, Outbound
from broker.whatsapp.cloud import CloudError, NoReplyError, message_send
from broker.whatsapp.deliveries import Message, Status
from broker.whatsapp.payloads import Payload
from proppie.encryption import decrypt, encrypt

LONGEST_PAUSE_SECONDS = 900
# When a send's outcome is unknown, a status callback has this long to say that it went.
STATUS_WAIT = timedelta(minutes=1)

logger = logging.getLogger(__name__)


def replies_queue(*, contact: Contact, to: Message, payloads: Iterable[Payload]) -> None:
    for payload in payloads:
        contact.outbox.create(sealed=encrypt(json.dumps(to.reply_address | payload).encode()))


def outbox_send_next(*, contact: Contact) -> bool:
    """Try the first reply, if it is due. None overtakes one that is waiting to be retried."""
    outbound = contact.outbox.first()
    if outbound is None or outbound.due_at > timezone.now():
        return False
    if not contact.may_be_written_to:
        contact.outbox.all().delete()
        _loss_record("the 24-hour window has closed")
        return True
    row = Outbound.objects.filter(pk=outbound.pk)
    # Set first, as a worker that dies while sending leaves the outcome unknown too.
    untried = row.filter(attempts=outbound.attempts)
    if not untried.update(due_at=timezone.now() + STATUS_WAIT, attempts=outbound.attempts + 1):
        return True
    payload = json.loads(decrypt(bytes(outbound.sealed)))
    try:
        message_send(payload | {"biz_opaque_callback_data": str(outbound.key)})
    except CloudError as error:
        if error.can_retry:
            logger.warning("A WhatsApp message will be sent again: %s", error)
            row.update(due_at=timezone.now() + _pause_after(error, outbound.attempts))
            return True
        _loss_record(str(error))
    row.delete()
    return True


def status_note(*, status: Status) -> int | None:
    """Any status shows that Meta took the message. Returns the contact, if one was waiting."""
    if status.has_failed:
        _loss_record(f"code {', '.join(status.codes) or 'unknown'}")
    try:
        taken = Outbound.objects.filter(key=UUID(status.key))
    except ValueError:
        return None
    contact_id = taken.values_list("contact", flat=True).first()
    taken.delete()
    return contact_id


def _pause_after(error: CloudError, earlier_attempts: int) -> timedelta:
    seconds = max(4 ** min(earlier_attempts, 5), error.wait or 0)
    pause = timedelta(seconds=min(seconds, LONGEST_PAUSE_SECONDS))
    return max(pause, STATUS_WAIT) if isinstance(error, NoReplyError) else pause


def _loss_record(cause: str) -> None:
    logger.error("A WhatsApp message was not delivered: %s", cause)
    event_record("broker.whatsapp.undelivered", ok=False, details={"cause": cause})
