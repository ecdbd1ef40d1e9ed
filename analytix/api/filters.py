"""Filters that read names as the Broker does."""

from django.db.models import Q
from django_filters import CharFilter

from analytix.selectors.store import store_is_fictional
from canonical.models import Entity
from canonical.search.scope import area_required
from canonical.selectors.areas import Area
from canonical.selectors.names import developer_match, entity_get, name_match
from proppie.api.filters import RecordFilters, Rows
from proppie.jsonlines import BadInputError


class AreaFilters(RecordFilters):
    micromarket = CharFilter(
        method="by_area", help_text="A locality, in either script; its id; or a pincode."
    )
    city = CharFilter(method="by_area", help_text="Pune takes in its whole district.")
    district = CharFilter(method="by_area")

    def may_fall_back(self) -> bool:
        return store_is_fictional()

    def within(self, area: Area) -> Q:
        raise NotImplementedError

    def by_area(self, rows: Rows, name: str, value: str) -> Rows:
        return rows.filter(self.within(area_named(value, is_district=name == "district")))


def area_named(name: str, *, is_district: bool) -> Area:
    needs_word = is_district and ":" not in name and not name.lower().endswith("district")
    area = area_required(f"{name} district" if needs_word else name)
    if is_district and not area.districts:
        raise BadInputError(f"{name!r} is not a district. Give it as `micromarket`.")
    return area


def entities_named(name: str, *, kind: str) -> tuple[Entity, ...]:
    """By id or name. A name that is only similar to some is refused, and they are suggested."""
    if entity := entity_get(key=name, kind=kind):
        return (entity,)
    is_developer = kind == Entity.Kind.DEVELOPER
    match = developer_match(name=name) if is_developer else name_match(name=name, kind=kind)
    if match.is_found:
        return match.entities
    similar = ", ".join(f"{each.name} ({each.key})" for each in match.entities)
    raise BadInputError(f"No {kind} is named {name!r}.{similar and f' Similar: {similar}.'}")
