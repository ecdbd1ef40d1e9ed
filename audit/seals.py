"""Seal the log in batches, away from the turns that write it."""

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from audit.digests import seal_digest
from audit.models import Entry, Seal
from proppie.database import transaction_lock

BATCH = 100_000
# Rolled-back inserts leave ids open for ever, so only the newest are remembered.
MOST_OPEN_IDS = 1_000


@transaction.atomic
def seal_add() -> Seal | None:
    transaction_lock("audit.seal")
    previous = seal_newest()
    digests = dict(entries_after(previous).values_list("pk", "digest")[:BATCH])
    if not digests:
        return None
    start = previous.last_entry_id if previous else 0
    end = max(start, *digests)
    candidates = [
        *(previous.open_ids if previous else []),
        *range(max(start, end - BATCH - MOST_OPEN_IDS) + 1, end),
    ]
    open_ids = [pk for pk in candidates if pk not in digests][-MOST_OPEN_IDS:]
    seal = Seal(at=timezone.now(), last_entry_id=end, open_ids=open_ids)
    seal.digest = seal_digest(
        seal, previous=previous.digest if previous else "", entry_digests=digests.values()
    )
    seal.save()
    return seal


def seal_newest() -> Seal | None:
    return Seal.objects.order_by("pk").last()


def entries_after(seal: Seal | None) -> QuerySet[Entry]:
    entries = Entry.objects.order_by("pk")
    if seal is None:
        return entries
    return entries.filter(Q(pk__gt=seal.last_entry_id) | Q(pk__in=seal.open_ids))
