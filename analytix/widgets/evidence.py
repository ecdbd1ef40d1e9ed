"""The rows behind a figure. None of them has a field that could name a party to a deed."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import date
from typing import Any, Literal

from django.db.models import QuerySet
from pydantic import Field

from analytix.widgets.results import column
from proppie.api.shapes import Shape
from proppie.facts import Pointer, Unit


class Evidence(Shape):
    source: str = column("Source")
    locator: str = column("Where")
    as_of: date | None = column("Date", Unit.DATE)
    demo: bool = column("Fictional", Unit.YES_NO)
    pointer: Pointer = Field(exclude=True, description="What a citation of this row opens.")


class DeedEvidence(Evidence):
    kind: Literal["deed"] = "deed"
    id: int = column("Id", Unit.NUMBER)
    deed: str = column("Deed")
    locality: str = column("Locality")
    project: str = column("Project")
    price: float | None = column("Price", Unit.INR)
    reckoner_value: float | None = column("Ready-reckoner value", Unit.INR)
    rent: float | None = column("Rent", Unit.INR_PER_MONTH)
    carpet_sqft: float | None = column("Carpet area", Unit.SQFT)
    rate: float | None = column("Rate", Unit.INR_PER_SQFT)


class ListingEvidence(Evidence):
    kind: Literal["listing"] = "listing"
    id: int = column("Id", Unit.NUMBER)
    offer: str = column("Offer")
    locality: str = column("Locality")
    project: str = column("Project")
    price: float = column("Asking price or monthly rent", Unit.INR)
    bedrooms: int | None = column("Bedrooms", Unit.COUNT)
    carpet_sqft: float | None = column("Carpet area", Unit.SQFT)
    rate: float | None = column("Rate", Unit.INR_PER_SQFT)


class SeriesEvidence(Evidence):
    kind: Literal["series"] = "series"
    place: str = column("Place")
    attribute: str = column("Measure")
    value: float = column("Value", Unit.NUMBER)


class ProjectEvidence(Evidence):
    kind: Literal["project"] = "project"
    project_key: str = column("Project key")
    project: str = column("Project")
    developer: str = column("Developer")
    district: str = column("District")
    pincode: str = column("Pincode")
    project_type: str = column("Type")
    registration_status: str = column("Status")
    completion_date_proposed: date | None = column("Proposed completion", Unit.DATE)
    completion_date: date | None = column("Filed completion", Unit.DATE)
    units_total: int | None = column("Apartments", Unit.COUNT)
    units_booked: int | None = column("Booked", Unit.COUNT)
    booked_on: date | None = column("Bookings as of", Unit.DATE)
    earlier_booked: int | None = column("Booked earlier", Unit.COUNT)
    earlier_booked_on: date | None = column("Earlier as of", Unit.DATE)
    complaints_count: int | None = column("Complaints", Unit.COUNT)


class ResolutionEvidence(Evidence):
    kind: Literal["gr"] = "gr"
    code: str = column("Code")
    title: str = column("Title")
    title_mr: str = column("Marathi title")
    department: str = column("Department")
    summary: str = column("In its own words")
    source_url: str = column("Address")


class MentionEvidence(Evidence):
    kind: Literal["mention"] = "mention"
    text: str = column("What was said", description="Opinion, with people's details masked.")
    outlet: str = column("Outlet")
    sentiment: float = column("Sentiment", Unit.NUMBER, "On the topic that was asked for, if any.")
    source_url: str = column("Address")


EVIDENCE_TYPES = (
    *(DeedEvidence, ListingEvidence, SeriesEvidence),
    *(ProjectEvidence, ResolutionEvidence, MentionEvidence),
)


@dataclass(frozen=True)
class Drill:
    """Page `rows`, which are in the order of `pk`, and hand out only what `present` makes."""

    rows: QuerySet[Any]
    row_type: type[Evidence]
    present: Callable[[Any], Evidence]

    def __iter__(self) -> Iterator[Evidence]:
        return map(self.present, self.rows.iterator(chunk_size=2_000))
