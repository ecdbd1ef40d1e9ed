"""The registered sales most like one sale, or like a flat that someone describes."""

from collections.abc import Collection
from datetime import date
from typing import Any, NamedTuple

from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from canonical.comparing import likeness
from canonical.comparing.neighbours import comparable_add
from canonical.comparing.shapes import CompareResult
from canonical.models import Place, Transaction
from canonical.search.scope import area_required
from canonical.search.shapes import Filters
from canonical.selectors.deeds import deed_facts, deed_subject, deeds_by_id
from canonical.selectors.market import rows_nearest
from canonical.selectors.places import distance_km, places_nearby
from proppie.jsonlines import BadInputError

# Of a busy area's sales, only those nearest in time are considered: so many from the whole of it,
# and so many from the flat's own place and project, which neighbours must not crowd out.
MOST_FROM_AREA = 600
MOST_FROM_OWN = 200
_COLUMNS = "carpet_sqft consideration day place project locality pk".split()


class Flat(NamedTuple):
    carpet_sqft: float | None
    price: float | None
    day: date | None
    place_id: int | None = None
    project_id: int | None = None
    locality: str = ""
    # 0 for a flat that is only described.
    pk: int = 0


def deed_get(key: str) -> Transaction:
    number = key.partition(":")[2].strip()
    is_id = number.isascii() and number.isdigit() and len(number) < 18
    if not (is_id and (deed := deeds_by_id([int(number)]).get(int(number)))):
        raise BadInputError(f"No transaction has the id {key!r}.")
    if deed.deed != Transaction.Deed.SALE:
        raise BadInputError(f"Only sales are compared, and {key} is not one.")
    return deed


def similar_to_deed(deed: Transaction, *, k: int, filters: Filters, result: CompareResult) -> None:
    result.subject = deed_subject(deed)
    result.facts += deed_facts(deed)
    if deed.left_out:
        result.notes.append(_("This deed is left out of medians: %s.") % deed.left_out)
    own = _flat(Transaction.objects.values_list(*_COLUMNS).get(pk=deed.pk))
    place_ids = [deed.place_id] if deed.place_id else []
    similar_deeds(own, place_ids, k=k, filters=filters, is_demo=deed.is_demo, result=result)


def similar_deeds(
    own: Flat,
    place_ids: Collection[int],
    *,
    k: int,
    filters: Filters,
    is_demo: bool,
    result: CompareResult,
) -> None:
    """Look in the flat's places and those near them, unless the filters name somewhere else."""
    places = Place.objects.select_related("entity").filter(entity__is_demo=is_demo).in_bulk()
    near = dict.fromkeys(place_ids, 0.9)
    centre = places.get(next(iter(place_ids))) if len(place_ids) == 1 else None
    where = Q(place__in=list(near))
    if centre:
        where |= Q(place__in=[each.place.pk for each in places_nearby(centre)])
        by_km = {pk: likeness.by_distance(distance_km(centre, to)) for pk, to in places.items()}
        near = by_km | near
    elif own.locality and not place_ids:
        where = Q(locality=own.locality)
    if named := filters.micromarket or filters.pincode or filters.district:
        where = Q(place__in=area_required(named).place_ids())
    sales = Transaction.objects.filter(deed=Transaction.Deed.SALE, left_out="", is_demo=is_demo)
    sales = sales.filter(filters.on_deeds(), where).exclude(pk=own.pk)
    others = _candidates(sales, own, centre, day=own.day or filters.date_to or timezone.localdate())

    def location(other: Flat) -> float:
        if own.project_id and own.project_id == other.project_id:
            return 1
        if other.place_id in near:
            return near[other.place_id]
        return 0.9 if own.locality and own.locality == other.locality else 0

    rows = [
        {
            "location": location(other),
            "size": likeness.by_ratio(own.carpet_sqft, other.carpet_sqft, unlike_at=2),
            "price": likeness.by_ratio(own.price, other.price, unlike_at=2),
            "date": likeness.by_years(own.day, other.day),
        }
        for other in others
    ]
    nearest = likeness.nearest(rows, likeness.DEED_WEIGHTS, k)
    deeds = deeds_by_id([others[each.position].pk for each in nearest])
    result.candidates = len(others)
    for ranked in nearest:
        other = others[ranked.position]
        subject = deed_subject(deeds[other.pk])
        comparable_add(
            result,
            subject,
            ranked,
            rows[ranked.position],
            shown=(_shown(own), _shown(other)),
            weights=likeness.DEED_WEIGHTS,
            facts=deed_facts(deeds[other.pk]),
        )
    if not others:
        result.notes.append(_("No registered sale to compare with has been imported here."))


def _candidates(
    sales: QuerySet[Transaction], own: Flat, centre: Place | None, *, day: date
) -> list[Flat]:
    rows = sales.values_list(*_COLUMNS)
    found = rows_nearest(rows, day=day, count=MOST_FROM_AREA)
    if len(found) == MOST_FROM_AREA:
        for column, pk in (("place", centre and centre.pk), ("project", own.project_id)):
            if pk:
                found += rows_nearest(rows.filter(**{column: pk}), day=day, count=MOST_FROM_OWN)
    return [_flat(row) for row in dict.fromkeys(found)]


def _flat(row: tuple[Any, ...]) -> Flat:
    area, price, *rest = row
    return Flat(area, price and float(price), *rest)


def _shown(flat: Flat) -> dict[str, Any]:
    return {
        "location": flat.locality or None,
        "size": flat.carpet_sqft and round(flat.carpet_sqft),
        "price": flat.price and round(flat.price),
        "date": flat.day,
    }
