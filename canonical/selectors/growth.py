"""Imported price series as tables for the forecaster."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import date
from math import log

import numpy as np
from dateutil.relativedelta import relativedelta
from django.db.models import Q, QuerySet

from canonical.models import Entity, Observation, Source
from canonical.stamps import until_changed
from proppie.finance.growth import YEAR, Floats

# Older years belong to another market: India's index more than doubled from 2009 to 2013.
LOOK_BACK_YEARS = 12

SERIES = {
    "city_price": Q(attribute="city_price", qualifier=""),
    "price_index": Q(attribute="price_index", qualifier__in=["", "nominal"]),
}


@dataclass(frozen=True)
class Series:
    entity_id: int
    key: str
    name: str
    source_id: int
    start: date
    end: date
    count: int
    last_id: int


@dataclass(frozen=True)
class Panel:
    series: list[Series]
    # A row for each series and a column for each quarter, with NaN in the gaps.
    log_prices: Floats


def series_observations(attribute: str) -> QuerySet[Observation]:
    found = Observation.objects.filter(SERIES[attribute], number__gt=0)
    return found.order_by("as_of", "record__file__as_of", "pk")


@until_changed(Observation, Entity, Source, size=16)
def price_panel(attribute: str, *, is_demo: bool = False, known_on: date | None = None) -> Panel:
    """Each place's longest series. Sources are never spliced, since their levels differ."""
    rows = series_observations(attribute).filter(entity__is_demo=is_demo, source__is_demo=is_demo)
    rows = rows.filter(as_of__lte=known_on) if known_on else rows
    columns = ("entity__key", "entity_id", "entity__name", "source_id", "as_of", "number", "pk")
    points = defaultdict(list)
    for key, entity_id, name, source_id, *point in rows.values_list(*columns):
        points[key, entity_id, name, source_id].append(point)
    longest: dict[str, tuple[Series, dict[int, float]]] = {}
    for (key, entity_id, name, source_id), every_point in sorted(points.items()):
        since = every_point[-1][0] - relativedelta(years=LOOK_BACK_YEARS)
        held = [point for point in every_point if point[0] >= since]
        quarters = {day.year * YEAR + (day.month - 1) // 3: log(price) for day, price, _pk in held}
        if key not in longest or len(quarters) > longest[key][0].count:
            start, end, last_id = held[0][0], held[-1][0], max(pk for *_rest, pk in held)
            series = Series(entity_id, key, name, source_id, start, end, len(quarters), last_id)
            longest[key] = series, quarters
    every = [quarter for _series, quarters in longest.values() for quarter in quarters]
    first = min(every, default=0)
    table = np.full((len(longest), max(every, default=0) - first + 1), np.nan)
    for row, (_series, quarters) in zip(table, longest.values(), strict=True):
        row[[quarter - first for quarter in quarters]] = list(quarters.values())
    table.flags.writeable = False
    return Panel([series for series, _quarters in longest.values()], table)
