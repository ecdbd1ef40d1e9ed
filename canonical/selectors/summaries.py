"""Exact figures for a slice of the market. Every product reads them here.

A figure comes from a ready answer if there is one, else from blocks in memory, else from the rows.
The three agree. Their queries are plain SQL, since building one costs more than running it.
"""

from collections.abc import Collection
from dataclasses import replace
from datetime import date
from functools import partial
from typing import Any

import numpy as np
from dateutil.relativedelta import relativedelta

from canonical.market.packing import TERMS, packing_sql
from canonical.market.sheets import SEGMENTS, Sheet
from canonical.market.sifting import Sifted
from canonical.market.slices import KIND_FIELDS, Slice, window
from canonical.market.spreads import Floats
from canonical.market.summary import GROUPINGS, WHOLE_JSON, Grouping, Summary
from canonical.models.summaries import NO_PLACE
from canonical.selectors.shelf import Shelf, fetch, shelf_current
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
    shelf = shelf_current()
    for start in (None,) if piece.project_ids is not None else (lately, None):
        sheets = _sheets(replace(piece, start=start), shelf)
        if recent := _recent(piece, *Sifted(replace(piece, start=start), sheets).span):
            summary = _summary(recent, sheets, shelf, by)
            if summary.n >= THIN_SAMPLE:
                return recent, summary
    return piece, _summary(piece, sheets, shelf, by)


def slice_recent(piece: Slice, whole: Summary) -> Slice | None:
    """None if all of the slice's rows are recent."""
    return _recent(piece, whole.first, whole.last)


def summary_computed(piece: Slice, *, by: Collection[Grouping] = ()) -> Summary:
    """As `summary_of`, but never from a ready answer."""
    shelf = shelf_current()
    return _summary(piece, _sheets(piece, shelf), shelf, by)


def values_of(piece: Slice) -> Floats:
    """The values of the rows that count, in rising order."""
    return Sifted(piece, _sheets(piece, shelf_current())).ordered


def _recent(piece: Slice, first: date | None, last: date | None) -> Slice | None:
    if first and last and last.year > RECENT.years and first < last - RECENT:
        return replace(piece, start=last - RECENT)
    return None


def _ready(piece: Slice, by: Collection[Grouping]) -> Summary | None:
    if piece.known_on or piece.project_ids is not None or piece.bedrooms is not None:
        return None
    groups = "".join(f", groups[{GROUPINGS.index(grouping) + 1}]" for grouping in by)
    found = fetch(f"SELECT whole{groups} FROM canonical_marketanswer WHERE key = %s", [piece.key])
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


def _summary(piece: Slice, sheets: list[Sheet], shelf: Shelf, by: Collection[Grouping]) -> Summary:
    sifted = Sifted(piece, sheets)
    groups = {each: partial(sifted.group, each) for each in by}
    if "cover" in groups:
        groups["cover"] = partial(_cover, piece)
    is_named = sifted.source_counts.keys() <= shelf.sources.keys()
    # Rows that were read from the table may be of an import that has only just landed.
    sources = (shelf if is_named else shelf_current()).sources
    return Summary(sifted.whole(sources), groups, sifted.places)


def _sheets(piece: Slice, shelf: Shelf) -> list[Sheet]:
    """At least the rows that the slice considers."""
    sheets = shelf.sheets_for(piece) if piece.project_ids is None else None
    return [_sheet_packed_now(piece)] if sheets is None else sheets


def _sheet_packed_now(piece: Slice) -> Sheet:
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
    terms, values = (each or b"" for each in fetch(sql, list(where.values()))[0])
    # Only a slice of another segment than homes reads this column, and all its rows are of it.
    segments = np.full(len(terms) // TERMS.itemsize, SEGMENTS.index(piece.segment))
    return Sheet(terms, {column: values}, segments)


def _cover(piece: Slice) -> Floats:
    where, parameters = _scope(piece)
    spans = fetch(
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
