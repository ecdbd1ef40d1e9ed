"""Every project's features as columns, so that a district's projects are compared in one sweep."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from django.db.models import Q, QuerySet
from django.db.models.functions import Coalesce
from numpy.typing import NDArray

from canonical.models import Entity, Listing, Project, Transaction
from canonical.selectors.market import Median
from canonical.stamps import until_changed

Positions = NDArray[np.intp]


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
    columns: dict[str, Column]

    @cached_property
    def numbers(self) -> dict[str, NDArray[np.float64]]:
        """The features that take too many values to be measured one by one. NaN is a blank."""
        everyone, columns = np.arange(len(self.ids)), self.columns
        return {
            "size": columns["size"].mapped(lambda size: size or None, everyone),
            "registered": columns["price"].mapped(lambda rates: rates.registered, everyone),
            "asking": columns["price"].mapped(lambda rates: rates.asking, everyone),
            "completion": columns["completion"].mapped(
                lambda day: day and day.toordinal(), everyone
            ),
        }

    def positions(self, ids: Iterable[int]) -> Positions:
        return np.flatnonzero(np.isin(self.ids, list(ids)))

    def row(self, position: int) -> Features:
        return Features._make(each.distinct[each.codes[position]] for each in self.columns.values())


@until_changed(Project, Entity, Transaction, Listing)
def features_table() -> Table:
    return table_of(Project.objects.all())


def table_of(projects: QuerySet[Any], *, known_on: date | None = None) -> Table:
    """`projects` are `Project` rows, or rows with the same columns as they stood on `known_on`."""
    registered = _rates(Transaction.objects.filter(deed="sale"), known_on)
    asking = _rates(Listing.objects.filter(offer="sale"), known_on)
    rows = projects.order_by("entity__key").values_list(
        "entity", "pincode", "place", "project_type", "units_total", "completion_date",
        "developer", "is_demo", "rera_number", "district",
        named=True,
    )  # fmt: skip
    portfolios = Counter(row.developer for row in rows if row.rera_number and row.developer)
    features = [
        Features(
            location=(row.pincode, row.place),
            segment=row.project_type,
            size=row.units_total,
            price=Rates(registered.get(row.entity), asking.get(row.entity)),
            completion=row.completion_date,
            developer_tier=portfolios.get(row.developer),
            pool=(row.is_demo, bool(row.rera_number), row.district),
        )
        for row in rows
    ]
    columns = {
        name: Column.of(each[at] for each in features) for at, name in enumerate(Features._fields)
    }
    return Table(np.array([row.entity for row in rows], np.int64), columns)


def _rates(rows: QuerySet[Any], known_on: date | None) -> dict[int, float]:
    counts = Q(left_out="")
    if known_on:
        counts = Q(flaw="", known_from__lte=known_on) & ~Q(repeat_from__lte=known_on)
    usable = rows.filter(counts, rate__gt=0, project__isnull=False)
    rooted = usable.annotate(root=Coalesce("project__merged_into", "project"))
    return dict(rooted.values_list("root").annotate(median=Median("rate")))
