"""Rows as bytes: PostgreSQL packs them, and `sheets` unpacks them for numpy.

A change to this layout needs a migration that marks every block stale.
"""

from datetime import date
from functools import cache
from typing import Any

import numpy as np
from django.db import connection
from django.db.models import Aggregate, BinaryField
from django.db.models.expressions import RawSQL

from canonical.market.slices import COLUMNS, Column, MarketModel
from canonical.models.market import LeftOut, Listing, Transaction

# Days are ordinals, as `date.toordinal` gives them.
NO_DAY = 0
NEVER = date.max.toordinal() + 1
NO_BEDROOMS = -1
REASONS = ("", *LeftOut.values)

TERMS = np.dtype(
    [
        ("id", ">i8"),
        ("day", ">i4"),
        ("known_from", ">i4"),
        ("repeat_from", ">i4"),
        ("place", ">i4"),
        ("source", ">i4"),
        ("locality", ">i4"),  # a hash of its name
        ("bedrooms", ">i2"),
        ("flaw", "u1"),  # a position in REASONS
        ("segment_flaw", "u1"),
        ("is_area_unstated", ">i2"),
    ]
)
VALUES = np.dtype(">f8")

ORDINAL = "- DATE '0001-01-01' + 1"
_REASON = (
    "CASE {0} WHEN '' THEN 0 ELSE coalesce(array_position(%s::text[], {0}::text), "
    f"{REASONS.index(LeftOut.IMPLAUSIBLE)}) END"
)
_BEDROOMS = {
    Transaction: f"{NO_BEDROOMS}",
    Listing: f"coalesce(CASE WHEN layout <> 'RK' THEN bedrooms END, {NO_BEDROOMS})",
}
_IS_AREA_UNSTATED = {Transaction: "area_basis = 'unstated'", Listing: "false"}


class _Joined(Aggregate):
    template = "string_agg(%(expressions)s, '')"
    output_field = BinaryField()


class PackedValues(Aggregate):
    template = "string_agg(float8send(coalesce(%(expressions)s, 'NaN')), '')"
    output_field = BinaryField()


def packed_terms(model: MarketModel) -> Any:
    """An aggregate whose rows are in the same order as any `PackedValues` beside it."""
    flaws = f"{_REASON.format('flaw')} * 256 + {_REASON.format('segment_flaw')}"
    parts = (
        "int8send(id)",
        f"int4send(coalesce(day {ORDINAL}, {NO_DAY}))",
        f"int4send(known_from {ORDINAL})",
        f"int4send(coalesce(repeat_from {ORDINAL}, {NEVER}))",
        "int4send(coalesce(place_id, 0)::int)",
        "int4send(source_id::int)",
        "int4send(hashtext(locality))",
        f"int2send(({_BEDROOMS[model]})::smallint)",
        f"int2send(({flaws})::smallint)",
        f"int2send(({_IS_AREA_UNSTATED[model]})::int::smallint)",
    )
    return _Joined(RawSQL(" || ".join(parts), [list(REASONS[1:])] * 2, BinaryField()))


@cache
def packing_sql(model: MarketModel, column: Column) -> str:
    """A query for a `Sheet` that lacks only its WHERE clause."""
    query = model.objects.all().query
    compiler = query.get_compiler(connection=connection)
    parts = (
        connection.ops.compose_sql(*compiler.compile(each.resolve_expression(query)))  # type: ignore[attr-defined]
        for each in (packed_terms(model), PackedValues(COLUMNS[model][column]))
    )
    return f"SELECT {', '.join(parts)} FROM {model._meta.db_table}"
