from functools import cached_property
from uuid import uuid4

from django.db import models
from django.urls import reverse

from proppie.answers import Answer


class Conversation(models.Model):
    id = models.UUIDField(primary_key=True, default=uuid4, editable=False)
    owner = models.UUIDField(help_text="A visitor's key from their session. Nobody else may look.")
    memory = models.JSONField(default=dict, help_text="What is being discussed: broker.memory.")
    created_at = models.DateTimeField(auto_now_add=True)
    updated_at = models.DateTimeField(auto_now=True)

    class Meta:
        indexes = [models.Index(fields=["owner", "-updated_at"], name="conversation_by_owner")]

    def __str__(self) -> str:
        return f"Conversation {self.pk}"


class Turn(models.Model):
    class Status(models.TextChoices):
        RUNNING = "running"
        ANSWERED = "answered"
        FAILED = "failed"

    conversation = models.ForeignKey(Conversation, models.CASCADE, related_name="turns")
    number = models.PositiveIntegerField()
    key = models.UUIDField(help_text="Chosen by the sender, so a resent question is answered once.")
    question = models.TextField(help_text="Redacted before it is stored.")
    status = models.CharField(max_length=10, choices=Status, default=Status.RUNNING)
    answer_json = models.JSONField(null=True, blank=True)
    trace_id = models.UUIDField(null=True, blank=True, db_index=True)
    process = models.BigIntegerField(null=True, blank=True, help_text="Who answers: proppie.holds.")
    asked_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(fields=["conversation", "number"], name="turn_number_once"),
            models.UniqueConstraint(fields=["conversation", "key"], name="turn_key_once"),
            models.CheckConstraint(
                name="turn_answered_has_trace",
                condition=~models.Q(status="answered")
                | models.Q(trace_id__isnull=False, answer_json__isnull=False),
            ),
        ]

    def __str__(self) -> str:
        return f"Turn {self.number} of {self.conversation_id}"

    def source_url(self, path: str) -> str:
        return reverse("broker:source", args=[self.conversation_id, self.number, path])

    @cached_property
    def answer(self) -> Answer | None:
        return Answer.model_validate(self.answer_json) if self.answer_json else None
