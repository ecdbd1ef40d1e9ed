"""Cut a window into calendar months, quarters or years."""

from datetime import date, timedelta
from typing import Any, NamedTuple

from analytix.widgets.query import Period
from proppie.jsonlines import BadInputError

MOST_PERIODS = 240
_MONTHS = {"month": 1, "quarter": 3, "year": 12}


class Step(NamedTuple):
    label: str
    # The calendar period's first and last day, and then those that lie in the window.
    opens: date
    closes: date
    start: date
    end: date

    @property
    def dated(self) -> dict[str, Any]:
        return {"period": self.label, "start": self.start, "end": self.end}


def period_suiting(start: date, end: date) -> Period:
    years = (end - start).days / 365
    return "month" if years <= 1.1 else "quarter" if years <= 6 else "year"


def whole(start: date, end: date) -> Step:
    return Step("all", start, end, start, end)


def steps_of(start: date, end: date, period: Period) -> list[Step]:
    if period == "all":
        return [whole(start, end)]
    months = _MONTHS[period]
    first, last = (month_number(day) // months for day in (start, end))
    if last - first >= MOST_PERIODS:
        raise BadInputError(
            f"period: the window has more than {MOST_PERIODS} {period}s. "
            "Shorten it, or choose a longer period."
        )
    steps = []
    for index in range(first, last + 1):
        opens, closes = (
            month_opening(index * months),
            month_opening((index + 1) * months) - timedelta(1),
        )
        steps.append(
            Step(_label(opens, period), opens, closes, max(opens, start), min(closes, end))
        )
    return steps


def month_number(day: date) -> int:
    return day.year * 12 + day.month - 1


def month_opening(months: int) -> date:
    return date(months // 12, months % 12 + 1, 1)


def _label(opens: date, period: Period) -> str:
    if period == "month":
        return f"{opens.year}-{opens.month:02}"
    return f"{opens.year}-Q{opens.month // 3 + 1}" if period == "quarter" else str(opens.year)
