"""Read projects in bulk, as the scores see them."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import date
from typing import Any, NamedTuple

from django.db.models import Min, QuerySet
from django.db.models.functions import Coalesce

from canonical.models import Conflict, Observation, Source
from canonical.projection import reading_of
from canonical.scoring.records import Extension, ProjectRecord, months_slipped
from proppie.rules import rules_in_force

PROPOSED, REVISED = "completion_date_proposed", "completion_date_revised"
EXTENDED, LISTED = "completion_date_extended", "completion_date_listed"
CATEGORY = "registration_category"
_RANKED_BY = ("confidence", "is_dated")


class _Claim(NamedTuple):
    id: int
    attribute: str
    source_id: int
    as_of: date
    value: Any
    confidence: float
    is_dated: bool


class _Filings:
    """The completion dates and category that have been filed for some projects."""

    def __init__(self, projects: QuerySet[Any], known_on: date) -> None:
        self.source_kinds = dict(Source.objects.values_list("pk", "kind"))
        self.chosen_ids = set(Conflict.objects.values_list("chosen_id", flat=True))
        self.claims: dict[tuple[int, str], list[_Claim]] = defaultdict(list)
        rows = (
            Observation.objects.filter(
                attribute__in=(PROPOSED, REVISED, EXTENDED, LISTED, CATEGORY), qualifier=""
            )
            .annotate(root=Coalesce("entity__merged_into", "entity"))
            .filter(root__in=projects.values("entity"), as_of__lte=known_on)
            .values_list("root", "pk", "attribute", "source", "as_of", "day", "text", *_RANKED_BY)
        )
        for root, pk, attribute, source, as_of, day, text, *ranked_by in rows:
            claim = _Claim(pk, attribute, source, as_of, day or text, *ranked_by)
            self.claims[root, attribute].append(claim)

    def has(self, project_id: int, attribute: str) -> bool:
        return (project_id, attribute) in self.claims

    def first(self, project_id: int, attribute: str) -> Any:
        """What the preferred source said before any revision."""
        if not (claims := self.claims.get((project_id, attribute))):
            return None
        reading = reading_of(claims, source_kinds=self.source_kinds, chosen_ids=self.chosen_ids)
        return (reading.current, *reading.earlier)[-1].value

    def due(self, project_id: int) -> date | None:
        """The date promised to MahaRERA. An ongoing project revised its date as it registered."""
        proposed, revised = self.first(project_id, PROPOSED), self.first(project_id, REVISED)
        if revised and self.first(project_id, CATEGORY) == "new":
            return proposed or revised
        return revised or proposed


def blanket_extensions() -> list[Extension]:
    return [
        Extension(rule.start, rule.ordered or rule.start, int(rule.value))
        for rule in rules_in_force("covid_extension", on=date.max)
        if rule.start and rule.value
    ]


def project_records(
    projects: QuerySet[Any], *, known_on: date = date.max
) -> Iterator[ProjectRecord]:
    """`projects` are `Project` rows, or rows with the same columns as they stood on `known_on`."""
    filings, extensions = _Filings(projects, known_on), blanket_extensions()
    showing_extensions, listing_complaints = _files_that_tell()
    rows = projects.annotate(root=Coalesce("developer__merged_into", "developer")).values_list(
        "entity", "root", "rera_number", "district", "pincode", "place", "as_of",
        "registration_status", "registration_date", "completion_date",
        "complaints_count", "units_total", "units_booked",
        "record__file", "record__file__as_of", "record__file__source__name",
        named=True,
    )  # fmt: skip
    for row in rows:
        due, slip, complaints = filings.due(row.entity), None, row.complaints_count
        has_later_date = filings.has(row.entity, EXTENDED) or filings.has(row.entity, LISTED)
        is_told = has_later_date or row.record__file in showing_extensions
        if due and (filed := row.completion_date) and (is_told or filed > due):
            slip = months_slipped(
                due=due, filed=filed, registered=row.registration_date, extensions=extensions
            )
        if complaints is None and row.record__file in listing_complaints:
            complaints = 0
        yield ProjectRecord(
            id=row.entity,
            as_of=row.as_of,
            filed_on=row.record__file__as_of,
            source=row.record__file__source__name,
            developer_id=row.root,
            district=row.district,
            pincode=row.pincode,
            place_id=row.place,
            is_numbered=bool(row.rera_number),
            due=due or row.completion_date,
            slip=slip,
            status=row.registration_status,
            complaints=complaints,
            units=row.units_total,
            booked=row.units_booked,
        )


def _files_that_tell() -> tuple[set[int], set[int]]:
    """The files in which a blank means that no extension, or no complaint, is listed.

    Such a file fills the column for other projects. If it ever writes 0, its blanks are unknown.
    """
    filled = (
        Observation.objects.filter(attribute__in=(EXTENDED, "complaints_count"))
        .values_list("record__file", "attribute")
        .annotate(Min("number"))
    )
    return (
        {file for file, attribute, _least in filled if attribute == EXTENDED},
        {file for file, attribute, least in filled if attribute != EXTENDED and least},
    )
