"""A slice's figures as anyone would write them in SQL: what summaries must equal, and outrun."""

from collections.abc import Collection
from math import isclose
from typing import Any

from django.db import connection

from canonical.market.slices import LEAST_MARKET_VALUE, Measure, Slice
from canonical.market.spreads import FRACTIONS, Spread
from canonical.market.summary import Grouping, Summary, first_day
from canonical.models.market import LeftOut
from proppie.formats import SQM_PER_SQFT

Figures = dict[str, Any]

_AREA = f"CASE segment WHEN 'land' THEN area_sqm / {SQM_PER_SQFT} ELSE carpet_sqft END"
_SALES, _LEASES = "transaction WHERE deed = 'sale'", "transaction WHERE deed = 'lease'"
_OFFERS, _LETTINGS = "listing WHERE offer = 'sale'", "listing WHERE offer = 'rent'"
_PRICE, _RENT = "nullif(consideration, 0)::float8", "nullif(rent, 0)::float8"
_MEASURES: dict[Measure, tuple[str, str]] = {
    "sale_price": (_PRICE, _SALES),
    "sale_rate": (
        f"CASE segment WHEN 'land' THEN {_PRICE} / nullif({_AREA}, 0) ELSE rate END",
        _SALES,
    ),
    "sale_area": (f"nullif({_AREA}, 0)", _SALES),
    "reckoner_gap": (
        f"CASE WHEN market_value >= {LEAST_MARKET_VALUE} "
        f"THEN ({_PRICE} / market_value::float8 - 1) * 100 END",
        _SALES,
    ),
    "lease_rent": (_RENT, _LEASES),
    "lease_rate": (f"{_RENT} / nullif({_AREA}, 0)", _LEASES),
    "asking_price": ("price::float8", _OFFERS),
    "asking_rate": ("rate", _OFFERS),
    "asking_rent": ("price::float8", _LETTINGS),
    "asking_rent_rate": ("price::float8 / carpet_sqft", _LETTINGS),
}
_KEYS = {
    **{
        unit: f"date_trunc('{unit}', day::timestamp)::date" for unit in ("month", "quarter", "year")
    },
    "place": "place_id",
    "bedrooms": "CASE WHEN layout <> 'RK' THEN bedrooms END",
}
_AS_JSON = "(SELECT json_agg(part) FROM (SELECT {}) AS part)"
_SPREAD = (
    f"count(*), percentile_cont(ARRAY{list(FRACTIONS)}) WITHIN GROUP (ORDER BY value), sum(value)"
)


def plain_figures(piece: Slice, *, by: Collection[Grouping] = ()) -> Figures:
    """One statement, which reads the table once."""
    value, rows = _MEASURES[piece.measure]
    flaw = "flaw" if piece.segment == "residential" else "segment_flaw"
    keys: dict[str, str] = {each: _KEYS[each] for each in by if each in _KEYS}
    if rows in (_SALES, _LEASES) and "bedrooms" in keys:
        keys["bedrooms"] = "NULL::int"
    parts: dict[str, str] = {
        "spread": f"{_SPREAD}, min(day), max(day) FROM counted HAVING count(*) > 0",
        "left_out": "reason, count(*) FROM considered WHERE reason <> '' GROUP BY 1",
        "sources": "source_id, count(*), max(known_from) FROM counted GROUP BY 1",
        **{
            each: f"by_{each}::text, {_SPREAD} FROM counted WHERE by_{each} IS NOT NULL GROUP BY 1"
            for each in keys
        },
    }
    if "place_month" in by:
        parts["place_month"] = (
            f"place_id, {_KEYS['month']}, count(*) FROM counted WHERE day IS NOT NULL GROUP BY 1, 2"
        )
    sql = f"""
        WITH considered AS MATERIALIZED (
            SELECT day, place_id, source_id, known_from, {value} AS value, CASE
                WHEN repeat_from <= coalesce(%(known_on)s::date, 'infinity') THEN '{LeftOut.REPEAT}'
                WHEN {flaw} <> '' THEN {flaw}
                WHEN place_id IS NULL THEN '{LeftOut.NO_PLACE}'
                WHEN {value} IS NULL THEN '{piece.lacking}' ELSE '' END AS reason
                {"".join(f", {key} AS by_{each}" for each, key in keys.items())}
            FROM canonical_{rows} AND {" AND ".join(_conditions(piece))}
        ), counted AS NOT MATERIALIZED (SELECT * FROM considered WHERE reason = '')
        SELECT {", ".join(map(_AS_JSON.format, parts.values()))}
    """
    lists = {key: list(getattr(piece, key) or ()) for key in ("place_ids", "project_ids")}
    with connection.cursor() as cursor:
        cursor.execute(sql, vars(piece) | lists)
        found = zip(parts, cursor.fetchone(), strict=True)
    return {part: sorted(list(row.values()) for row in rows or ()) for part, rows in found}


def figures_of(summary: Summary) -> Figures:
    """In the shape that `plain_figures` gives."""
    days = [day and str(day) for day in (summary.first, summary.last)]
    figures = {
        "spread": [[*_cells(summary.spread), *days]] if summary.spread else [],
        "left_out": [list(pair) for pair in summary.left_out.items()],
        "sources": [[each.id, each.n, str(each.as_of)] for each in summary.sources],
    }
    for each in _KEYS.keys() & summary.groups.keys():
        spreads = getattr(summary, f"by_{each}")
        figures[each] = [[str(key), *_cells(spread)] for key, spread in spreads.items()]
    if "place_month" in summary.groups:
        cells = summary.place_months.tolist()
        figures["place_month"] = [[place, str(first_day(month)), n] for place, month, n in cells]
    return {part: sorted(rows) for part, rows in figures.items()}


class _Sum:
    """A sum of floats depends on their order, so it alone is not compared to the bit."""

    def __init__(self, total: float) -> None:
        self._total = total

    def __eq__(self, other: Any) -> bool:
        return isclose(self._total, other, rel_tol=1e-9, abs_tol=1e-6)

    def __repr__(self) -> str:
        return f"about {self._total}"


def _cells(spread: Spread) -> list[Any]:
    return [spread.n, list(spread[1:-1]), _Sum(spread.total)]


def _conditions(piece: Slice) -> list[str]:
    is_deed = piece.measured.table == "transaction"
    conditions = {
        "project_id = ANY(%(project_ids)s)": piece.project_ids is not None,
        "place_id = ANY(%(place_ids)s)": piece.project_ids is None and piece.place_ids is not None,
        "is_demo = %(is_demo)s": piece.project_ids is None and piece.place_ids is None,
        "segment = %(segment)s": piece.segment != "residential",
        "day >= %(start)s": piece.start,
        "day <= %(end)s": piece.end,
        "known_from <= %(known_on)s": piece.known_on,
        "false" if is_deed else "bedrooms = %(bedrooms)s AND layout <> 'RK'": piece.bedrooms,
    }
    return [condition for condition, applies in conditions.items() if applies]
