"""Find any entry, payload or seal that has been changed or removed."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from operator import attrgetter
from uuid import UUID

from django.db.models import QuerySet

from audit.digests import entry_digest, payload_hash, seal_digest
from audit.models import Entry, Seal
from audit.seals import entries_after


def trace_entries(trace_id: UUID) -> QuerySet[Entry]:
    return Entry.objects.filter(trace_id=trace_id).select_related("payload").order_by("position")


def trace_problems(trace_id: UUID) -> list[str]:
    return list(_chain_problems(trace_entries(trace_id)))


def log_problems() -> Iterator[str]:
    entries = Entry.objects.select_related("payload").order_by("trace_id", "position")
    for _, chain in groupby(entries.iterator(chunk_size=500), attrgetter("trace_id")):
        yield from _chain_problems(chain)
    yield from _seal_problems()


def seal_holds(seal: Seal, *, previous: Seal | None) -> bool:
    covered = entries_after(previous).filter(pk__lte=seal.last_entry_id)
    digests = covered.exclude(pk__in=seal.open_ids).values_list("digest", flat=True)
    before = previous.digest if previous else ""
    return seal.digest == seal_digest(seal, previous=before, entry_digests=digests)


def _chain_problems(chain: Iterable[Entry]) -> Iterator[str]:
    previous, expected = "", 0
    for entry in chain:
        where = f"Trace {entry.trace_id}, step {entry.position}"
        if entry.position != expected:
            yield f"{where}: the step before it is missing."
        elif entry.digest != entry_digest(entry, previous=previous):
            yield f"{where}: the entry was changed."
        payload = getattr(entry, "payload", None)
        if payload and payload_hash(salt=payload.salt, body=payload.body) != entry.payload_hash:
            yield f"{where}: the payload was changed."
        previous, expected = entry.digest, entry.position + 1


def _seal_problems() -> Iterator[str]:
    previous = None
    for seal in Seal.objects.order_by("pk").iterator():
        if not seal_holds(seal, previous=previous):
            yield f"Seal {seal.pk}: entries that it covers were added, changed or removed."
        previous = seal
