"""Cells as term sheets and rent rolls write them."""

import hashlib
import re
from collections.abc import Callable, Iterable
from datetime import date
from decimal import Decimal
from typing import Any

from django.core.exceptions import ValidationError
from django.db.models import Model
from django.utils.text import slugify

from canonical.importing import Row, RowError
from canonical.parsing import cells, dates
from canonical.parsing.errors import quoted
from proppie.text import has_devanagari, name_key

PER_AREA = re.compile(r"psf|(?:per|/|rs|inr|₹)\W*(?:sq|sft)", re.IGNORECASE)
YEARLY = re.compile(r"annu|year|\byrs?\b|\bp\.? ?a\b", re.IGNORECASE)

_FIGURE = re.compile(r"(\d[\d,]*(?:\.\d+)?|\.\d+) ?(%|per ?cent)?(.*)", re.IGNORECASE)
_PERIOD = re.compile(
    r"(?<!\d)(\d+(?:\.\d+)?) ?(y(?:ea)?rs?|y|mo(?:nth)?s?|mths?|m)\b", re.IGNORECASE
)
_NOTHING = {"nil", "zero", "no", "waived"}


def slug(cell: str) -> str:
    """A name in another script gets a digest, since its few Latin letters may be another's too."""
    name = cells.identifier(cell).removeprefix("asset:")
    found = slugify(name)[:70].strip("-_")
    if found and not has_devanagari(name):
        return found
    return f"{found or 'asset'}-{hashlib.sha256(name_key(name).encode()).hexdigest()[:8]}"


def choice(**wordings: str) -> Callable[[str], str]:
    """The first choice whose pattern is found in the cell."""

    def parse(cell: str) -> str:
        for value, pattern in wordings.items():
            if re.search(pattern, cell, re.IGNORECASE):
                return value
        raise RowError(f"{quoted(cell)} is not one of {', '.join(wordings)}")

    return parse


def rate(*, fraction_up_to: str) -> Callable[[str], tuple[Decimal, str]]:
    """A percentage and the words after it. A spreadsheet holds 5% as 0.05, with no sign."""

    def parse(cell: str) -> tuple[Decimal, str]:
        if cell.casefold() in _NOTHING:
            return Decimal(0), ""
        if not (found := _FIGURE.fullmatch(cell)) or re.match(r" ?(?:[-–,]|to) ?\d", found[3]):
            raise RowError(f"{quoted(cell)} is not one percentage")
        if found[3].strip() and not found[2]:
            raise RowError(f"{quoted(cell)} is not a percentage")
        value = cells.number(found[1])
        is_fraction = not found[2] and value <= Decimal(fraction_up_to)
        return cells.exact(value * 100 if is_fraction else value), found[3].strip()

    return parse


def sized(cell: str) -> tuple[Decimal, Decimal | None]:
    """A figure, and the square metres in its unit if it names one."""
    found = re.fullmatch(r"(.*?\d\.?) ?((?!e[+-]?\d)[^\d\s.,].*)?", cell[:80], re.IGNORECASE)
    unit = cells.area_unit(found[2]) if found and found[2] else None
    if not found or (found[2] and unit is None):
        raise RowError(f"{quoted(cell)} is not an area")
    return cells.number(found[1]), unit


def sqft(size: tuple[Decimal, Decimal | None], header: str) -> Decimal:
    unit = size[1] or cells.area_unit(header) or cells.SQM_PER_SQFT
    return cells.exact(round(size[0] * unit / cells.SQM_PER_SQFT, 2))


def period(cell: str) -> tuple[Decimal, int | None]:
    """A figure, and the months in its unit if it names one: "3 years", "36 months" or "36"."""
    if cell.casefold() in _NOTHING:
        return Decimal(0), 1
    if found := _PERIOD.fullmatch(cell):
        return Decimal(found[1]), 12 if found[2].lower().startswith("y") else 1
    return cells.number(cell), None


def period_or_day(cell: str) -> tuple[Decimal, int | None] | date:
    try:
        found = period(cell)
    except RowError:
        return dates.day(cell)
    return found if found[0] < 1200 else dates.day(cell)


def period_in(wording: str) -> int | None:
    """The months in "every 3 years"."""
    found = _PERIOD.search(wording)
    return months(period(found[0]), "") if found else None


def months(length: tuple[Decimal, int | None], header: str, *, unit: int = 1) -> int:
    """`unit` is the months in a bare figure, where the header names no unit either."""
    named = 12 if YEARLY.search(header) else 1 if "month" in header.lower() else unit
    if not 0 <= (total := round(length[0] * (length[1] or named))) <= 1200:
        raise RowError(f"{length[0]} is not a length of time")
    return total


def fields_check(model: type[Model], row: Row, names: Iterable[str]) -> dict[str, Any]:
    """The row's values for these fields, each within the bounds that the admin also holds."""
    values = {}
    for name in names:
        if (value := row.get(name)) is not None:
            field: Any = model._meta.get_field(name)
            try:
                value = round(value, 2) if isinstance(value, Decimal) else value
                values[name] = field.clean(value, None)
            except ValidationError as error:
                cause = error.messages[0].removesuffix(".").lower()
                raise RowError(f"{field.verbose_name} is {quoted(value)}: {cause}") from None
    return values


def constraints_check(instance: Model) -> None:
    try:
        instance.validate_constraints()
    except ValidationError as error:
        cause = error.messages[0].removesuffix(".")
        raise RowError(cause[0].lower() + cause[1:]) from None
