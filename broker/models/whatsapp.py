"""A phone number is held, encrypted, only in messages that wait to be answered or sent."""

from datetime import timedelta
from uuid import uuid4

from django.db import models
from django.utils import timezone

from broker.models.conversations import Conversation

# Meta's window is 24 hours. The margin allows for a slow request and for clocks that differ.
SERVICE_WINDOW = timedelta(hours=24) - timedelta(minutes=2)


class Contact(models.Model):
    lookup = models.CharField(
        max_length=64, unique=True, help_text="A keyed hash of who WhatsApp says is writing."
    )
    owner = models.UUIDField(unique=True, default=uuid4)
    conversation = models.ForeignKey(Conversation, models.SET_NULL, null=True, blank=True)
    language = models.CharField(max_length=8, default="en")
    notified_at = models.DateTimeField(null=True, blank=True)
    is_stopped = models.BooleanField(default=False)
    heard_at = models.DateTimeField(default=timezone.now, help_text="Their latest message.")
    burst_began_at = models.DateTimeField(default=timezone.now)
    burst_size = models.PositiveIntegerField(default=0)

    def __str__(self) -> str:
        return f"Contact {self.pk}"

    @property
    def may_be_written_to(self) -> bool:
        return timezone.now() < self.heard_at + SERVICE_WINDOW


class Receipt(models.Model):
    """That a message arrived. It names nobody, so it can outlast an erasure."""

    key = models.UUIDField(
        primary_key=True, help_text="A keyed hash of Meta's id, which encodes the phone number."
    )
    received_at = models.DateTimeField(auto_now_add=True, db_index=True)

    def __str__(self) -> str:
        return f"Receipt {self.pk}"


class Inbound(models.Model):
    """Deleted in the transaction that queues its reply."""

    contact = models.ForeignKey(Contact, models.CASCADE, related_name="inbox")
    key = models.UUIDField(unique=True)
    sent_at = models.DateTimeField()
    sealed = models.BinaryField()
    awaits = models.CharField(
        max_length=32, blank=True, help_text="The consent that it is held for, if any."
    )
    attempts = models.PositiveSmallIntegerField(default=0)

    class Meta:
        ordering = ["sent_at", "pk"]

    def __str__(self) -> str:
        return f"Inbound {self.pk}"


class Outbound(models.Model):
    """Deleted once Meta has taken it."""

    contact = models.ForeignKey(Contact, models.CASCADE, related_name="outbox")
    key = models.UUIDField(
        unique=True, default=uuid4, help_text="Meta repeats it in status callbacks."
    )
    sealed = models.BinaryField()
    due_at = models.DateTimeField(default=timezone.now)
    attempts = models.PositiveSmallIntegerField(default=0)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"Outbound {self.pk}"
