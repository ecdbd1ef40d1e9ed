"""Every widget, in the order in which a dashboard shows them."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Any, Literal, NamedTuple

from pydantic import BaseModel, create_model

from analytix.widgets import figures
from analytix.widgets.market.prices import price_distribution, price_trend
from analytix.widgets.market.reckoner import reckoner_gap
from analytix.widgets.market.velocity import velocity_heatmap
from analytix.widgets.market.yields import rental_yield
from analytix.widgets.policy import policy_feed
from analytix.widgets.query import WidgetType
from analytix.widgets.register.comparables import comparables
from analytix.widgets.register.league import developer_league
from analytix.widgets.register.pipeline import completion_pipeline
from analytix.widgets.register.supply import supply_absorption
from analytix.widgets.results import Figure, WidgetResult
from analytix.widgets.sentiment import sentiment
from analytix.widgets.work import Ask, Worked

_ALWAYS = ("micromarket", "city", "district", "project", "known_on", "demo")
_WINDOWS = {
    "back": ("days", "start", "end", "anchor"),
    "ahead": ("days", "start", "end"),
    "none": (),
}
_PAGED = ("limit", "offset")


class Column(NamedTuple):
    name: str
    title: str
    unit: str
    description: str


@cache
def columns_of(row: type[BaseModel]) -> tuple[Column, ...]:
    """A row's columns, with those that every figure has last."""
    columns = [
        Column(name, field.title or name, str(extra["unit"]), field.description or "")
        for name, field in row.model_fields.items()
        if isinstance(extra := field.json_schema_extra, dict)
    ]
    return tuple(sorted(columns, key=lambda column: column.name in Figure.model_fields))


@dataclass(frozen=True, kw_only=True)
class Widget:
    work: Callable[[Ask], Worked]
    title: str
    description: str
    method: str
    row: type[Figure]
    summary: type[Figure]
    # Which way `days` runs from today.
    window: Literal["back", "ahead", "none"] = "back"
    options: tuple[str, ...] = ()

    @property
    def type(self) -> WidgetType:
        return WidgetType(self.work.__name__)

    @property
    def columns(self) -> tuple[Column, ...]:
        return columns_of(self.row)

    @cached_property
    def filters(self) -> tuple[str, ...]:
        return (*_ALWAYS, *_WINDOWS[self.window], *self.options)

    @cached_property
    def result(self) -> Any:
        """The class of its results, under a name of its own for the API's schema."""
        base = WidgetResult[self.row, self.summary]  # type: ignore[name-defined]
        return create_model(f"{self.type.title().replace('_', '')}Result", __base__=base)


_WIDGETS = (
    Widget(
        work=velocity_heatmap,
        title="Sales velocity",
        description="Registered sales in each place and period.",
        method="Arm's-length sales, by the day of the deed. A period outside the days that a "
        "place's files span is unknown.",
        row=figures.Velocity,
        summary=figures.Velocity,
        options=("developer", "segment", "period", *_PAGED),
    ),
    Widget(
        work=price_trend,
        title="Price trend",
        description="The median rate per sq ft of carpet, period by period.",
        method="Registered sales; failing those, asking prices; failing those, the city's series. "
        "The mix of homes sold changes, so this is not an index.",
        row=figures.Price,
        summary=figures.Price,
        options=("developer", "segment", "period", "basis", "bedrooms"),
    ),
    Widget(
        work=price_distribution,
        title="Price distribution",
        description="How rates per sq ft of carpet are spread.",
        method="Registered sales; failing those, asking prices. Bands are of equal width, with "
        "open ones for the tails.",
        row=figures.PriceBand,
        summary=figures.Price,
        options=("developer", "segment", "basis", "bedrooms"),
    ),
    Widget(
        work=supply_absorption,
        title="Supply and absorption",
        description="Apartments registered, booked and left, and the pace of bookings.",
        method="Sums over each project's last filing. The pace is the change in bookings between "
        "its last two.",
        row=figures.Supply,
        summary=figures.Supply,
        window="none",
        options=("developer", "segment", "group_by", *_PAGED),
    ),
    Widget(
        work=completion_pipeline,
        title="Completion pipeline",
        description="Projects and apartments by the completion date that promoters filed.",
        method="The extended, else revised, else proposed date of each project's last filing.",
        row=figures.Pipeline,
        summary=figures.Pipeline,
        window="ahead",
        options=("developer", "segment", "period"),
    ),
    Widget(
        work=reckoner_gap,
        title="Gap to the ready reckoner",
        description="How far registered prices are above the government's valuation.",
        method="The median, over sales, of the price against the market value on the same deed.",
        row=figures.Gap,
        summary=figures.Gap,
        options=("developer", "segment", "period"),
    ),
    Widget(
        work=rental_yield,
        title="Rental yield",
        description="A year's median rent over the median price, before any cost.",
        method="Listings with the same number of bedrooms, two unless you say; or registered "
        "leases against registered sales.",
        row=figures.Yield,
        summary=figures.Yield,
        options=("developer", "segment", "basis", "bedrooms", *_PAGED),
    ),
    Widget(
        work=developer_league,
        title="Developer league table",
        description="Developers by the percentile of their record among their peers.",
        method="Developer Trust sets slippage, complaints and lapses against what is usual for "
        "like projects. Peers are promoters of like size.",
        row=figures.Standing,
        summary=figures.Count,
        window="none",
        options=("developer", "segment", *_PAGED),
    ),
    Widget(
        work=comparables,
        title="Comparables",
        description="The projects most like one project.",
        method="Weighted likeness of location, segment, size, price, completion date and size of "
        "developer, among the projects of its district.",
        row=figures.Comparable,
        summary=figures.Comparable,
        window="none",
        options=("segment", *_PAGED),
    ),
    Widget(
        work=policy_feed,
        title="Policy feed",
        description="Government Resolutions that bear on property here.",
        method="Matched by the place's name, then a corridor that serves it, then its planning "
        "authority.",
        row=figures.Policy,
        summary=figures.Count,
        options=_PAGED,
    ),
    Widget(
        work=sentiment,
        title="Sentiment",
        description="What people have said in public, by topic.",
        method="The mean score of mentions, each from -1 to 1, with near-duplicates counted once.",
        row=figures.Tone,
        summary=figures.Tone,
        options=("developer",),
    ),
)

WIDGETS = {widget.type: widget for widget in _WIDGETS}
