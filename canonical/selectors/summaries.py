"""Exact figures for a slice of the market. Every product reads them here.

A figure comes from a ready answer if there is one, else from packed blocks, else from the rows.
The three agree. Their queries are plain SQL, since building one costs more than running it.
"""

from collections.abc import Collection, Sequence
from dataclasses import replace
from datetime import date
from functools import partial
from typing import Any

import numpy as np
import psycopg
from dateutil.relativedelta import relativedelta
from django.db import connection

from canonical.market.packing import Rows, packing_sql
from canonical.market.sifting import Sifted
from canonical.market.slices import KIND_FIELDS, Slice, window
from canonical.market.spreads import Floats
from canonical.market.summary import GROUPINGS, WHOLE_JSON, Grouping, Summary
from canonical.models.summaries import NO_MONTH, NO_PLACE
from proppie.facts import THIN_SAMPLE

# With no first day given, a recent summary looks back this far from its newest row.
RECENT = relativedelta(months=24)
_LATELY_DAYS = 920


def summary_of(piece: Slice, *, by: Collection[Grouping] = ()) -> Summary:
    return _ready(piece, by) or summary_computed(piece, by=by)


def summary_recent(piece: Slice, *, by: Collection[Grouping] = ()) -> tuple[Slice, Summary]:
    """Narrow a slice with no first day to its newest rows, unless that leaves too few."""
    if piece.start:
        return piece, summary_of(piece, by=by)
    if ready := _ready(piece, by):
        recent = slice_recent(piece, ready)
        if recent and (summary := summary_of(recent, by=by)).n >= THIN_SAMPLE:
            return recent, summary
        return piece, ready
    # In a live market the newest rows are at hand, and so the oldest need not be read.
    lately, _end = window(_LATELY_DAYS, end=piece.end or piece.known_on)
    for start in (None,) if piece.project_ids is not None else (lately, None):
        rows = _rows(replace(piece, start=start))
        first, last = Sifted(replace(piece, start=start), rows).span
        if recent := _recent(piece, first, last):
            summary = _summary(recent, rows, by)
            if summary.n >= THIN_SAMPLE:
                return recent, summary
    return piece, _summary(piece, rows, by)


def slice_recent(piece: Slice, whole: Summary) -> Slice | None:
    """None if all of the slice's rows are recent."""
    return _recent(piece, whole.first, whole.last)


def summary_computed(piece: Slice, *, by: Collection[Grouping] = ()) -> Summary:
    """As `summary_of`, but never from a ready answer."""
    return _summary(piece, _rows(piece), by)


def values_of(piece: Slice) -> Floats:
    """The values of the rows that count, in rising order."""
    return Sifted(piece, _rows(piece)).ordered


def _recent(piece: Slice, first: date | None, last: date | None) -> Slice | None:
    if first and last and last.year > RECENT.years and first < last - RECENT:
        return replace(piece, start=last - RECENT)
    return None


def _ready(piece: Slice, by: Collection[Grouping]) -> Summary | None:
    if piece.known_on or piece.project_ids is not None or piece.bedrooms is not None:
        return None
    groups = "".join(f", groups[{GROUPINGS.index(grouping) + 1}]" for grouping in by)
    found = _fetch(f"SELECT whole{groups} FROM canonical_marketanswer WHERE key = %s", [piece.key])
    if not found:
        return None
    whole, *tables = found[0]
    return Summary(
        WHOLE_JSON.validate_json(whole),
        {
            each: partial(np.frombuffer, table, "<f8")
            for each, table in zip(by, tables, strict=True)
        },
    )


def _summary(piece: Slice, rows: Rows, by: Collection[Grouping]) -> Summary:
    sifted, sources = Sifted(piece, rows), []
    if ids := list(sifted.source_counts):
        sql = "SELECT id, name, is_demo FROM canonical_source WHERE id = ANY(%s::bigint[])"
        sources = _fetch(sql, [ids])
    groups = {each: partial(sifted.group, each) for each in by}
    if "cover" in groups:
        groups["cover"] = partial(_cover, piece)
    return Summary(sifted.whole({pk: (name, is_demo) for pk, name, is_demo in sources}), groups)


def _rows(piece: Slice) -> Rows:
    """At least the rows that the slice considers."""
    if piece.project_ids is None:
        where, parameters = _scope(piece)
        if not piece.is_of_homes:
            where, parameters = f"{where} AND segment = %s", [*parameters, str(piece.segment)]
        first = piece.start.replace(day=1) if piece.start else NO_MONTH
        # Joining many places' blocks into one value is slower than joining them a month at a time.
        grouping = "" if len(piece.place_ids or ()) == 1 else "GROUP BY month"
        parts = _fetch(
            "SELECT bool_or(is_stale), string_agg(terms, ''), "
            f"string_agg({piece.measured.column}, '') "
            f"FROM canonical_marketblock WHERE {where} AND kind = %s AND month BETWEEN %s AND %s "
            f"{grouping}",
            [*parameters, piece.measured.kind, first, piece.end or date.max],
        )
        if not any(is_stale for is_stale, _, _ in parts):
            return Rows.unpack(*(b"".join(part[at] or b"" for part in parts) for at in (1, 2)))
    return _rows_packed_now(piece)


def _rows_packed_now(piece: Slice) -> Rows:
    model, kind, column = piece.measured
    where: dict[str, Any] = {f"{KIND_FIELDS[model]} = %s": kind}
    if piece.project_ids is not None:
        where["project_id = ANY(%s::bigint[])"] = list(piece.project_ids)
    elif piece.place_ids is not None:
        where["place_id = ANY(%s::bigint[])"] = list(piece.place_ids)
    else:
        where["is_demo = %s"] = piece.is_demo
    segment = None if piece.is_of_homes else str(piece.segment)
    limits = {"day >= %s": piece.start, "day <= %s": piece.end, "segment = %s": segment}
    where |= {condition: limit for condition, limit in limits.items() if limit}
    sql = f"{packing_sql(model, column)} WHERE {' AND '.join(where)}"
    return Rows.unpack(*_fetch(sql, list(where.values()))[0])


def _cover(piece: Slice) -> Floats:
    where, parameters = _scope(piece)
    spans = _fetch(
        f"SELECT place, min(first), max(last) FROM canonical_marketcover WHERE {where} "
        "AND place <> %s AND known_from <= %s AND first IS NOT NULL GROUP BY place ORDER BY place",
        [*parameters, NO_PLACE, piece.known_on or date.max],
    )
    return np.array([(pk, first.toordinal(), last.toordinal()) for pk, first, last in spans], float)


def _scope(piece: Slice) -> tuple[str, list[Any]]:
    if piece.place_ids is None:
        return '"table" = %s AND is_demo = %s', [piece.measured.table, piece.is_demo]
    places = [pk for pk in piece.place_ids if pk != NO_PLACE]
    return '"table" = %s AND place = ANY(%s::bigint[])', [piece.measured.table, places]


def _fetch(sql: str, parameters: Sequence[Any]) -> list[tuple[Any, ...]]:
    """Django's own cursor takes results as text, which doubles the size of bytes."""
    connection.ensure_connection()
    connection.validate_no_broken_transaction()
    binary = psycopg.Cursor(connection.connection)
    binary.format = psycopg.pq.Format.BINARY
    wrap = connection.make_debug_cursor if connection.queries_logged else connection.make_cursor
    with wrap(binary) as cursor:  # type: ignore[arg-type]
        cursor.execute(sql, parameters)
        return cursor.fetchall()
