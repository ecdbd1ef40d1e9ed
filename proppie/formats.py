"""Numbers, money and dates as readers in India write them."""

from collections.abc import Callable
from datetime import date
from decimal import ROUND_HALF_UP, Decimal

from babel.dates import format_date
from babel.numbers import format_decimal
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop, ngettext

from proppie.facts import Band, Number, Span, Unit, Value
from proppie.languages import active_language

LAKH = 100_000
CRORE = 10_000_000
SQM_PER_SQFT = 0.09290304

_MONEY_UNITS = {Unit.INR, Unit.INR_PER_SQFT, Unit.INR_PER_SQM, Unit.INR_PER_MONTH}
# Each takes the count. Only the one that is used is translated.
_UNIT_PATTERNS: dict[str, Callable[[int], str]] = {
    Unit.INR_PER_SQFT: lambda count: _("%s per sq ft"),
    Unit.INR_PER_SQM: lambda count: _("%s per sq m"),
    Unit.INR_PER_MONTH: lambda count: _("%s a month"),
    Unit.SQM: lambda count: _("%s sq m"),
    Unit.SQFT: lambda count: _("%s sq ft"),
    Unit.KM: lambda count: _("%s km"),
    Unit.DAYS: lambda count: ngettext("%s day", "%s days", count),
    Unit.MONTHS: lambda count: ngettext("%s month", "%s months", count),
    Unit.YEARS: lambda count: ngettext("%s year", "%s years", count),
    Unit.SCORE: lambda count: "%s/100",
    Unit.PERCENTILE: lambda count: _("%s percentile"),
}
# Values chosen from a list. A fact keeps the English word, and only its reader sees another.
_CATEGORIES = {
    gettext_noop("active"),
    gettext_noop("completed"),
    gettext_noop("lapsed"),
    gettext_noop("abeyance"),
    gettext_noop("deregistered"),
    gettext_noop("revoked"),
    gettext_noop("new"),
    gettext_noop("ongoing"),
    gettext_noop("residential"),
    gettext_noop("commercial"),
    gettext_noop("plot"),
    gettext_noop("piped"),
    gettext_noop("mixed"),
    gettext_noop("tanker"),
    gettext_noop("positive"),
    gettext_noop("negative"),
    gettext_noop("neutral"),
    gettext_noop("unclear"),
}


def number(value: Number | Decimal, places: int = 2) -> str:
    """Group digits in lakhs and crores, dropping trailing zeros: 12,34,567.5."""
    rounded = Decimal(str(value)).quantize(Decimal(10) ** -places, ROUND_HALF_UP)
    return format_decimal(rounded or 0, locale="en_IN", decimal_quantization=False)


def rupees(value: Number | Decimal) -> str:
    return f"{'-' if value < 0 else ''}₹{number(value).removeprefix('-')}"


def rupees_in_words(value: Number | Decimal) -> str:
    """Round to the way an amount is said aloud: ₹1.25 crore, ₹80.5 lakh."""
    sign, size = "-" if value < 0 else "", abs(float(value))
    if round(size / LAKH, 1) >= 100:
        return sign + _("₹%s crore") % number(size / CRORE)
    if size >= LAKH:
        return sign + _("₹%s lakh") % number(size / LAKH, 2 if size < 10 * LAKH else 1)
    return rupees(round(value))


def day(value: date) -> str:
    return format_date(value, "d MMMM y", locale=_locale())


def month(value: date) -> str:
    return format_date(value, "MMMM y", locale=_locale())


def window(start: date | None, end: date | None) -> str:
    ends = [month(edge) for edge in (start, end) if edge]
    if len(set(ends)) == 2:
        return _("%(start)s to %(end)s") % {"start": ends[0], "end": ends[1]}
    return ends[0] if ends else _("undated")


def months_between(earlier: date, later: date) -> int:
    """Whole months, counting the last days of two months as the same day."""
    months = (later.year - earlier.year) * 12 + later.month - earlier.month
    return months - (later.day < min(earlier.day, 28))


def ordinal(value: Number) -> str:
    whole = round(value)
    if _locale() != "en_IN":
        return str(whole)
    suffix = {1: "st", 2: "nd", 3: "rd"}.get(whole % 10, "th")
    return f"{whole}{'th' if 10 < whole % 100 < 14 else suffix}"


def category(value: str) -> str:
    return _(value) if value in _CATEGORIES else value


def value_text(value: Value, unit: str, *, in_prose: bool = True) -> str:
    """Write a fact's value. Only ranges are rounded; a single figure is always exact."""
    if isinstance(value, bool):
        return _("yes") if value else _("no")
    if isinstance(value, date):
        return day(value) if in_prose else format_date(value, "d MMM y", locale=_locale())
    if isinstance(value, str):
        return f"“{value}”" if unit == Unit.PASSAGE else category(value)
    if isinstance(value, Band):
        ends = _range_text(value.p20, value.p80, unit, rounded=True)
        middle = _with_unit(_figure(value.p50, unit, in_words=True), value.p50, unit)
        pattern = "%(range)s" if ends == middle else _("%(range)s (middle %(middle)s)")
        return pattern % {"range": ends, "middle": middle}
    if isinstance(value, Span):
        return _range_text(value.low, value.high, unit, rounded=False, in_prose=in_prose)
    return _with_unit(_figure(value, unit, in_words=in_prose and _is_round(value)), value, unit)


def _is_round(amount: Number) -> bool:
    return abs(amount) >= 10 * LAKH and amount % LAKH == 0


def _range_text(
    low: Number, high: Number, unit: str, *, rounded: bool, in_prose: bool = True
) -> str:
    in_words = rounded or (in_prose and _is_round(low) and _is_round(high))
    start, end = (_figure(edge, unit, in_words=in_words) for edge in (low, high))
    text = start if start == end else _("%(start)s to %(end)s") % {"start": start, "end": end}
    return _with_unit(text, high, unit)


def _figure(value: Number, unit: str, *, in_words: bool) -> str:
    if unit in _MONEY_UNITS:
        return rupees_in_words(value) if in_words else rupees(value)
    if unit == Unit.PERCENT:
        return f"{number(value)}%"
    if unit == Unit.PERCENTILE:
        return ordinal(value)
    return number(value, 4 if unit == Unit.NUMBER else 2)


def _with_unit(figure: str, value: Number, unit: str) -> str:
    pattern = _UNIT_PATTERNS.get(unit)
    return pattern(1 if value == 1 else 2) % figure if pattern else figure


def _locale() -> str:
    return f"{active_language()}_IN"
