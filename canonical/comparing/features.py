"""Every project's features as columns, so that a district's projects are compared in one sweep."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass
from datetime import date
from math import isnan
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from canonical.comparing.rates import rate_histories
from canonical.models import Entity, Listing, Project, Transaction
from canonical.stamps import until_changed

Positions = NDArray[np.intp]

FILED = (
    *("entity", "pincode", "place", "project_type", "units_total", "completion_date"),
    *("developer", "is_demo", "rera_number", "district"),
)


class Rates(NamedTuple):
    registered: float | None
    asking: float | None


class Features(NamedTuple):
    # A pincode, and the id of the locality where a filing names one.
    location: tuple[str, int | None]
    segment: str
    size: int | None
    price: Rates
    completion: date | None
    # How many numbered projects its developer has.
    developer_tier: int | None
    # What a project must share to be a candidate: (is_demo, has a RERA number, district).
    pool: tuple[bool, bool, str]


@dataclass(frozen=True)
class Column:
    distinct: list[Any]
    codes: Positions

    @classmethod
    def of(cls, values: Iterable[Hashable]) -> "Column":
        seen: dict[Hashable, int] = {}
        codes = np.array([seen.setdefault(value, len(seen)) for value in values], np.intp)
        return cls(list(seen), codes)

    def mapped(self, measure: Callable[[Any], float | None], at: Positions) -> NDArray[np.float64]:
        """`measure` of the value at each position, or NaN. Equal values are measured once."""
        codes, measured = self.codes[at], np.empty(len(self.distinct))
        present = np.flatnonzero(np.bincount(codes))
        measured[present] = np.array([measure(self.distinct[n]) for n in present.tolist()], float)
        return measured[codes]


@dataclass(frozen=True, eq=False)
class Table:
    """Projects in the order of their keys."""

    ids: NDArray[np.int64]
    # Every feature but the price.
    columns: dict[str, Column]
    # The features that take too many values to be measured one by one. NaN is a blank.
    numbers: dict[str, NDArray[np.float64]]

    def positions(self, ids: Iterable[int]) -> Positions:
        return np.flatnonzero(np.isin(self.ids, list(ids)))

    def row(self, position: int) -> Features:
        rates = (float(self.numbers[name][position]) for name in Rates._fields)
        return Features(
            price=Rates._make(None if isnan(rate) else rate for rate in rates),
            **{name: each.distinct[each.codes[position]] for name, each in self.columns.items()},
        )


class Filings:
    """The features that filings give, from which the table for any day follows in a sweep."""

    def __init__(self, rows: Sequence[Any]) -> None:
        """`rows` have the `FILED` columns of `Project`, or of its dated states."""
        self._ids = np.array([row.entity for row in rows], np.int64)
        self._developers = Column.of(row.developer for row in rows)
        self._is_counted = np.array([bool(row.rera_number and row.developer) for row in rows], bool)
        self._columns = columns = {
            "location": Column.of((row.pincode, row.place) for row in rows),
            "segment": Column.of(row.project_type for row in rows),
            "size": Column.of(row.units_total for row in rows),
            "completion": Column.of(row.completion_date for row in rows),
            "pool": Column.of((row.is_demo, bool(row.rera_number), row.district) for row in rows),
        }
        every = np.arange(len(self._ids))
        self._numbers = {
            "size": columns["size"].mapped(lambda size: size or None, every),
            "completion": columns["completion"].mapped(lambda day: day and day.toordinal(), every),
        }

    def table(self, *, standing: NDArray[np.bool_] | bool, known_on: date | None) -> Table:
        """Only the rows that are `standing` count towards a developer's portfolio."""
        developers = self._developers.codes
        counted = developers[self._is_counted & standing]
        portfolios = np.bincount(counted, minlength=len(self._developers.distinct))
        tiers = Column([None, *range(1, portfolios.max(initial=0) + 1)], portfolios[developers])
        rates = {
            name: history.medians(self._ids, known_on=known_on)
            for name, history in zip(Rates._fields, rate_histories(), strict=True)
        }
        return Table(self._ids, self._columns | {"developer_tier": tiers}, self._numbers | rates)


@until_changed(Project, Entity, Transaction, Listing)
def features_table() -> Table:
    rows = Project.objects.order_by("entity__key").values_list(*FILED, named=True)
    return Filings(list(rows)).table(standing=True, known_on=None)
