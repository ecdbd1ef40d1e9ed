"""Apply a slice to sheets of rows, as `Slice.rows` does in SQL, and sum up those that count."""

from collections.abc import Iterable, Mapping
from datetime import date
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from canonical.market.packing import NEVER, NO_BEDROOMS, NO_DAY, REASONS
from canonical.market.sheets import SEGMENTS, Rows, Sheet
from canonical.market.slices import Slice
from canonical.market.spreads import Floats, counts_by, histogram_of, spread_of, spreads_by
from canonical.market.summary import Grouping, SourceShare, Whole
from canonical.models.market import LeftOut
from canonical.models.summaries import NO_PLACE

MOST_LOCALITIES = 12
_NOT_CONSIDERED = 255
_MONTHS = {"month": 1, "quarter": 3, "year": 12}
_EPOCH = date(1970, 1, 1)

Integers = NDArray[np.integer[Any]]


class Sifted:
    def __init__(self, piece: Slice, sheets: Iterable[Sheet]) -> None:
        self._piece, self._rows = piece, Rows.within(sheets, piece)
        self._reasons = _reasons(piece, self._rows)
        self._counted = np.flatnonzero(self._reasons == 0)

    @cached_property
    def ordered(self) -> Floats:
        return np.sort(self._values)

    @cached_property
    def source_counts(self) -> dict[int, int]:
        counts = np.bincount(self._sources)
        return {pk: int(counts[pk]) for pk in np.flatnonzero(counts).tolist()}

    def places(self) -> list[int]:
        # Rows come a place at a time, so few are left to sort.
        places = self._column("place")
        return np.unique(np.append(places[1:][places[1:] != places[:-1]], places[:1])).tolist()

    @property
    def span(self) -> tuple[date | None, date | None]:
        if not len(dated := self._days[self._dated]):
            return None, None
        return date.fromordinal(dated.min()), date.fromordinal(dated.max())

    def whole(self, sources: Mapping[int, tuple[str, bool]]) -> Whole:
        """`sources` gives the name of each in `source_counts`, and whether it is fictional."""
        first, last = self.span
        names = (*REASONS, self._piece.lacking)
        counts = np.bincount(self._reasons[self._reasons != 0])[: len(names)].tolist()
        left_out = {names[code]: n for code, n in enumerate(counts) if n}
        known = self._column("known_from")
        shares = [
            SourceShare(
                pk, *sources[pk], n, date.fromordinal((known * (self._sources == pk)).max())
            )
            for pk, n in self.source_counts.items()
            if pk in sources
        ]
        return Whole(
            spread=spread_of(self.ordered),
            first=first,
            last=last,
            histogram=histogram_of(self.ordered),
            left_out=dict(sorted(left_out.items())),
            sources=sorted(shares, key=lambda share: share.name.casefold()),
            last_id=int(self._column("id").max()) if len(self._counted) else None,
            has_unstated_areas=bool(self._column("is_area_unstated").any()),
            locality_row_ids=self._locality_row_ids(),
        )

    def group(self, grouping: Grouping) -> Floats:
        if grouping == "place":
            return spreads_by(self._column("place"), self._values)
        if grouping == "bedrooms":
            bedrooms = self._column("bedrooms")
            stated = bedrooms != NO_BEDROOMS
            return spreads_by(bedrooms[stated], self._values[stated])
        dated = self._dated
        if grouping == "place_month":
            return counts_by(self._column("place")[dated], self._months(step=1))
        return spreads_by(self._months(step=_MONTHS[grouping]), self._values[dated])

    @cached_property
    def _values(self) -> Floats:
        return self._column(self._piece.measured.column)

    @cached_property
    def _dated(self) -> NDArray[np.bool_] | slice:
        return slice(None) if self._piece.start or self._piece.end else self._days != NO_DAY

    @cached_property
    def _days(self) -> Integers:
        return self._column("day")

    @cached_property
    def _sources(self) -> Integers:
        return self._column("source")

    def _months(self, *, step: int) -> Integers:
        """Of the dated rows. The calendar is worked out once a day, not once a row."""
        if not len(days := self._days[self._dated]):
            return days
        first = days.min()
        calendar = (np.arange(first, days.max() + 1) - _EPOCH.toordinal()).astype("datetime64[D]")
        months = calendar.astype("datetime64[M]").astype(np.int32) + _EPOCH.year * 12
        return (months - months % step).take(days - first)

    def _column(self, name: str) -> NDArray[Any]:
        return self._rows[name].take(self._counted)

    def _locality_row_ids(self) -> list[int]:
        if len(self._piece.place_ids or ()) != 1:
            return []
        localities, ids = self._column("locality"), self._column("id")
        distinct = np.unique(localities)
        if len(distinct) > MOST_LOCALITIES:
            return []
        return sorted(int(ids[localities == each].min()) for each in distinct)


def _reasons(piece: Slice, rows: Rows) -> NDArray[np.uint8]:
    """Why each row is left out, as a position in REASONS, or one past them if it lacks a value."""
    reasons = rows["flaw" if piece.is_of_homes else "segment_flaw"].copy()
    by = piece.known_on.toordinal() if piece.known_on else NEVER - 1
    reasons[rows["repeat_from"] <= by] = REASONS.index(LeftOut.REPEAT)
    reasons[(reasons == 0) & (rows["place"] == NO_PLACE)] = REASONS.index(LeftOut.NO_PLACE)
    reasons[(reasons == 0) & np.isnan(rows[piece.measured.column])] = len(REASONS)
    if piece.known_on:
        reasons[rows["known_from"] > by] = _NOT_CONSIDERED
    if not piece.is_of_homes:
        reasons[rows["segment"] != SEGMENTS.index(piece.segment)] = _NOT_CONSIDERED
    if piece.bedrooms is not None:
        bedrooms = rows["bedrooms"]
        reasons[(bedrooms != piece.bedrooms) | (bedrooms == NO_BEDROOMS)] = _NOT_CONSIDERED
    return reasons
