"""Turn a query into slices of the market, and choose the one kind of row that answers it."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from datetime import date
from functools import lru_cache
from typing import Any, NamedTuple

from analytix.widgets.drills import market_drill
from analytix.widgets.evidence import Drill
from analytix.widgets.periods import Step, period_suiting, steps_of, whole
from analytix.widgets.query import Period
from analytix.widgets.results import FEWEST_ROWS, Basis, Window
from analytix.widgets.work import Ask, NothingToShowError, window_of
from canonical.market.slices import Measure, Slice
from canonical.market.spreads import Spread
from canonical.market.summary import Grouping, Summary
from canonical.models import Listing, Place, Project
from canonical.selectors.summaries import summary_of, summary_recent
from canonical.stamps import Stamps
from proppie import formats

SEGMENTS: dict[str | None, str] = {
    None: "residential",
    "residential": "residential",
    "commercial": "commercial",
    "plots": "land",
}
ROWS_NAMED: dict[Measure, str] = {
    "sale_price": "registered sales",
    "sale_rate": "registered sales with an area",
    "reckoner_gap": "registered sales with a market value",
    "lease_rent": "registered leases",
    "asking_price": "sale listings",
    "asking_rate": "sale listings with a carpet area",
    "asking_rent": "rental listings",
}
FEW_PLACES = 5
BY_PERIOD: tuple[Grouping, ...] = ("month", "quarter", "year")


class Spot(NamedTuple):
    key: str
    name: str
    latitude: float | None
    longitude: float | None


@dataclass(frozen=True)
class Reading:
    piece: Slice
    summary: Summary

    @property
    def basis(self) -> Basis:
        return "asking" if self.piece.measured.model is Listing else "registered"

    @property
    def window(self) -> Window:
        """The days asked for; where an end is open, the day of the first or last row."""
        window = window_of(
            self.piece.start or self.summary.first, self.piece.end or self.summary.last
        )
        assert window
        return window

    @property
    def whole(self) -> Step:
        return whole(self.window.start, self.window.end)

    def steps(self, period: Period | None) -> tuple[Period, list[Step]]:
        window = self.window
        period = period or period_suiting(window.start, window.end)
        return period, steps_of(window.start, window.end, period)

    def spread_in(self, step: Step, period: Period) -> Spread | None:
        if period == "all":
            return self.summary.spread
        spreads: Mapping[date, Spread] = getattr(self.summary, f"by_{period}")
        return spreads.get(step.opens)

    def drill(self, step: Step | None = None, **narrowing: Any) -> Drill:
        if step:
            narrowing["day__range"] = (step.start, step.end)
        return market_drill(self.piece.rows().filter(**narrowing))

    def passport(self) -> dict[str, Any]:
        return {
            "basis": self.basis,
            "sources": [source.name for source in self.summary.sources],
            "as_of": self.summary.last,
            "ages_like": "registered_rate_median",
            "window": self.window,
            "left_out": self.summary.left_out,
        }

    def notes(self) -> list[str]:
        if self.basis == "asking":
            return [
                "These are asking prices, not what anyone paid. One flat may be listed more than "
                "once, so n can overstate the flats."
            ]
        if self.piece.measure == "sale_rate" and self.summary.whole.has_unstated_areas:
            return ["Where a deed does not say what its area measures, it is taken as carpet."]
        return []


def slice_of(ask: Ask, measure: Measure) -> Slice:
    """Everything but the window."""
    query, scope = ask.query, ask.scope
    if query.segment not in SEGMENTS:
        raise NothingToShowError(f"Deeds and listings do not mark a property as {query.segment}.")
    return Slice(
        measure=measure,
        segment=SEGMENTS[query.segment],
        place_ids=scope.place_ids,
        is_demo=scope.is_demo,
        project_ids=_project_ids(ask),
        bedrooms=query.bedrooms,
        known_on=query.known_on,
    )


def reading_of(ask: Ask, piece: Slice, *, by: tuple[Grouping, ...] = ()) -> Reading:
    """With no window given, the Broker's own: two years up to the newest row."""
    if not ask.has_window:
        return Reading(*summary_recent(piece, by=by))
    start, end = ask.days_back(lambda: summary_of(piece).last)
    piece = replace(piece, start=start, end=end)
    return Reading(piece, summary_of(piece, by=by))


def rates_read(ask: Ask, *, by: tuple[Grouping, ...] = ()) -> tuple[Reading, list[str]]:
    """Registered rates if there are enough, else asking ones, with a note that says so."""
    measures: dict[str | None, tuple[Measure, ...]] = {
        None: ("asking_rate",) if ask.query.bedrooms else ("sale_rate", "asking_rate"),
        "registered": ("sale_rate",),
        "asking": ("asking_rate",),
    }
    if ask.query.basis not in measures:
        raise NothingToShowError("A city's series gives one price a quarter, and no spread.")
    tried, by = [], (*by, "place")
    for measure in measures[ask.query.basis]:
        tried.append(reading_of(ask, slice_of(ask, measure), by=by))
        if tried[-1].summary.n >= FEWEST_ROWS:
            break
    best = max(tried, key=lambda reading: reading.summary.n)
    if not best.summary.n:
        raise nothing_in(ask, *tried)
    stands_in = ["Too few registered sales are held, so asking prices stand in."]
    return best, [*(stands_in if best is not tried[0] else []), *best.notes()]


def only_from(ask: Ask, reading: Reading, places: Collection[int] = ()) -> list[str]:
    """The few places that all the rows come from, if they must not pass for the wider scope."""
    area, places = ask.scope.area, places or reading.summary.places
    if (area and not area.districts) or reading.piece.project_ids is not None:
        return []
    if len(places) > FEW_PLACES:
        return []
    others = set(ask.scope.place_ids or ()) - set(places)
    if area and not Place.objects.filter(pk__in=others, level=Place.Level.MICROMARKET).exists():
        return []
    return sorted(spots_of(ask.store)[place].name for place in places)


def nothing_in(ask: Ask, *readings: Reading) -> NothingToShowError:
    """Say whether it is the window, the date known on or the store that has no rows."""
    piece, name = readings[0].piece, ask.scope.name
    rows = " or ".join(ROWS_NAMED[each.piece.measure] for each in readings)
    kinds = {"commercial": " (shops and offices)", "land": " (land)"}
    kind = f" ({piece.bedrooms} BHK)" if piece.bedrooms else kinds.get(piece.segment, "")
    what, window = f"{rows} for {name}{kind}", window_of(piece.start, piece.end)
    for each in readings if ask.has_window else ():
        if available := days_held(each.piece):
            reason = f"No {what} fall in this window."
            return NothingToShowError(reason, window=window, available=available)
    if piece.known_on:
        reason = f"No {what} are in files dated by {formats.day(piece.known_on)}."
        return NothingToShowError(reason, window=window)
    if piece.bedrooms and readings[0].basis == "registered":
        return NothingToShowError("A deed does not say how many bedrooms a flat has.")
    causes = ", ".join(f"{cause} ({n})" for cause, n in readings[0].summary.left_out.items())
    if causes:
        return NothingToShowError(f"No {what} can be used. Left out: {causes}.", window=window)
    return NothingToShowError(f"No {what} have been imported.", window=window)


def days_held(piece: Slice) -> Window | None:
    held = summary_of(replace(piece, start=None, end=None))
    return window_of(held.first, held.last)


def quartiles(spread: Spread | None, *, places: int | None = None) -> list[Any]:
    """The median and the two quartiles, or blanks where there are too few rows."""
    if spread is None or spread.n < FEWEST_ROWS:
        return [None] * 3
    return [round(each, places) for each in (spread.median, spread.p25, spread.p75)]


@lru_cache(maxsize=2)
def spots_of(store: Stamps) -> dict[int, Spot]:
    """A city's own rows are those whose locality the gazetteer lacks."""
    columns = ("pk", "level", "entity__key", "entity__name", "latitude", "longitude")
    return {
        pk: Spot(key, name if level == Place.Level.MICROMARKET else f"Elsewhere in {name}", *point)
        for pk, level, key, name, *point in Place.objects.values_list(*columns)
    }


def _project_ids(ask: Ask) -> tuple[int, ...] | None:
    scope = ask.scope
    if scope.project:
        return (scope.project.pk,)
    if not scope.developers:
        return None
    projects = Project.objects.filter(developer__in=scope.developers)
    projects = projects.filter(scope.area.projects_filter()) if scope.area else projects
    return tuple(projects.values_list("pk", flat=True))
