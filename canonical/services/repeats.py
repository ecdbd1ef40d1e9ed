"""Let a deed or listing that several files hold count once, on any day that is asked about."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator
from datetime import date
from typing import Any, NamedTuple
from uuid import UUID

from django.db.models import F, Q, QuerySet, Value

from canonical.market.slices import MarketModel
from canonical.models.market import LeftOut, Listing, Transaction

# Ties are broken by what the rows hold, so that the order of imports never matters.
_BY_CONTENT = ("source__name", "record__file__sha256", "record__line", "pk")
_BEST_FIRST: dict[MarketModel, tuple[Any, ...]] = {
    # The fuller copy of a deed counts, and the latest of a listing.
    Transaction: (
        *("flaw", "segment_flaw", F("rate").asc(nulls_last=True)),
        *("-document_key", "-project_name", *_BY_CONTENT),
    ),
    Listing: ("-day", *_BY_CONTENT),
}


class _Copy(NamedTuple):
    pk: int
    terms: UUID | None
    document: str
    is_demo: bool
    known_from: date
    repeat_from: date | None


def repeats_mark(*, model: MarketModel, ids: Collection[int]) -> None:
    """Settle these rows and their copies. No other row is read."""
    near = _read(_sharing_keys(model, _read(model.objects.filter(id__any=ids))))
    copies = Counter[object](key for row in near for key in (row.terms, row.document) if key)
    unsettled = [
        row for row in near if row.repeat_from or max(copies[row.terms], copies[row.document]) > 1
    ]
    unsettled_ids, changed = {row.pk for row in unsettled}, defaultdict(list)
    best_first = _read(_sharing_keys(model, unsettled).order_by(*_BEST_FIRST[model]))
    for row, since in _repeat_dates(best_first):
        if row.pk in unsettled_ids and since != row.repeat_from:
            changed[since].append(row.pk)
    for since, pks in changed.items():
        left_out = LeftOut.REPEAT if since else F("flaw")
        model.objects.filter(id__any=pks).update(repeat_from=since, left_out=left_out)


def _repeat_dates(best_first: Iterable[_Copy]) -> Iterator[tuple[_Copy, date | None]]:
    """A row is a repeat from the first day on which both it and a better copy were known."""
    earliest: dict[tuple[object, ...], date] = {}
    for row in best_first:
        numbered, unnumbered = ("numbered", row.terms), ("unnumbered", row.terms)
        if row.document:
            # Equal terms under two different numbers are two sales, such as twin flats.
            document = ("document", row.document, row.is_demo)
            own, rivals = [document, numbered], [document, unnumbered]
        else:
            own, rivals = [unnumbered], [numbered, unnumbered]
        better = [earliest[key] for key in rivals if key in earliest]
        yield row, max(row.known_from, min(better)) if better else None
        for key in own:
            if key[1]:
                earliest[key] = min(row.known_from, earliest.get(key, date.max))


def _sharing_keys(model: MarketModel, rows: list[_Copy]) -> QuerySet[Any]:
    """The keys are passed in: as a subquery on stale statistics, they can be read once a row."""
    if not rows:
        return model.objects.none()
    where = Q(fingerprint__any={row.terms for row in rows if row.terms})
    if documents := {row.document for row in rows if row.document}:
        where |= Q(document_key__any=documents)
    return model.objects.filter(where)


def _read(rows: QuerySet[Any]) -> list[_Copy]:
    document = F("document_key") if rows.model is Transaction else Value("")
    columns = ("pk", "fingerprint", document, "is_demo", "known_from", "repeat_from")
    return [_Copy(*row) for row in rows.values_list(*columns)]
