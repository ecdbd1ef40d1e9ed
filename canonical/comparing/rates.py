"""Each project's median rate per sq ft, as known on any day."""

from dataclasses import dataclass
from datetime import date

import numpy as np
from numpy.typing import NDArray

from canonical.market.packing import NEVER, ORDINAL
from canonical.market.slices import KIND_FIELDS, MarketModel
from canonical.market.spreads import Floats
from canonical.models import Entity, Listing, Transaction
from canonical.selectors.shelf import fetch
from canonical.stamps import until_changed

_ROW = np.dtype([("project", ">i8"), ("rate", ">f8"), ("since", ">i4"), ("until", ">i4")])
_ROWS = f"""
SELECT string_agg(
    int8send(project_id) || float8send(rate) || int4send(known_from {ORDINAL})
        || int4send(coalesce(repeat_from {ORDINAL}, {NEVER})),
    ''
)
FROM {{table}} WHERE {{kind}} = 'sale' AND flaw = '' AND rate > 0 AND project_id IS NOT NULL
"""


@dataclass(frozen=True, eq=False)
class RateHistory:
    """Rates in order of project and then of value, so that no day's median needs a sort."""

    projects: NDArray[np.int64]
    # Where each project's rates begin, and then where the last one's end.
    bounds: NDArray[np.intp]
    rates: Floats
    # A rate counts from the date of its file, until that of a better copy.
    since: NDArray[np.int32]
    until: NDArray[np.int32]

    def medians(self, ids: NDArray[np.int64], *, known_on: date | None) -> Floats:
        """For each of the projects, as `percentile_cont` gives it. NaN where no rate counts."""
        day, medians = (known_on or date.max).toordinal(), np.full(len(ids), np.nan)
        found = np.flatnonzero(np.isin(ids, self.projects))
        counted = np.flatnonzero((self.since <= day) & (day < self.until))
        bounds, at = counted.searchsorted(self.bounds), self.projects.searchsorted(ids[found])
        has_any = bounds[at] < bounds[at + 1]
        first, last = bounds[at[has_any]], bounds[at[has_any] + 1] - 1
        lower, upper = (self.rates[counted[(first + last + up) // 2]] for up in (0, 1))
        medians[found[has_any]] = lower + 0.5 * (upper - lower)
        return medians


@until_changed(Entity, Transaction, Listing)
def rate_histories() -> tuple[RateHistory, RateHistory]:
    """Of registered rates, and of asking ones."""
    roots = dict(Entity.objects.exclude(merged_into=None).values_list("pk", "merged_into"))
    return _history(Transaction, roots), _history(Listing, roots)


def _history(model: MarketModel, roots: dict[int, int]) -> RateHistory:
    [(packed,)] = fetch(_ROWS.format(table=model._meta.db_table, kind=KIND_FIELDS[model]), [])
    rows = np.frombuffer(packed or b"", _ROW)
    named, codes = np.unique(rows["project"].astype(np.int64), return_inverse=True)
    owners = np.array([roots.get(pk, pk) for pk in named.tolist()], np.int64)[codes]
    rates = rows["rate"].astype(np.float64)
    order = np.lexsort((rates, owners))
    projects, starts = np.unique(owners[order], return_index=True)
    since, until = (rows[name].astype(np.int32)[order] for name in ("since", "until"))
    return RateHistory(projects, np.append(starts, len(order)), rates[order], since, until)
