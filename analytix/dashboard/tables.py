"""Any widget's rows as text: a cell, a table, and the sentence read out for one figure."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from datetime import date
from typing import Any

from pydantic import BaseModel

from analytix.widgets.figures import Dated
from analytix.widgets.registry import columns_of
from analytix.widgets.results import Figure
from proppie import formats
from proppie.facts import Unit

# For programs, or shown some other way.
UNSHOWN = {"key", "place_key", "project_key", "latitude", "longitude", "kind", "id", "demo"}
CAUTIONS = {"thin": "thin sample", "withheld": "too few to show", "unknown": "no data"}
_WORDS = {Unit.TEXT, Unit.DATE, Unit.YES_NO}
_HEADING_UNITS: dict[str, str] = {Unit.INR_PER_SQFT: " per sq ft", Unit.SQFT: ", sq ft"}


@dataclass(frozen=True)
class Cell:
    text: str
    is_number: bool = False
    url: str = ""
    opens_sheet: bool = False

    @property
    def is_long(self) -> bool:
        return len(self.text) > 40


@dataclass(frozen=True)
class Table:
    headings: list[Cell]
    rows: list[list[Cell]]


def table_of(
    row_type: type[BaseModel],
    rows: Sequence[BaseModel],
    *,
    last: Sequence[str],
    url_of: Callable[[Any, str], str],
    in_sheet: str = "",
) -> Table:
    """`last` names the columns to move to the end. One that no row fills is dropped.

    The links of the column `in_sheet` open in the side panel.
    """
    columns = [
        column
        for column in sorted(columns_of(row_type), key=lambda column: column.name in last)
        if column.name not in UNSHOWN
        and any(getattr(row, column.name) not in (None, "") for row in rows)
    ]

    def cell(row: BaseModel, name: str, unit: str) -> Cell:
        value = getattr(row, name)
        if value in (None, ""):
            return Cell("", unit not in _WORDS)
        text = CAUTIONS.get(value, "enough") if name == "status" else _cell_text(value, unit)
        return Cell(text, unit not in _WORDS, url_of(row, name), name == in_sheet)

    return Table(
        [Cell(c.title + _HEADING_UNITS.get(c.unit, ""), c.unit not in _WORDS) for c in columns],
        [[cell(row, column.name, column.unit) for column in columns] for row in rows],
    )


def figure_text(value: float | date | str, unit: str) -> str:
    return formats.value_text(value, unit, in_prose=False)


def counted(n: int, noun: str) -> str:
    return f"{formats.number(n)} {noun}{'' if n == 1 else 's'}"


def reading_of(row: Figure, name: str, parts: Iterable[str]) -> str:
    """Such as "Jan–Mar 2026: ₹9,800 per sq ft · 7 deeds · thin sample"."""
    return f"{name}: " + " · ".join(filter(None, (*parts, CAUTIONS.get(row.status))))


def period_name(row: Dated) -> str:
    """Months are named, as Q1 is April to June to anyone who thinks in financial years."""
    year, _, part = row.period.partition("-")
    if part.startswith("Q"):
        last = 3 * int(part[1:])
        return f"{date(int(year), last - 2, 1):%b}–{date(int(year), last, 1):%b %Y}"
    if part:
        return f"{row.start:%b %Y}"
    return year if year.isdigit() else formats.window(row.start, row.end)


def period_label(row: Dated) -> str:
    """For an axis. A quarter goes by its last month, as in "the March quarter"."""
    name = period_name(row)
    return f"{name[-8:-5]} ’{name[-2:]}" if "-" in row.period else name


def _cell_text(value: float | date | str, unit: str) -> str:
    plain = {Unit.INR_PER_SQFT.value: Unit.INR, Unit.SQFT.value: Unit.COUNT}
    if isinstance(value, float) and (unit.startswith(Unit.INR) or unit == Unit.SQFT):
        value = round(value)
    return figure_text(value, plain.get(unit, unit))
