import json
from typing import Any

import pgtrigger
from django.contrib.postgres.fields import ArrayField
from django.db import models


def append_only() -> list[pgtrigger.Trigger]:
    return [
        pgtrigger.Protect(name="append_only", operation=pgtrigger.Update | pgtrigger.Delete),
        pgtrigger.Trigger(
            name="no_truncate",
            operation=pgtrigger.Truncate,
            when=pgtrigger.Before,
            level=pgtrigger.Statement,
            func="RAISE EXCEPTION 'pgtrigger: Cannot truncate %', TG_TABLE_NAME;",
        ),
    ]


class Entry(models.Model):
    """One thing that happened. It holds nothing personal: that is in its payload."""

    trace_id = models.UUIDField()
    position = models.PositiveIntegerField(help_text="Counts from 0 within the trace.")
    at = models.DateTimeField(db_index=True)
    action = models.CharField(max_length=80)
    actor = models.CharField(max_length=80)
    ok = models.BooleanField()
    latency_us = models.PositiveBigIntegerField()
    details = models.JSONField(default=dict)
    payload_hash = models.CharField(max_length=64)
    digest = models.CharField(max_length=64, help_text="Signs this entry and the one before it.")

    class Meta:
        verbose_name_plural = "entries"
        constraints = [
            models.UniqueConstraint(fields=["trace_id", "position"], name="audit_one_chain_a_trace")
        ]
        indexes = [models.Index(fields=["action", "at"])]
        triggers = append_only()

    def __str__(self) -> str:
        return f"{self.action} in {self.trace_id}"

    @property
    def latency_ms(self) -> float:
        return self.latency_us / 1000


class Payload(models.Model):
    """An entry's messages, inputs and outputs. Erasing it takes the salt, and leaves the entry."""

    entry = models.OneToOneField(Entry, models.PROTECT, primary_key=True)
    owner = models.UUIDField(null=True, db_index=True)
    salt = models.CharField(max_length=32)
    body = models.TextField(help_text="JSON, byte for byte as it was hashed.")

    def __str__(self) -> str:
        return f"Payload of entry {self.entry_id}"

    @property
    def content(self) -> dict[str, Any]:
        """`inputs` and `outputs`, or nothing if it was garbled. The integrity check says so."""
        try:
            content = json.loads(self.body)
        except ValueError:
            return {}
        return content if isinstance(content, dict) else {}


class Seal(models.Model):
    """Signs every entry since the seal before, so that a whole trace cannot vanish unseen."""

    at = models.DateTimeField()
    last_entry_id = models.BigIntegerField()
    open_ids = ArrayField(
        models.BigIntegerField(),
        help_text="Ids below the last that no committed entry had yet. A later seal takes them.",
    )
    digest = models.CharField(max_length=64)

    class Meta:
        triggers = append_only()

    def __str__(self) -> str:
        return f"Seal through entry {self.last_entry_id}"
