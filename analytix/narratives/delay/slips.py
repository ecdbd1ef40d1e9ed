"""Measure each project's slippage as the scores do, from what was on record on a given day."""

from collections.abc import Collection
from datetime import date
from typing import Any, NamedTuple
from uuid import uuid4

from canonical.models import Conflict, Entity, Observation, Project, Record, Source
from canonical.projection import COMPLETION_DATES, completion_reading, reading_of
from canonical.scoring.records import months_slipped
from canonical.selectors.claims import HeldClaim, claims_by_root
from canonical.selectors.track_records import (
    CATEGORY,
    EXTENDED,
    LISTED,
    PROPOSED,
    REVISED,
    blanket_extensions,
)
from canonical.stamps import stamp_of
from compliance.writing.narratives import cache_key, cached, keep

REGISTERED = "registration_date"
READ = (*COMPLETION_DATES, CATEGORY, REGISTERED)


class Slip(NamedTuple):
    due: HeldClaim
    filed: HeldClaim
    months: int
    net: int
    # Without it, every blanket extension that the due date allows is taken to apply.
    registered: date | None

    @property
    def blanket(self) -> int:
        return self.months - self.net


def store_edition() -> tuple[object, ...]:
    """It differs after any write that could change a slip."""
    stamps = stamp_of(Observation, Project, Entity, Source)
    return (uuid4(),) if None in stamps else stamps


def slips_of(project_ids: Collection[int], *, known_on: date | None) -> dict[int, Slip]:
    """A project is left out where its filings could not have shown a later date."""
    return slips_from(claims_known(project_ids, known_on=known_on))


def claims_known(
    project_ids: Collection[int], *, known_on: date | None
) -> dict[int, list[HeldClaim]]:
    last = known_on or date.max
    return {
        pk: [claim for claim in claims if not claim.qualifier and claim.as_of <= last]
        for pk, claims in claims_by_root(root_ids=project_ids, attributes=READ).items()
    }


def slips_from(held: dict[int, list[HeldClaim]]) -> dict[int, Slip]:
    rules: dict[str, Any] = {
        "source_kinds": dict(Source.objects.values_list("pk", "kind")),
        "chosen_ids": set(Conflict.objects.exclude(chosen=None).values_list("chosen", flat=True)),
    }
    telling, extensions = _rows_that_tell(held), blanket_extensions()
    slips = {}
    for pk, claims in held.items():
        due, completion = _due(claims, rules), completion_reading(claims, **rules)
        if not (due and completion):
            continue
        filed = completion.current
        dates: dict[str, Any] = {"due": due.value, "filed": filed.value}
        is_told = any(c.attribute in (EXTENDED, LISTED) or c.record_id in telling for c in claims)
        if is_told or dates["filed"] > dates["due"]:
            own = [claim for claim in claims if claim.attribute == REGISTERED]
            registered: Any = reading_of(own, **rules).current.value if own else None
            months = months_slipped(**dates, registered=registered, extensions=())
            net = months and months_slipped(**dates, registered=registered, extensions=extensions)
            slips[pk] = Slip(due, filed, months, net, registered)
    return slips


def _due(claims: list[HeldClaim], rules: dict[str, Any]) -> HeldClaim | None:
    """An ongoing project revised its date as it registered, so that is the one it is held to."""

    def first(attribute: str) -> HeldClaim | None:
        if not (own := [claim for claim in claims if claim.attribute == attribute]):
            return None
        reading = reading_of(own, **rules)
        return (reading.current, *reading.earlier)[-1]

    proposed, revised = first(PROPOSED), first(REVISED)
    if revised and (category := first(CATEGORY)) and category.value == "new":
        return proposed or revised
    return revised or proposed


def _rows_that_tell(held: dict[int, list[HeldClaim]]) -> set[int]:
    """The rows of files that list extensions, where a blank means that there is none."""
    key = cache_key("files-with-extensions", store_edition())
    if (files := cached(key)) is None:
        extended = Observation.objects.filter(attribute=EXTENDED)
        keep(key, files := list(extended.values_list("record__file", flat=True).distinct()))
    rows = {claim.record_id for claims in held.values() for claim in claims}
    return set(Record.objects.filter(id__any=rows, file__in=files).values_list("pk", flat=True))
