"""What every widget returns: rows of figures, and what a reader needs to weigh them."""

from datetime import date
from typing import Any, Generic, Literal, TypeVar
from uuid import UUID

from pydantic import Field

from proppie.api.shapes import Shape
from proppie.facts import THIN_SAMPLE, Unit

# A median of fewer rows than this would be little more than one flat's price.
FEWEST_ROWS = 3

Status = Literal["ok", "thin", "withheld", "unknown"]
Basis = Literal[
    "registered", "asking", "city_series", "yearly_summary", "register", "resolutions", "mentions"
]


def column(title: str, unit: Unit = Unit.TEXT, description: str | None = None) -> Any:
    """A required field, with what a table's heading and a chart's axis need."""
    return Field(title=title, description=description, json_schema_extra={"unit": unit.value})


def status_of(n: int, *, fewest: int = FEWEST_ROWS) -> Status:
    return "withheld" if n < fewest else "thin" if n < THIN_SAMPLE else "ok"


class Figure(Shape):
    key: str = column("Key", description="Pass it to the drill-down for the rows behind this one.")
    n: int | None = column("Rows", Unit.COUNT, "The rows behind it. Null if no file covers it.")
    status: Status = column(
        "Sample",
        description=f"`thin`: under {THIN_SAMPLE} rows. `withheld`: too few for a figure. "
        "`unknown`: no imported file covers it. A figure that is not given is null, never 0.",
    )


class Window(Shape):
    start: date
    end: date


class Named(Shape):
    kind: Literal["state", "district", "city", "micromarket", "pincode", "developer", "project"]
    key: str
    name: str


class Dominant(Shape):
    key: str
    name: str
    column: str = Field(description="The summary's figure that it dominates.")
    share: int = Field(description="Its part of that figure, in per cent.")


class Metadata(Shape):
    source: str = Field(description="The publishers of the rows behind the figures.")
    n: int = Field(description="The rows behind the whole result.")
    confidence: float = Field(description="From 0 to 1. It grows with n, and is no probability.")
    as_of: date | None = Field(description="The date of the newest of those rows.")
    widget_type: str
    status: Literal["ok", "thin", "empty"]
    basis: Basis | None = Field(description="The one kind of row used. Kinds are never blended.")
    scope: list[Named] = Field(description="What the query's names were taken to mean.")
    window: Window | None = Field(description="The days that were read.")
    period: str | None = Field(description="The step of a series.")
    known_on: date | None
    stale: bool = Field(description="Whether the newest row is old for its kind.")
    demo: bool = Field(description="Whether the figures are fictional.")
    total_rows: int = Field(description="How many places, groups or items there are in all.")
    left_out: dict[str, int] = Field(description="Rows that were not used, by cause.")
    ignored: list[str] = Field(description="Filters that were given and do not apply here.")
    notes: list[str]
    only_from: list[str] = Field(
        description="The few places that every row comes from, where the scope is much wider."
    )
    shared_pincodes: list[str] = Field(
        description="Pincodes that were counted whole, though they cover other localities too."
    )
    dominant: Dominant | None = Field(description="A project that is much of a total by itself.")
    empty_reason: str | None = Field(description="Why there is no data.")
    available: Window | None = Field(description="If this window is empty, the days that are not.")
    trace_id: UUID | None = None


Row = TypeVar("Row", bound=Figure)
Summary = TypeVar("Summary", bound=Figure)


class WidgetResult(Shape, Generic[Row, Summary]):
    data: list[Row]
    summary: Summary | None = Field(description="The figure for the whole scope and window.")
    metadata: Metadata
