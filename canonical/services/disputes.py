"""Open a conflict wherever an answer would show rival values, and close it when none would."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from datetime import date
from itertools import combinations
from typing import Any

from canonical.models import Conflict, Observation, Source
from canonical.parsing.spools import batched
from canonical.projection import SAME_TIME, completion_reading, disagree, reading_of
from canonical.selectors.claims import HeldClaim, claims_by_root, root_by_member
from canonical.services.bulk import ids_reserve, rows_copy
from proppie import catalogue

_TOPIC = ("entity_id", "attribute", "qualifier")
_Topic = tuple[Any, ...]


def conflicts_detect(*, entity_ids: Collection[int], root_ids: Collection[int]) -> None:
    source_kinds = dict(Source.objects.values_list("pk", "kind"))
    conflicts = Conflict.objects.filter(entity__id__any=entity_ids)
    settled = conflicts.exclude(chosen=None).values_list("chosen_id", flat=True)
    chosen_ids = set(settled)
    conflicts.filter(chosen=None).exclude(entity__id__any=root_ids).delete()
    for some in batched(sorted(root_ids)):
        sides: dict[_Topic, set[int]] = defaultdict(set)
        for pk, claims in claims_by_root(root_ids=_with_overlapping_rows(some)).items():
            for current, rivals in _disputes(claims, source_kinds, chosen_ids):
                sides[pk, current.attribute, current.qualifier] |= {
                    c.id for c in (current, *rivals)
                }
        _unsettled_replace(some, sides)


def _unsettled_replace(root_ids: Collection[int], sides: Mapping[_Topic, set[int]]) -> None:
    """A conflict that is still open keeps its id, since staff may have its page before them."""
    unsettled = Conflict.objects.filter(entity__id__any=root_ids, chosen=None)
    held = {row[1:]: row[0] for row in unsettled.values_list("pk", *_TOPIC)}
    if not (held or sides):
        return
    kept = {topic: pk for topic, pk in held.items() if topic in sides}
    unsettled.exclude(id__any=kept.values()).delete()
    topics = [topic for topic in sides if topic not in kept]
    new = dict(zip(topics, ids_reserve(model=Conflict, count=len(topics)), strict=True))
    rows_copy(model=Conflict, columns=("id", *_TOPIC), rows=((pk, *t) for t, pk in new.items()))
    link = Conflict.observations.through
    link.objects.filter(conflict__id__any=kept.values()).delete()
    rows_copy(
        model=link,
        columns=("conflict_id", "observation_id"),
        rows=((pk, side) for topic, pk in (kept | new).items() for side in sides[topic]),
    )


def _with_overlapping_rows(root_ids: Collection[int]) -> list[int]:
    """Entities that two rows describe at about the same time. No other can have a conflict."""
    root_of = root_by_member(root_ids=root_ids)
    observed = Observation.objects.filter(entity__id__any=root_of)
    rows: dict[int, list[tuple[int, date]]] = defaultdict(list)
    for pk, source_id, as_of, _ in observed.values_list(
        "entity_id", "source_id", "as_of", "record_id"
    ).distinct():
        rows[root_of[pk]].append((source_id, as_of))
    return [
        pk
        for pk, dated in rows.items()
        if len(set(dated)) < len(dated)
        or any(a != b and abs(x - y) <= SAME_TIME for (a, x), (b, y) in combinations(dated, 2))
    ]


def _disputes(
    claims: list[HeldClaim], source_kinds: Mapping[int, str], chosen_ids: Collection[int]
) -> Iterator[tuple[HeldClaim, list[HeldClaim]]]:
    grouped = defaultdict(list)
    for claim in claims:
        if claim.attribute in catalogue.attributes():
            grouped[claim.attribute, claim.qualifier].append(claim)
    for each in grouped.values():
        reading = reading_of(each, source_kinds=source_kinds, chosen_ids=chosen_ids)
        if reading.rivals:
            yield reading.current, [claim for claim in each if disagree(claim, reading.current)]
    whole = (claim for claim in claims if not claim.qualifier)
    completion = completion_reading(whole, source_kinds=source_kinds, chosen_ids=chosen_ids)
    if completion and completion.rivals:
        yield completion.current, list(completion.rivals)
