"""Rebuild the `Project` table, by the same rules that give an answer its current values."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping
from datetime import date
from functools import cache
from typing import Any

from django.db.models import Max

from canonical.identity import developer_key
from canonical.models import Alias, Conflict, Entity, Observation, Place, Project, Source
from canonical.parsing.spools import batched
from canonical.projection import COMPLETION_DATES, completion_reading, reading_of
from canonical.selectors.claims import HeldClaim, claims_by_root, root_by_member
from canonical.selectors.places import place_index
from canonical.services.bulk import column_set, rows_copy
from canonical.services.store import LONGEST_NAME, aliases_add, entities_ensure, tidiest
from proppie import catalogue
from proppie.text import name_key

_TEXTS = ("rera_number", "district", "pincode", "project_type", "registration_status")
_VALUES = (
    *("registration_date", "completion_date_proposed", "land_area"),
    *("units_total", "units_booked", "complaints_count", "cases_count"),
)
PROJECTED = {*_TEXTS, *_VALUES, *COMPLETION_DATES, "project_name", "promoter_name"}
PROJECTED |= {"village", "locality"}
_COLUMNS = (
    *("entity_id", "is_demo", "developer_id", "place_id", "completion_date", "as_of", "record_id"),
    *_TEXTS,
    *_VALUES,
)


def projects_rebuild(*, entity_ids: Collection[int]) -> set[int]:
    """Rebuild these projects' rows, and return the developers that they had or now have."""
    developers: set[int] = set()
    projector = Projector()
    for ids in batched(sorted(entity_ids)):
        stale = Project.objects.filter(entity__id__any=ids)
        developers.update(stale.exclude(developer=None).values_list("developer_id", flat=True))
        stale.delete()
        roots = Entity.objects.filter(id__any=ids, kind=Entity.Kind.PROJECT, merged_into=None)
        for demo in (False, True):
            if names := dict(roots.filter(is_demo=demo).order_by("pk").values_list("pk", "name")):
                developers |= _rebuild(names, projector, demo=demo)
    return developers


def developers_ensure(*, spellings: Iterable[str], demo: bool) -> dict[str, int]:
    """The developer of each spelling, after any merge. Each spelling becomes an alias."""
    keys = {name: developer_key(name, demo=demo) for name in spellings if name_key(name)}
    names = {key: name for name, key in keys.items()}
    ids, _ = entities_ensure(kind=Entity.Kind.DEVELOPER, names=names, demo=demo)
    aliases_add(names=((ids[key], name) for name, key in keys.items() if name != names[key]))
    aliases = defaultdict(list)
    for pk, name in Alias.objects.filter(entity__id__any=ids.values()).values_list(
        "entity", "name"
    ):
        aliases[pk].append(name)
    held = Entity.objects.filter(id__any=ids.values()).values_list("pk", "name", "merged_into")
    _rename({pk: best for pk, name, _ in held if (best := tidiest(aliases[pk] or [name])) != name})
    root_of = {pk: merged_into or pk for pk, _, merged_into in held}
    return {name: root_of[ids[key]] for name, key in keys.items()}


class Projector:
    """Turns a project's claims into the values of its row."""

    def __init__(self) -> None:
        chosen = Conflict.objects.exclude(chosen=None).values_list("chosen_id", flat=True)
        self.chosen_ids = set(chosen)
        self.source_kinds = dict(Source.objects.values_list("pk", "kind"))
        micromarkets = Place.objects.filter(level=Place.Level.MICROMARKET)
        self.places = {place.pk: place for place in micromarkets.select_related("entity")}
        self.find = cache(place_index().find)

    def current(self, claims: list[HeldClaim]) -> dict[str, Any]:
        grouped = defaultdict(list)
        for claim in claims:
            grouped[claim.attribute].append(claim)
        rules: dict[str, Any] = {"source_kinds": self.source_kinds, "chosen_ids": self.chosen_ids}
        values = {name: reading_of(each, **rules).current.value for name, each in grouped.items()}
        if completion := completion_reading(claims, **rules):
            values["completion_date"] = completion.current.value
        return values

    def leading_record(self, claims: list[HeldClaim]) -> int:
        """The newest and fullest of the most trusted rows that carry the RERA number, if any do."""
        fullness = Counter(claim.record_id for claim in claims)
        numbered = [claim for claim in claims if claim.attribute == "rera_number"]
        rank = catalogue.get("rera_number").rank

        def standing(claim: HeldClaim) -> tuple[int, date, int]:
            return -rank(self.source_kinds[claim.source_id]), claim.as_of, fullness[claim.record_id]

        return max(numbered or claims, key=standing).record_id

    def place_id(self, values: Mapping[str, Any], *, demo: bool) -> int | None:
        """The pincode must agree, since many filings give the promoter's office as the address."""
        pincode, district = values.get("pincode"), values.get("district")
        for name in filter(None, (values.get("locality"), values.get("village"))):
            known = self.find(name, districts=(district,) if district else ())
            place = self.places.get(known.id) if known else None
            if place and place.entity.is_demo == demo and pincode in (None, *place.pincodes):
                return place.pk
        return None


def _rebuild(names: Mapping[int, str], projector: Projector, *, demo: bool) -> set[int]:
    held = claims_by_root(root_ids=names, attributes=PROJECTED)
    held = {
        pk: whole for pk, each in held.items() if (whole := [c for c in each if not c.qualifier])
    }
    promoters = {
        str(claim.value) for each in held.values() for claim in each
        if claim.attribute == "promoter_name"
    }  # fmt: skip
    developers = developers_ensure(spellings=promoters, demo=demo)
    newest = _newest_dates(names)
    rows, renamed = [], {}
    for pk, claims in held.items():
        values = projector.current(claims)
        if (name := values.get("project_name", names[pk])[:LONGEST_NAME]) != names[pk]:
            renamed[pk] = name
        values |= {
            "entity_id": pk,
            "is_demo": demo,
            "developer_id": developers.get(values.get("promoter_name", "")),
            "place_id": projector.place_id(values, demo=demo),
            "as_of": newest[pk],
            "record_id": projector.leading_record(claims),
        }
        rows.append([values.get(column, "" if column in _TEXTS else None) for column in _COLUMNS])
    rows_copy(model=Project, columns=_COLUMNS, rows=rows)
    _rename(renamed)
    return set(developers.values())


def _newest_dates(root_ids: Collection[int]) -> dict[int, date]:
    root_of = root_by_member(root_ids=root_ids)
    observed = Observation.objects.filter(entity__id__any=root_of).values_list("entity_id")
    oldest_first = observed.annotate(newest=Max("as_of")).order_by("newest")
    return {root_of[entity_id]: newest for entity_id, newest in oldest_first}


def _rename(names: Mapping[int, str]) -> None:
    column_set(model=Entity, column="name", values=names)
    if names:
        Entity.objects.filter(id__any=names).exclude(stem="").update(stem="")
