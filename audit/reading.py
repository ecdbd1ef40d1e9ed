"""Staff read the log through here, so that reading a buyer's words is itself on the record."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any
from uuid import UUID

from django.db import connection

from audit.integrity import seal_holds, trace_entries
from audit.log import event_record
from audit.models import Entry, Seal

MAY_READ_PAYLOADS = "audit.view_payload"
# Seals are a minute apart, and no trace stays open for an hour.
MOST_SEALS_A_TRACE = 60


@dataclass(frozen=True)
class Logged:
    """An entry, with its payload if that is still there and the reader may see it."""

    entry: Entry
    inputs: Any = None
    outputs: Any = None
    is_erased: bool = False

    @property
    def started(self) -> datetime:
        return self.entry.at - timedelta(microseconds=self.entry.latency_us)

    @property
    def result(self) -> Any:
        """Its outputs or, if it raised, as much of them as it had."""
        return (self.outputs or {}).get("partial") if self.error else self.outputs

    @property
    def error(self) -> str:
        kind = self.entry.details.get("error", "")
        return (kind and isinstance(self.outputs, dict) and self.outputs.get("error")) or kind


def trace_read(*, trace_id: UUID, reader: Any, purpose: str) -> list[Logged]:
    """In the order that the steps began. `reader` is a user."""
    entries = list(trace_entries(trace_id))
    may_read = reader.has_perm(MAY_READ_PAYLOADS)
    if may_read and any(hasattr(entry, "payload") for entry in entries):
        details: dict[str, Any] = {"trace": str(trace_id), "purpose": purpose}
        event_record("audit.payloads.viewed", actor=reader.actor, details=details)
    return sorted((_logged(entry, may_read) for entry in entries), key=lambda step: step.started)


def seals_over(entries: Sequence[Entry]) -> tuple[list[tuple[Seal, bool]], int]:
    """Each seal that covers these entries, with whether it holds; and how many have none yet."""
    unsealed = {entry.pk for entry in entries}
    previous = Seal.objects.filter(last_entry_id__lt=min(unsealed)).order_by("pk").last()
    later = Seal.objects.filter(pk__gt=previous.pk if previous else 0).order_by("pk")
    checked = []
    for seal in later[:MOST_SEALS_A_TRACE]:
        if covered := {pk for pk in unsealed if pk <= seal.last_entry_id} - set(seal.open_ids):
            checked.append((seal, seal_holds(seal, previous=previous)))
            unsealed -= covered
        previous = seal
    return checked, len(unsealed)


def actions_logged() -> list[str]:
    """Hop along the index from one action to the next, where DISTINCT would read every row."""
    with connection.cursor() as cursor:
        cursor.execute(
            """
            WITH RECURSIVE hops(action) AS (
                SELECT min(action) FROM audit_entry
                UNION ALL
                SELECT (SELECT min(action) FROM audit_entry WHERE action > hops.action)
                FROM hops WHERE action IS NOT NULL
            )
            SELECT action FROM hops WHERE action IS NOT NULL
            """
        )
        return [action for (action,) in cursor]


def _logged(entry: Entry, may_read: bool) -> Logged:
    if not hasattr(entry, "payload"):
        return Logged(entry, is_erased=True)
    content = entry.payload.content if may_read else {}
    return Logged(entry, content.get("inputs"), content.get("outputs"))
