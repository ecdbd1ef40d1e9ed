"""Each widget's figures from plain SQL, to time the API against and to check it by.

The league and comparables are scored by formulas in Python, so they have no counterpart here.
"""

from collections.abc import Callable
from datetime import date, timedelta
from functools import partial
from typing import Any, NamedTuple

from django.db import connection

from analytix.benchmarks.plain_documents import Figures, policy_query, sentiment_query
from analytix.benchmarks.questions import Filters
from analytix.widgets.query import WidgetType
from analytix.widgets.results import FEWEST_ROWS
from analytix.widgets.work import WHOLE
from canonical.benchmarks.plain import plain_figures
from canonical.market.slices import Measure, Slice, window
from canonical.models import Entity
from canonical.selectors.areas import Area, area_find

Row = dict[str, Any]


class Asked(NamedTuple):
    """A query with its names looked up, which is no part of the SQL's time."""

    filters: Filters
    area: Area | None
    place_ids: tuple[int, ...] | None
    place_keys: dict[int, str]

    @classmethod
    def of(cls, filters: Filters) -> "Asked":
        district = filters.get("district")
        name = f"{district} district" if district else filters.get("micromarket")
        area = area_find(name) if name else None
        keys = dict(Entity.objects.filter(kind=Entity.Kind.PLACE).values_list("pk", "key"))
        return cls(filters, area, tuple(area.place_ids()) if area else None, keys)

    def slice(self, measure: Measure) -> Slice:
        known_on, days = self.filters.get("known_on"), self.filters.get("days")
        start, end = window(days, end=known_on) if days else map(self.filters.get, ("start", "end"))
        return Slice(
            measure=measure, place_ids=self.place_ids, start=start, end=end, known_on=known_on
        )


class Counterpart(NamedTuple):
    # Gives the query to time.
    query_for: Callable[[Asked], Callable[[], Figures]]
    # Filters that fix what the widget would otherwise choose for itself.
    pinned: Filters
    key_of: Callable[[Row], str]
    columns: tuple[str, ...]
    # With fewer rows than this, the widget is right to show nothing.
    fewest: int = 1

    def agrees(self, body: Row, figures: Figures) -> bool:
        """Every figure shown is SQL's, the summary among them. The API shows one page of rows."""
        shown = {self.key_of(row): row for row in body["data"] if row["n"]}
        if not body["summary"]:
            return figures.get(WHOLE, (0,))[0] < self.fewest
        shown[WHOLE] = body["summary"]
        return all(
            tuple(row[column] for column in self.columns) == figures.get(key)
            for key, row in shown.items()
        )


def _spreads(piece: Slice, by: Any = None, places: int | None = None) -> Figures:
    """The count, median and two quartiles: of the whole, and of each group."""
    found = plain_figures(piece, by=[by] if by else [])
    spreads = {}
    rows: list[Any] = [*([WHOLE, *row] for row in found["spread"]), *found.get(by, ())]
    for key, n, quantiles, *_ in rows:
        middle = (round(quantiles[at], places) if n >= FEWEST_ROWS else None for at in (3, 2, 4))
        spreads[key] = (n, *middle)
    return spreads


def _velocity(asked: Asked) -> Figures:
    found = plain_figures(asked.slice("sale_price"), by=["place_month"])
    cells = {f"{asked.place_keys[pk]}|{month[:7]}": (n,) for pk, month, n in found["place_month"]}
    return cells | {WHOLE: (sum(n for (n,) in cells.values()),)}


def _yields(asked: Asked) -> Figures:
    let, sold = (_spreads(asked.slice(each), "place") for each in ("lease_rent", "sale_price"))
    return {
        key if key == WHOLE else asked.place_keys[int(key)]: (*let[key][:2], *sold[key][:2])
        for key in let.keys() & sold.keys()
    }


def _projects(asked: Asked, *, key: str, sums: str, where: str, **parameters: Any) -> Figures:
    area, place = asked.area, "true"
    if area and area.place:
        parameters |= {"districts": [*area.districts], "pincodes": [*area.pincodes]}
        in_place = f"(pincode = ANY(%(pincodes)s) OR place_id = {area.place.pk})"
        place = "district = ANY(%(districts)s)" if area.districts else in_place
    with connection.cursor() as cursor:
        cursor.execute(
            f"SELECT coalesce({key}, '{WHOLE}'), count(*), {sums} FROM analytix_projectstate "
            f"WHERE NOT is_demo AND rera_number <> '' AND {place} AND {where} "
            f"AND as_of <= %(day)s AND until > %(day)s GROUP BY ROLLUP ({key})",
            parameters | {"day": asked.filters.get("known_on", date.max - timedelta(days=1))},
        )
        return {key: tuple(figures) for key, *figures in cursor.fetchall()}


def _supply(asked: Asked) -> Figures:
    sums = "sum(units_total), sum(units_booked), sum(greatest(units_total - units_booked, 0))"
    where = "units_total > 0 AND units_booked IS NOT NULL"
    return _projects(asked, key="district", sums=sums, where=where)


def _pipeline(asked: Asked) -> Figures:
    start = asked.filters.get("start") or asked.filters["known_on"]
    return _projects(
        asked,
        key="to_char(completion_date, 'YYYY-MM')",
        sums="sum(units_total), count(*) FILTER (WHERE completion_date > completion_date_proposed)",
        where="completion_date BETWEEN %(start)s AND %(end)s",
        start=start,
        end=asked.filters.get("end") or start + timedelta(days=asked.filters["days"] - 1),
    )


def _later(figures: Callable[[Asked], Figures]) -> Callable[[Asked], Callable[[], Figures]]:
    return lambda asked: partial(figures, asked)


def _key(row: Row) -> str:
    return row["key"]


def _month(row: Row) -> str:
    return f"{row['key']}-01"


_MONTHLY, _REGISTERED = {"period": "month"}, {"basis": "registered"}
COUNTERPARTS = {
    WidgetType.VELOCITY_HEATMAP: Counterpart(_later(_velocity), _MONTHLY, _key, ("sales",)),
    WidgetType.PRICE_TREND: Counterpart(
        _later(lambda asked: _spreads(asked.slice("sale_rate"), "month")),
        _MONTHLY | _REGISTERED,
        _month,
        ("n", "median_rate", "p25", "p75"),
    ),
    # Its bands are not compared, so the SQL has less to do than the widget.
    WidgetType.PRICE_DISTRIBUTION: Counterpart(
        _later(lambda asked: _spreads(asked.slice("sale_rate"))),
        _REGISTERED,
        lambda row: WHOLE,
        ("n", "median_rate", "p25", "p75"),
        fewest=FEWEST_ROWS,
    ),
    WidgetType.RECKONER_GAP: Counterpart(
        _later(lambda asked: _spreads(asked.slice("reckoner_gap"), "month", places=1)),
        _MONTHLY,
        _month,
        ("n", "median_gap", "p25", "p75"),
    ),
    WidgetType.RENTAL_YIELD: Counterpart(
        _later(_yields), _REGISTERED, _key, ("rents", "median_rent", "prices", "median_price")
    ),
    WidgetType.SUPPLY_ABSORPTION: Counterpart(
        _later(_supply),
        {"group_by": "district"},
        _key,
        ("n", "units_total", "units_booked", "units_unsold"),
    ),
    WidgetType.COMPLETION_PIPELINE: Counterpart(
        _later(_pipeline), _MONTHLY, _key, ("n", "units_total", "moved_later")
    ),
    WidgetType.POLICY_FEED: Counterpart(
        lambda asked: policy_query(asked.filters, asked.area), {}, _key, ("n",)
    ),
    WidgetType.SENTIMENT: Counterpart(
        lambda asked: sentiment_query(asked.filters, asked.area),
        {},
        _key,
        ("n", "sentiment", "praising", "critical"),
    ),
}
