"""Read a date in any spelling. Only the file as a whole can say what 03/04/2024 means."""

import calendar
import re
from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from datetime import UTC, date, datetime, timedelta, timezone
from functools import lru_cache
from typing import Literal

from canonical.parsing.errors import FileRefusedError, RowError, quoted
from proppie.text import normalise, words

DateOrder = Literal["dmy", "mdy"]

INDIA = timezone(timedelta(hours=5, minutes=30))
_EXCEL_DAY_ZERO = date(1899, 12, 30)
_ENGLISH = "january february march april may june july august september october november december"
_MARATHI = "जानेवारी फेब्रुवारी मार्च एप्रिल मे जून जुलै ऑगस्ट सप्टेंबर ऑक्टोबर नोव्हेंबर डिसेंबर"
_HINDI = "जनवरी फरवरी मार्च अप्रैल मई जून जुलाई अगस्त सितंबर अक्टूबर नवंबर दिसंबर"
_MONTHS = {
    name[:length]: month
    for names in (_ENGLISH, _MARATHI, _HINDI)
    for month, name in enumerate(names.split(), 1)
    for length in (3, 4, len(name))
}
_TIME = re.compile(r"(,? (at )?|T)\d{1,2}:\d\d(:\d\d([.,]\d+)?)?( ?[ap]\.?m\.?)?", re.IGNORECASE)
_ZONE = re.compile(r"\| ?(Z|UTC|GMT|IST)? ?([+-]\d\d:?(\d\d)?)?", re.IGNORECASE)
_IN_UTC = re.compile(r"\d{4}-\d\d-\d\d[T ][\d:.]+(Z|\+00:?00)")
_YEAR_FIRST = re.compile(r"(\d{4})[-/. ]+(\d{1,2})[-/. ]+(\d{1,2})\.?|(\d{4})(\d\d)(\d\d)(?:\.0)?")
_YEAR_LAST = re.compile(r"(\d{1,2})[-/. ]+(\d{1,2})[-/. ]+(\d{4}|\d\d)\.?")
# Against this many dates in one order, one in the other is a typing slip and not a second style.
_SLIP_RATIO = 20
_LONGEST_DATE = 200


def day(cell: str, order: DateOrder | None = None) -> date:
    """A calendar day. Without `order`, a date that could be read both ways is an error."""
    spelt = _without_time(cell)
    with suppress(ValueError, OverflowError):
        if _IN_UTC.fullmatch(cell):
            return datetime.fromisoformat(cell).astimezone(INDIA).date()
        if found := _YEAR_FIRST.fullmatch(spelt):
            return date(*(int(part) for part in found.groups() if part))
        if re.fullmatch(r"\d{5}([.,]\d+)?", spelt):
            return _EXCEL_DAY_ZERO + timedelta(int(spelt[:5]))
        if re.fullmatch(r"[12]\d{9}(\d{3})?", spelt):
            return datetime.fromtimestamp(int(spelt[:10]), UTC).astimezone(INDIA).date()
        if not _YEAR_LAST.fullmatch(spelt):
            return _named(spelt)
    readings = _readings(spelt)
    if order in readings:
        return readings[order]
    if order is None and len(set(readings.values())) == 1:
        return next(iter(readings.values()))
    if order is None and readings:
        raise RowError(f"{quoted(cell)} could be day first or month first; write it as YYYY-MM-DD")
    raise RowError(f"{quoted(cell)} is not a date" + (f" in {order} order" if readings else ""))


def period_end(cell: str, order: DateOrder | None = None) -> date:
    """A day, or the last day of a month, calendar quarter or year: Jun-2013, Q1 2009, 2024."""
    parts = words(cell)
    figures = [int(part) for part in parts if part.isdecimal() and len(part) <= 4]
    months = [_MONTHS[part] for part in parts if part in _MONTHS]
    year = month = 0
    if re.fullmatch(r"(19|20)\d\d(\.0)?", cell):
        year, month = figures[0], 12
    elif months and len(figures) == 1:
        year, month = _year(figures[0]), months[-1]
    elif len(figures) == 2 and max(figures) > 1900 and len(parts) == 2 + ("q" in parts):
        year, month = max(figures), min(figures) * (3 if "q" in parts else 1)
    if year and 1 <= month <= 12:
        return date(year, month, calendar.monthrange(year, month)[1])
    return day(cell, order)


def order_of(dated_cells: Iterable[tuple[int, str]]) -> DateOrder | None:
    """Settle day and month order from a file's (line, cell) pairs; None if it does not matter."""
    proofs: Counter[DateOrder] = Counter()
    first: dict[DateOrder, tuple[int, str]] = {}
    doubt = None
    for line, cell in dated_cells:
        readings = _readings_of_cell(cell[:_LONGEST_DATE])
        if len(readings) == 1:
            (order,) = readings
            proofs[order] += 1
            first.setdefault(order, (line, cell))
        elif doubt is None and readings and readings["dmy"] != readings["mdy"]:
            doubt = (line, cell)
    fix = "Give --date-order dmy or --date-order mdy."
    if len(proofs) > 1 and min(proofs.values()) * _SLIP_RATIO > max(proofs.values()):
        (day_line, day_cell), (month_line, month_cell) = first["dmy"], first["mdy"]
        raise FileRefusedError(
            f"Line {day_line} puts the day first ({quoted(day_cell)}) and line {month_line} "
            f"the month ({quoted(month_cell)}). {fix}"
        )
    if proofs:
        return proofs.most_common(1)[0][0]
    if doubt:
        raise FileRefusedError(
            f"Line {doubt[0]}: {quoted(doubt[1])} could be day first or month first, "
            f"and no other date in the file settles it. {fix}"
        )
    return None


@lru_cache(maxsize=4096)
def _readings_of_cell(cell: str) -> dict[DateOrder, date]:
    return _readings(_without_time(cell))


def _without_time(cell: str) -> str:
    return _ZONE.sub("", _TIME.sub("|", normalise(cell))).strip()


def _readings(spelt: str) -> dict[DateOrder, date]:
    readings: dict[DateOrder, date] = {}
    if found := _YEAR_LAST.fullmatch(spelt):
        first, second, year = map(int, found.groups())
        with suppress(ValueError):
            readings["dmy"] = date(_year(year), second, first)
        with suppress(ValueError):
            readings["mdy"] = date(_year(year), first, second)
    return readings


def _named(spelt: str) -> date:
    parts = words(spelt)
    (month,) = {_MONTHS[part] for part in parts if part in _MONTHS}
    first, last = (part for part in parts if part.isdecimal())
    year, day_of_month = (first, last) if len(first) == 4 else (last, first)
    return date(_year(int(year)), month, int(day_of_month))


def _year(year: int) -> int:
    return year if year > 99 else year + (2000 if year < 70 else 1900)
