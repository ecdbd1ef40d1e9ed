"""What a slice's rows come to."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from datetime import date
from functools import cached_property, lru_cache
from typing import Literal, NamedTuple, get_args

import numpy as np
from numpy.typing import NDArray
from pydantic import TypeAdapter

from canonical.market.spreads import Bin, Floats, Spread
from proppie.facts import THIN_SAMPLE

# Stored answers keep their groups in this order, so a new one goes last.
Grouping = Literal["month", "quarter", "year", "place", "bedrooms", "place_month", "cover"]
GROUPINGS: tuple[Grouping, ...] = get_args(Grouping)


class SourceShare(NamedTuple):
    id: int
    name: str
    is_demo: bool
    n: int
    # The date of its newest file that gave a row.
    as_of: date


class Whole(NamedTuple):
    spread: Spread | None
    first: date | None
    last: date | None
    histogram: list[Bin]
    left_out: dict[str, int]
    sources: list[SourceShare]
    last_id: int | None
    has_unstated_areas: bool
    # In a slice of one place, a row for each name that it is filed under, if these are few.
    locality_row_ids: list[int]


WHOLE_JSON = TypeAdapter(Whole)


@dataclass(frozen=True)
class Summary:
    """Its groups are those that were asked for. A period is known by its first day."""

    whole: Whole
    # Each is worked out only if it is read.
    groups: Mapping[Grouping, Callable[[], Floats]]
    # Finds the places without working out their spreads, where those are not ready.
    find_places: Callable[[], list[int]] | None = None

    @property
    def n(self) -> int:
        return self.spread.n if self.spread else 0

    @property
    def spread(self) -> Spread | None:
        return self.whole.spread

    @property
    def first(self) -> date | None:
        return self.whole.first

    @property
    def last(self) -> date | None:
        return self.whole.last

    @property
    def histogram(self) -> list[Bin]:
        return self.whole.histogram

    @property
    def left_out(self) -> dict[str, int]:
        return self.whole.left_out

    @property
    def sources(self) -> list[SourceShare]:
        return self.whole.sources

    @property
    def as_of(self) -> date | None:
        return max((source.as_of for source in self.sources), default=None)

    @property
    def confidence(self) -> float:
        return round(self.n / (self.n + THIN_SAMPLE), 2)

    @cached_property
    def by_month(self) -> dict[date, Spread]:
        return self._by_period("month")

    @cached_property
    def by_quarter(self) -> dict[date, Spread]:
        return self._by_period("quarter")

    @cached_property
    def by_year(self) -> dict[date, Spread]:
        return self._by_period("year")

    @cached_property
    def by_place(self) -> dict[int, Spread]:
        return self._spreads("place")

    @cached_property
    def places(self) -> list[int]:
        """The keys of `by_place`."""
        if self.find_places:
            return self.find_places()
        return [int(key) for key in self._group("place").ravel()[:: 1 + len(Spread._fields)]]

    @cached_property
    def by_bedrooms(self) -> dict[int, Spread]:
        return self._spreads("bedrooms")

    @cached_property
    def place_months(self) -> NDArray[np.int64]:
        """A row of place, month (see `first_day`) and count for each cell."""
        return self._triples("place_month")

    @cached_property
    def cover(self) -> dict[int, tuple[date, date]]:
        """For each place, the first and last day of any row held, whatever the slice's window."""
        day, spans = date.fromordinal, self._triples("cover").tolist()
        return {place: (day(first), day(last)) for place, first, last in spans}

    def _by_period(self, grouping: Grouping) -> dict[date, Spread]:
        return {first_day(month): spread for month, spread in self._spreads(grouping).items()}

    def _spreads(self, grouping: Grouping) -> dict[int, Spread]:
        rows = self._group(grouping).reshape(-1, 1 + len(Spread._fields)).tolist()
        return {int(key): Spread(int(n), *figures) for key, n, *figures in rows}

    def _triples(self, grouping: Grouping) -> NDArray[np.int64]:
        return self._group(grouping).reshape(-1, 3).astype(np.int64)

    def _group(self, grouping: Grouping) -> Floats:
        if grouping not in self.groups:
            raise LookupError(f"Ask for the summary with by=({grouping!r},).")
        return self.groups[grouping]()


@lru_cache(maxsize=2400)
def first_day(month: int) -> date:
    """Months count from January of the year 0."""
    return date(month // 12, month % 12 + 1, 1)
