"""How many sales were registered, place by place and period by period."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass
from datetime import date, timedelta
from functools import cached_property, lru_cache
from typing import Self

import numpy as np

from analytix.widgets.evidence import Drill
from analytix.widgets.figures import Velocity
from analytix.widgets.market.series import series_of
from analytix.widgets.market.slicing import (
    Spot,
    nothing_in,
    only_from,
    reading_of,
    slice_of,
    spots_of,
)
from analytix.widgets.periods import Step, month_number, month_opening, whole
from analytix.widgets.results import status_of
from analytix.widgets.work import WHOLE, Ask, NothingToShowError, Worked
from canonical.models.summaries import MarketCover
from canonical.scoring.records import DAYS_PER_MONTH
from canonical.stamps import Stamps
from proppie.jsonlines import BadInputError

PLACES_SHOWN = 12
PLACES_MAPPED = 100
MOST_CELLS = 10_000
# Over fewer days than this, a monthly rate would be mostly guesswork.
FEWEST_DAYS = 14
NOTE = "Only deeds that have been imported are counted, and a file may hold just a sample."


@dataclass(frozen=True)
class Cover:
    """The days that files span. Between the two ends, a month is covered whole or not at all."""

    first: date
    last: date
    months: frozenset[int]

    @classmethod
    def spanning(cls, first: date, last: date) -> Self:
        return cls(first, last, frozenset(_months(first, last)))

    @classmethod
    def of(cls, covers: Collection["Cover"]) -> Self:
        first, last = min(each.first for each in covers), max(each.last for each in covers)
        return cls(first, last, frozenset().union(*(each.months for each in covers)))

    @cached_property
    def gaps(self) -> set[int]:
        return set(_months(self.first, self.last)) - self.months

    def days_in(self, step: Step) -> int:
        start, end = max(step.start, self.first), min(step.end, self.last)
        days = max(0, (end - start).days + 1)
        for month in self.gaps:
            closes = month_opening(month + 1) - timedelta(1)
            days -= max(0, (min(end, closes) - max(start, month_opening(month))).days + 1)
        return days


def velocity_heatmap(ask: Ask) -> Worked:
    reading = reading_of(ask, slice_of(ask, "sale_price"), by=("place_month",))
    if not reading.summary.n:
        return _yearly(ask, nothing_in(ask, reading))
    (period, steps), window = reading.steps(ask.query.period), reading.window
    counts = reading.summary.place_months
    places, position = np.unique(counts[:, 0], return_inverse=True)
    totals = dict(zip(places.tolist(), np.bincount(position, counts[:, 2]).tolist(), strict=True))
    spots = spots_of(ask.store)
    busiest = sorted(totals, key=lambda place: (-totals[place], spots[place].key))
    shown = ask.page(busiest, limit=PLACES_MAPPED if period == "all" else PLACES_SHOWN)
    if len(shown) * len(steps) > MOST_CELLS:
        raise BadInputError(f"limit: that is over {MOST_CELLS:,} cells. Ask for fewer places.")

    def cover(*places: int) -> Cover:
        held = (_cover(ask.store, place, ask.query.known_on or date.max) for place in places)
        return Cover.of(
            [each for each in held if each] or [Cover.spanning(window.start, window.end)]
        )

    months = {step: _months(step.start, step.end) for step in steps}
    rows, cells = [], {}
    for place in shown:
        covered, by_month = cover(place), dict(counts[counts[:, 0] == place, 1:].tolist())
        for step, within in months.items():
            sales = sum(by_month.get(month, 0) for month in within)
            rows.append(_cell(spots[place], step, sales, covered.days_in(step)))
            cells[rows[-1].key] = place, step

    def drill(key: str) -> Drill:
        return (
            reading.drill() if key == WHOLE else reading.drill(cells[key][1], place=cells[key][0])
        )

    days = cover(*busiest[:PLACES_SHOWN]).days_in(reading.whole)
    return Worked(
        rows=rows,
        summary=_cell(_everywhere(ask), reading.whole, reading.summary.n, days, key=WHOLE),
        drill=drill,
        period=period,
        total_rows=len(busiest),
        notes=[NOTE],
        only_from=only_from(ask, reading, busiest),
        **reading.passport(),
    )


def _cell(spot: Spot, step: Step, sales: int, days: int, *, key: str = "") -> Velocity:
    is_known = bool(days or sales)
    return Velocity(
        key=key or f"{spot.key}|{step.label}",
        n=sales if is_known else None,
        status=status_of(sales, fewest=0) if is_known else "unknown",
        place_key=spot.key,
        place=spot.name,
        latitude=spot.latitude,
        longitude=spot.longitude,
        sales=sales if is_known else None,
        sales_per_month=round(sales / days * DAYS_PER_MONTH, 1) if days >= FEWEST_DAYS else None,
        partial=is_known and days <= (step.closes - step.opens).days,
        **step.dated,
    )


def _everywhere(ask: Ask) -> Spot:
    place = ask.scope.area.place if ask.scope.area else None
    point = (place.latitude, place.longitude) if place else (None, None)
    return Spot(ask.scope.named[-1].key, ask.scope.name, *point)


def _months(start: date, end: date) -> range:
    return range(month_number(start), month_number(end) + 1)


@lru_cache(maxsize=4_096)
def _cover(store: Stamps, place: int, known_on: date) -> Cover | None:
    files = [cover for dated, cover in _files(store).get(place, ()) if dated <= known_on]
    return Cover.of(files) if files else None


@lru_cache(maxsize=2)
def _files(store: Stamps) -> dict[int, list[tuple[date, Cover]]]:
    """For each place: the date of each file of deeds, and the days that its rows span."""
    covers = MarketCover.objects.filter(table="transaction")
    files = defaultdict(list)
    for place, dated, first, last in covers.values_list("place", "known_from", "first", "last"):
        if first and last:
            files[place].append((dated, Cover.spanning(first, last)))
    return dict(files)


def _yearly(ask: Ask, otherwise: NothingToShowError) -> Worked:
    """Where no deed is held, someone else's yearly count of flats sold stands in."""
    scope = ask.scope
    is_plain = not (scope.project or scope.developers) and ask.query.segment in (
        None,
        "residential",
    )
    place = scope.area.place if scope.area and is_plain and not otherwise.available else None
    if not (place and (series := series_of(ask, place.entity, "flats_sold", "year"))):
        raise otherwise
    spot, steps = _everywhere(ask), list(series.points)
    sales = [int(point.number or 0) for point in series.points.values()]
    days = [(step.end - step.start).days + 1 for step in steps]
    rows = [
        _cell(spot, step, sold, length, key=step.label).model_copy(update={"n": 1})
        for step, sold, length in zip(steps, sales, days, strict=True)
    ]
    summary = _cell(spot, whole(steps[0].start, steps[-1].end), sum(sales), sum(days), key=WHOLE)
    return Worked(
        rows=rows,
        summary=summary.model_copy(update={"n": len(rows)}),
        drill=series.drill,
        basis="yearly_summary",
        period="year",
        total_rows=1,
        notes=[f"{otherwise} Yearly counts of flats sold stand in. Their method is not stated."],
        **series.passport(),
    )
