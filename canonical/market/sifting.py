"""Apply a slice to packed rows, as `Slice.rows` does in SQL, and sum up those that count."""

from collections.abc import Mapping
from datetime import date
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from canonical.market.packing import NEVER, NO_BEDROOMS, NO_DAY, REASONS, Rows
from canonical.market.slices import Slice
from canonical.market.spreads import Floats, histogram_of, spread_of, spreads_by
from canonical.market.summary import Grouping, SourceShare, Whole
from canonical.models.market import LeftOut
from canonical.models.summaries import NO_PLACE

MOST_LOCALITIES = 12
_MONTHS = {"month": 1, "quarter": 3, "year": 12}
_EPOCH = date(1970, 1, 1)

Integers = NDArray[np.int64]


class Sifted:
    def __init__(self, piece: Slice, rows: Rows) -> None:
        self._piece = piece
        terms = rows.terms
        reasons = _reasons(piece, rows)
        considered = _considered(piece, terms)
        counted = np.flatnonzero(considered & (reasons == 0))
        self._reason_counts = np.bincount(reasons[considered]).tolist()
        self._all_terms, self._counted = terms, counted
        self._values = rows.values[counted].astype(np.float64)

    @cached_property
    def ordered(self) -> Floats:
        return np.sort(self._values)

    @cached_property
    def source_counts(self) -> dict[int, int]:
        counts = np.bincount(self._sources)
        return {pk: int(counts[pk]) for pk in np.flatnonzero(counts).tolist()}

    @property
    def span(self) -> tuple[date | None, date | None]:
        if not len(dated := self._days[self._days != NO_DAY]):
            return None, None
        return date.fromordinal(dated.min()), date.fromordinal(dated.max())

    def whole(self, sources: Mapping[int, tuple[str, bool]]) -> Whole:
        """`sources` gives the name of each in `source_counts`, and whether it is fictional."""
        first, last = self.span
        names = (*REASONS, self._piece.lacking)
        left_out = {names[code]: n for code, n in enumerate(self._reason_counts) if code and n}
        known = self._column("known_from")
        shares = [
            SourceShare(pk, *sources[pk], n, date.fromordinal(known[self._sources == pk].max()))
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
        dated = self._days != NO_DAY
        if grouping == "place_month":
            cells = self._column("place")[dated] << 32 | self._months
            cells, counts = np.unique(cells, return_counts=True)
            return np.column_stack((cells >> 32, cells & 0xFFFFFFFF, counts)).astype(np.float64)
        return spreads_by(self._months - self._months % _MONTHS[grouping], self._values[dated])

    @cached_property
    def _days(self) -> Integers:
        return self._column("day")

    @cached_property
    def _sources(self) -> Integers:
        return self._column("source")

    @cached_property
    def _months(self) -> Integers:
        """Of the dated rows. The calendar is worked out once a day, not once a row."""
        days = self._days[self._days != NO_DAY]
        if not len(days):
            return days
        first = days.min()
        calendar = (np.arange(first, days.max() + 1) - _EPOCH.toordinal()).astype("datetime64[D]")
        return (calendar.astype("datetime64[M]").astype(np.int64) + _EPOCH.year * 12)[days - first]

    def _column(self, name: str) -> Integers:
        return self._all_terms[name][self._counted].astype(np.int64)

    def _locality_row_ids(self) -> list[int]:
        if len(self._piece.place_ids or ()) != 1:
            return []
        localities, ids = self._column("locality"), self._column("id")
        distinct = np.unique(localities)
        if len(distinct) > MOST_LOCALITIES:
            return []
        return sorted(int(ids[localities == each].min()) for each in distinct)


def _considered(piece: Slice, terms: NDArray[np.void]) -> NDArray[np.bool_]:
    considered = np.ones(len(terms), dtype=bool)
    if piece.start or piece.end:
        days = terms["day"].astype(np.int32)
        considered &= days >= (piece.start or date.min).toordinal()
        considered &= days <= (piece.end or date.max).toordinal()
    if piece.known_on:
        considered &= terms["known_from"] <= piece.known_on.toordinal()
    if piece.bedrooms is not None:
        considered &= (terms["bedrooms"] == piece.bedrooms) & (piece.bedrooms != NO_BEDROOMS)
    return considered


def _reasons(piece: Slice, rows: Rows) -> NDArray[np.uint8]:
    """Why each row is left out, as a position in REASONS, or one past them if it lacks a value."""
    terms = rows.terms
    reasons = terms["flaw" if piece.is_of_homes else "segment_flaw"].copy()
    by = piece.known_on.toordinal() if piece.known_on else NEVER - 1
    reasons[terms["repeat_from"] <= by] = REASONS.index(LeftOut.REPEAT)
    reasons[(reasons == 0) & (terms["place"] == NO_PLACE)] = REASONS.index(LeftOut.NO_PLACE)
    reasons[(reasons == 0) & np.isnan(rows.values)] = len(REASONS)
    return reasons
