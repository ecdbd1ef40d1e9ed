"""Observations in bulk, as light tuples, for rebuilding what is derived from them."""

from collections import defaultdict
from collections.abc import Collection
from datetime import date
from typing import NamedTuple

from django.db.models import FloatField
from django.db.models.functions import Cast

from canonical.models import Entity, Observation, Project
from proppie.facts import Number, plain_number


class HeldClaim(NamedTuple):
    id: int
    attribute: str
    qualifier: str
    source_id: int
    record_id: int
    as_of: date
    is_dated: bool
    confidence: float
    value: Number | date | str


def root_by_member(*, root_ids: Collection[int]) -> dict[int, int]:
    """Each of these entities, and each entity merged into one, with the entity it stands under."""
    merged = Entity.objects.filter(merged_into__id__any=root_ids)
    return {pk: pk for pk in root_ids} | dict(merged.values_list("pk", "merged_into_id"))


def ids_under(*, root_ids: Collection[int]) -> list[int]:
    """These entities, those merged into them, and the projects of any that is a developer.

    They are fetched apart: as alternatives in one query, they defeat every index.
    """
    projects = Project.objects.filter(developer__id__any=root_ids).values_list("pk", flat=True)
    return [*root_by_member(root_ids=root_ids), *projects]


def claims_by_root(
    *, root_ids: Collection[int], attributes: Collection[str] | None = None
) -> dict[int, list[HeldClaim]]:
    root_of = root_by_member(root_ids=root_ids)
    observations = Observation.objects.filter(entity__id__any=root_of)
    if attributes is not None:
        observations = observations.filter(attribute__any=attributes)
    figure = Cast("number", FloatField())
    rows = observations.values_list("entity_id", figure, "day", "text", *HeldClaim._fields[:-1])
    held = defaultdict(list)
    for entity_id, number, day, text, *about in rows:
        value = day or text or plain_number(number)
        held[root_of[entity_id]].append(HeldClaim._make((*about, value)))
    return held
