"""Filters that read names as the Broker does, and keep fictional rows apart from real ones."""

from typing import Any, ClassVar

from django.db.models import Q, QuerySet
from django_filters import CharFilter, FilterSet

from canonical.models import Entity
from canonical.search.scope import area_required
from canonical.selectors.areas import Area
from canonical.selectors.names import developer_match, entity_get, name_match
from proppie.api.errors import Unanswerable
from proppie.api.lists import FlagFilter
from proppie.jsonlines import BadInputError

Rows = QuerySet[Any]


class RecordFilters(FilterSet):
    # The filters that say whose rows are meant. The others pick some of those.
    naming: ClassVar[tuple[str, ...]] = ()
    demo_field: ClassVar[str] = "is_demo"

    demo = FlagFilter(
        help_text="Fictional rows, not real ones. By default, only when a name asks for them."
    )

    def filter_queryset(self, queryset: Rows) -> Rows:
        given = {name: value for name, value in self.form.cleaned_data.items() if name in self.data}
        is_demo = given.pop("demo", None)
        names = {name: given.pop(name) for name in self.naming if name in given}
        queryset = self._narrowed(queryset, names)
        if is_demo is None:
            is_demo = bool(names) and not queryset.filter(**{self.demo_field: False}).exists()
        return self._narrowed(queryset.filter(**{self.demo_field: is_demo}), given)

    def _narrowed(self, queryset: Rows, given: dict[str, Any]) -> Rows:
        for name, value in given.items():
            try:
                queryset = self.filters[name].filter(queryset, value)
            except BadInputError as error:
                raise Unanswerable({name: str(error)}) from None
        return queryset


class AreaFilters(RecordFilters):
    micromarket = CharFilter(
        method="by_area", help_text="A locality, in either script; its id; or a pincode."
    )
    city = CharFilter(method="by_area", help_text="Pune takes in its whole district.")
    district = CharFilter(method="by_area")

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
