"""Open a conflict wherever an answer would show rival values, and close it when none would."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from datetime import date
from itertools import combinations

from canonical.models import Conflict, Observation, Source
from canonical.parsing.spools import batched
from canonical.projection import SAME_TIME, completion_reading, disagree, reading_of
from canonical.selectors.claims import HeldClaim, claims_by_root, root_by_member
from proppie import catalogue


def conflicts_detect(*, entity_ids: Collection[int], root_ids: Collection[int]) -> None:
    source_kinds = dict(Source.objects.values_list("pk", "kind"))
    conflicts = Conflict.objects.filter(entity__id__any=entity_ids)
    settled = conflicts.exclude(chosen=None).values_list("chosen_id", flat=True)
    chosen_ids = set(settled)
    unsettled = {(c.entity_id, c.attribute, c.qualifier): c for c in conflicts.filter(chosen=None)}
    for some in batched(sorted(root_ids)):
        for pk, claims in claims_by_root(root_ids=_with_overlapping_rows(some)).items():
            sides: dict[tuple[str, str], set[int]] = defaultdict(set)
            for current, rivals in _disputes(claims, source_kinds, chosen_ids):
                sides[current.attribute, current.qualifier] |= {c.id for c in (current, *rivals)}
            for (attribute, qualifier), ids in sides.items():
                conflict = unsettled.pop((pk, attribute, qualifier), None)
                conflict = conflict or Conflict.objects.create(
                    entity_id=pk, attribute=attribute, qualifier=qualifier
                )
                conflict.observations.set(ids)
    Conflict.objects.filter(pk__in=[conflict.pk for conflict in unsettled.values()]).delete()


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
