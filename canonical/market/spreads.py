"""Exact quantiles and histograms. A quantile equals PostgreSQL's `percentile_cont` to the bit."""

from itertools import pairwise
from math import floor, isqrt, log10
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]

FRACTIONS = (0, 0.1, 0.25, 0.5, 0.75, 0.9, 1)
MOST_BINS = 20
# A histogram's bins span the values between these shares, and the rest fall in its tails.
_BODY = (0.02, 0.98)


class Spread(NamedTuple):
    n: int
    low: float
    p10: float
    p25: float
    median: float
    p75: float
    p90: float
    high: float
    total: float


class Bin(NamedTuple):
    """The values from `low` up to, but not including, `high`. A tail has one end only."""

    low: float | None
    high: float | None
    n: int


def spread_of(ordered: Floats) -> Spread | None:
    if not len(ordered):
        return None
    n, *figures = _spreads(ordered, np.array([0]))[0].tolist()
    return Spread(int(n), *figures)


def spreads_by(keys: NDArray[np.integer], values: Floats) -> Floats:
    """A row for each key, in order: the key, then the fields of its `Spread`."""
    if not len(keys):
        return np.empty((0, 1 + len(Spread._fields)))
    offsets = keys - keys.min()
    # numpy sorts 16-bit keys by radix, in linear time.
    order = np.argsort(offsets.astype(np.min_scalar_type(offsets.max())), kind="stable")
    keys, values = keys.take(order), values.take(order)
    starts = np.flatnonzero(np.concatenate(([True], keys[1:] != keys[:-1])))
    for start, end in pairwise([*starts.tolist(), len(keys)]):
        values[start:end].sort()
    return np.column_stack((keys[starts], _spreads(values, starts)))


def counts_by(firsts: NDArray[np.integer], seconds: NDArray[np.integer]) -> Floats:
    """A row for each pair of keys, in order: the two keys, then how often they occur."""
    cells, counts = np.unique(firsts.astype(np.int64) << 32 | seconds, return_counts=True)
    return np.column_stack((cells >> 32, cells & 0xFFFFFFFF, counts)).astype(np.float64)


def histogram_of(ordered: Floats) -> list[Bin]:
    if not (n := len(ordered)):
        return []
    low, high = (float(ordered[round(share * (n - 1))]) for share in _BODY)
    width = _round_width(max(high - low, abs(high) / 100) / min(MOST_BINS, isqrt(n) + 1) or 1)
    steps = range(floor(low / width), floor(high / width) + 2)
    edges = [float(f"{step * width:.12g}") for step in steps]
    counts = np.diff([0, *np.searchsorted(ordered, edges).tolist(), n]).tolist()
    bins = map(Bin, [None, *edges], [*edges, None], counts)
    return [each for each in bins if each.n or None not in (each.low, each.high)]


def _spreads(ordered: Floats, starts: NDArray[np.intp]) -> Floats:
    counts = np.concatenate((starts[1:], [len(ordered)])) - starts
    positions = np.multiply.outer(counts - 1, FRACTIONS)
    below = positions.astype(np.intp)
    lower = ordered[starts[:, None] + below]
    upper = ordered[starts[:, None] + np.ceil(positions).astype(np.intp)]
    quantiles = lower + (positions - below) * (upper - lower)
    return np.column_stack((counts, quantiles, np.add.reduceat(ordered, starts)))


def _round_width(least: float) -> float:
    power = 10.0 ** floor(log10(least))
    return next(step * power for step in (1, 2, 2.5, 5, 10, 20) if step * power >= least)
