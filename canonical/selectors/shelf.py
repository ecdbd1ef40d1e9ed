"""The market's blocks that this process has read, kept until deeds or listings change.

Its queries are plain SQL, since building one costs more than running it.
"""

from collections import defaultdict
from collections.abc import Sequence
from datetime import date
from functools import cached_property
from threading import Lock
from typing import Any

import numpy as np
import psycopg
from django.db import connection

from canonical.market.packing import TERMS
from canonical.market.sheets import SEGMENTS, Sheet
from canonical.market.slices import COLUMNS, Measured, Slice
from canonical.models import Listing, MarketCover, Source, Transaction
from canonical.models.summaries import NO_MONTH, NO_PLACE
from canonical.stamps import Stamps, stamp_of

# About 2.9 million deeds. Once it is full, other places are read afresh for each window.
MOST_BYTES = 192 * 2**20
_PLACES_AT_ONCE = 16

# A place's rows, by whether they are fictional.
Sheets = dict[bool, Sheet]


class Shelf:
    def __init__(self, stamp: Stamps) -> None:
        self.stamp, self.nbytes = stamp, 0
        self._held: dict[tuple[str, str], dict[int, Sheets]] = {}
        self._reading = Lock()

    @cached_property
    def sources(self) -> dict[int, tuple[str, bool]]:
        rows = Source.objects.values_list("pk", "name", "is_demo")
        return {pk: (name, is_demo) for pk, name, is_demo in rows}

    def sheets_for(self, piece: Slice) -> list[Sheet] | None:
        """None if a block is out of date, or if the store changed while they were read."""
        table, is_state = piece.measured.table, piece.place_ids is None
        places = sorted({*(piece.place_ids or ())} - {NO_PLACE})
        places = self._places.get((table, piece.is_demo), []) if is_state else places
        held = self._held.setdefault((table, piece.measured.kind), {})
        lacking, unkept = [place for place in places if place not in held], dict[int, Sheets]()
        for start in range(0, len(lacking), _PLACES_AT_ONCE):
            if (read := self._read(piece, lacking[start : start + _PLACES_AT_ONCE], held)) is None:
                return None
            unkept |= read
        return [
            sheet
            for place in places
            for is_demo, sheet in (unkept if place in unkept else held)[place].items()
            if not is_state or is_demo == piece.is_demo
        ]

    @cached_property
    def _places(self) -> dict[tuple[str, bool], list[int]]:
        covered = MarketCover.objects.values_list("table", "is_demo", "place").distinct()
        places = defaultdict(list)
        for table, is_demo, place in covered.order_by("place"):
            places[table, is_demo].append(place)
        return dict(places)

    def _read(
        self, piece: Slice, places: list[int], held: dict[int, Sheets]
    ) -> dict[int, Sheets] | None:
        """Add the places to those held, and return any that there is no room for."""
        # Threads that want the same places take turns, and so read each just once.
        with self._reading:
            if not (places := [place for place in places if place not in held]):
                return {}
            if self.nbytes < MOST_BYTES:
                if (read := self._unpacked(piece.measured, places, NO_MONTH, date.max)) is None:
                    return None
                self.nbytes += sum(one.nbytes for each in read.values() for one in each.values())
                held |= read
                return {}
        first = piece.start.replace(day=1) if piece.start else NO_MONTH
        return self._unpacked(piece.measured, places, first, piece.end or date.max)

    def _unpacked(
        self, measured: Measured, places: list[int], first: date, last: date
    ) -> dict[int, Sheets] | None:
        columns = list(COLUMNS[measured.model])
        joined = ", ".join(f"string_agg({column}, '')" for column in ("terms", *columns))
        found = fetch(
            "SELECT place, is_demo, bool_or(is_stale), "
            "array_agg(array_position(%s::text[], segment::text) - 1), "
            f"array_agg(length(terms) / {TERMS.itemsize}), {joined} FROM canonical_marketblock "
            'WHERE place = ANY(%s::bigint[]) AND "table" = %s AND kind = %s '
            "AND month BETWEEN %s AND %s GROUP BY place, is_demo",
            [list(SEGMENTS), places, measured.table, measured.kind, first, last],
        )
        # Places read before and after an import must never meet in one figure.
        if any(row[2] for row in found) or _stamp() != self.stamp:
            return None
        sheets: dict[int, Sheets] = {place: {} for place in places}
        for place, is_demo, _is_stale, segments, sizes, terms, *values in found:
            by_column = dict(zip(columns, values, strict=True))
            sheets[place][is_demo] = Sheet(terms, by_column, np.repeat(segments, sizes))
        return sheets


# By database. Unlike `until_changed`, this lets go of an outdated shelf at once.
_shelves: dict[str, Shelf] = {}
_replacing = Lock()


def shelf_current() -> Shelf:
    database, stamp = connection.settings_dict["NAME"], _stamp()
    with _replacing:
        if database not in _shelves or _shelves[database].stamp != stamp:
            _shelves[database] = Shelf(stamp)
        return _shelves[database]


def fetch(sql: str, parameters: Sequence[Any]) -> list[tuple[Any, ...]]:
    """Django's own cursor takes results as text, which doubles the size of bytes."""
    connection.ensure_connection()
    connection.validate_no_broken_transaction()
    binary = psycopg.Cursor(connection.connection)
    binary.format = psycopg.pq.Format.BINARY
    wrap = connection.make_debug_cursor if connection.queries_logged else connection.make_cursor
    with wrap(binary) as cursor:  # type: ignore[arg-type]
        cursor.execute(sql, parameters)
        return cursor.fetchall()


def _stamp() -> Stamps:
    return stamp_of(Transaction, Listing, Source)
