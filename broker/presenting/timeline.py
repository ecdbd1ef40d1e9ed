"""The geometry of a timeline. Across is in percent, so that its text keeps its size on a phone."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from proppie.facts import Fact
from proppie.presenting.fan import MOST_LABELS, Tick

TOP, LANE, AXIS = 46, 46, 24
# Room for a dot or a year's label at either end.
MARGIN = 5


@dataclass(frozen=True)
class Lane:
    """A bar from the registration, or else the start of the axis, to one filed date."""

    label: str
    day: date
    y: int
    end: str
    # Where the date first proposed falls, if this one is later.
    slip_from: str
    is_current: bool


@dataclass(frozen=True)
class Timeline:
    lanes: list[Lane]
    years: list[Tick]
    start: str
    today: str
    bottom: int
    height: int


def timeline_of(rows: Sequence[tuple[str, Fact]], *, today: date) -> Timeline | None:
    """None where no completion date is filed."""
    dated = [(label, f.attribute, f.value) for label, f in rows if isinstance(f.value, date)]
    days = {attribute: day for _label, attribute, day in dated}
    filed = [row for row in dated if row[1] != "registration_date"]
    if not filed:
        return None
    years = [today.year, *(day.year for _label, _attribute, day in dated)]
    first, last = date(min(years), 1, 1), date(max(years), 12, 31)

    def x(day: date) -> str:
        return f"{MARGIN + (100 - 2 * MARGIN) * (day - first) / (last - first):.1f}%"

    proposed = days.get("completion_date_proposed", date.max)
    lanes = [
        Lane(
            label=label,
            day=day,
            y=TOP + LANE * position,
            end=x(day),
            slip_from=x(proposed) if day > proposed else "",
            is_current=attribute == "completion_date",
        )
        for position, (label, attribute, day) in enumerate(filed)
    ]
    step = math.ceil((last.year - first.year + 1) / MOST_LABELS)
    bottom = lanes[-1].y + AXIS
    return Timeline(
        lanes=lanes,
        years=[Tick(x(date(y, 1, 1)), str(y)) for y in range(first.year, last.year + 1, step)],
        start=x(days.get("registration_date", first)),
        today=x(today),
        bottom=bottom,
        height=bottom + AXIS,
    )
