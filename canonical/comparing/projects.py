"""The projects most like one project."""

from collections import defaultdict
from collections.abc import Callable
from typing import Any

import numpy as np
from django.utils.translation import gettext as _
from numpy.typing import NDArray

from canonical.comparing import likeness
from canonical.comparing.features import Features, Positions, Rates, Table, features_table
from canonical.comparing.neighbours import comparable_add
from canonical.comparing.profiles import profiles_of
from canonical.comparing.shapes import CompareResult
from canonical.models import Entity, Place, Project
from canonical.scoring.inputs import BANDS, band_of
from canonical.search.scope import project_query
from canonical.search.shapes import Filters, SearchResult
from canonical.selectors.places import distance_km, micromarkets_held

TIERS = list(BANDS)

Measure = Callable[[Any], float | None]


def similar_projects(project: Project, *, k: int, filters: Filters, result: CompareResult) -> None:
    table = features_table()
    [position] = table.positions([project.pk])
    own, others = table.row(position), _candidates(table, project, filters, result)
    columns = likenesses_to(own, table, others, is_demo=project.is_demo)
    nearest = likeness.nearest_in(columns, likeness.PROJECT_WEIGHTS, k)
    chosen = others[[each.position for each in nearest]]
    by_pk = Entity.objects.in_bulk(table.ids[chosen].tolist())
    entities = [by_pk[pk] for pk in table.ids[chosen].tolist()]
    own_facts, *profiles = profiles_of([project.entity, *entities], bedrooms=filters.bedrooms)
    result.candidates = len(others)
    for fact in own_facts:
        result.hold(fact)
    for ranked, at, entity, facts in zip(nearest, chosen, entities, profiles, strict=True):
        other = table.row(at)
        own_rate, other_rate = _rates_shared(own.price, other.price)
        comparable_add(
            result,
            entity.subject,
            ranked,
            likeness.likenesses_at(columns, ranked.position),
            shown=(_shown(own, own_rate), _shown(other, other_rate)),
            weights=likeness.PROJECT_WEIGHTS,
            facts=facts,
        )
    if not nearest:
        result.notes.append(_("No other project fits, so there is nothing to compare with."))


def likenesses_to(
    own: Features, table: Table, others: Positions, *, is_demo: bool
) -> dict[str, NDArray[np.float64]]:
    """By feature, how alike each of the others is. NaN where either side lacks it."""

    def each(feature: str, measure: Measure) -> NDArray[np.float64]:
        return table.columns[feature].mapped(measure, others)

    numbers, segment = table.numbers, _segment(own.segment)
    tier = _tier(own.developer_tier)
    registered = likeness.by_ratios(
        own.price.registered, numbers["registered"][others], unlike_at=2
    )
    asking = likeness.by_ratios(own.price.asking, numbers["asking"][others], unlike_at=2)
    return {
        "location": each("location", _location_likeness(*own.location, is_demo=is_demo)),
        "segment": each("segment", lambda other: likeness.by_kind(segment, _segment(other))),
        "size": likeness.by_ratios(own.size, numbers["size"][others], unlike_at=8),
        "price": np.where(np.isnan(registered), asking, registered),
        "completion": likeness.by_years_apart(own.completion, numbers["completion"][others]),
        "developer_tier": each(
            "developer_tier", lambda other: likeness.by_rank(tier, _tier(other), ranks=len(TIERS))
        ),
    }


def _candidates(
    table: Table, project: Project, filters: Filters, result: CompareResult
) -> Positions:
    search = SearchResult()
    query = project_query(filters, search)
    result.notes += search.notes
    found = np.arange(len(table.ids))
    if filters.name or query.model_dump(exclude_defaults=True):
        named = {"entity__name__icontains": filters.name} if filters.name else {}
        found = table.positions(query.rows().filter(**named).values_list("pk", flat=True))
    is_anywhere = filters.micromarket or filters.district or filters.pincode or not project.district

    def fits(pool: tuple[bool, bool, str]) -> bool:
        # A row with no RERA number may repeat a numbered project, even this one.
        is_alike = pool[:2] == (project.is_demo, bool(project.rera_number))
        return is_alike and bool(is_anywhere or pool[2] == project.district)

    found = found[table.columns["pool"].mapped(fits, found) > 0]
    return found[table.ids[found] != project.pk]


def _shown(features: Features, rate: float | None) -> dict[str, Any]:
    return {
        "location": features.location[0] or None,
        "segment": features.segment,
        "size": features.size,
        "price": round(rate or 0),
        "completion": features.completion,
        "developer_tier": _("portfolio of %s") % band_of(features.developer_tier or 0),
    }


def _rates_shared(own: Rates, other: Rates) -> tuple[float | None, float | None]:
    """A registered rate is never set against an asking one."""
    if own.registered and other.registered:
        return own.registered, other.registered
    return own.asking, other.asking


def _tier(portfolio: int | None) -> int | None:
    return TIERS.index(band_of(portfolio)) if portfolio else None


def _segment(project_type: str) -> str:
    """The register's "Others" is no segment: it holds homes, shops and mixed schemes alike."""
    segment = project_type.lower()
    return "" if segment in ("other", "others") else segment


def _location_likeness(own_pincode: str, own_place_id: int | None, *, is_demo: bool) -> Measure:
    places = micromarkets_held(is_demo=is_demo)
    by_pincode = defaultdict(list)
    for place in places.values():
        for pincode in place.pincodes:
            by_pincode[pincode].append(place)

    def whereabouts(pincode: str, place_id: int | None) -> list[Place]:
        return [places[place_id]] if place_id and place_id in places else by_pincode[pincode]

    def to(location: tuple[str, int | None]) -> float | None:
        pincode, place_id = location
        if own_place_id in places and own_place_id == place_id:
            return 1
        if own_pincode and own_pincode == pincode:
            return 0.8 if own_place_id in places and place_id in places else 0.95
        here, there = whereabouts(own_pincode, own_place_id), whereabouts(pincode, place_id)
        if not ((own_pincode or here) and (pincode or there)):
            return None
        distances = (distance_km(one, other) for one in here for other in there)
        return likeness.by_distance(min((km for km in distances if km is not None), default=None))

    return to
