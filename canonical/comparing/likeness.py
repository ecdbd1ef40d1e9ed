"""How alike two things are, feature by feature. Likeness says nothing of merit."""

from collections.abc import Mapping, Sequence
from datetime import date
from math import exp, isnan, log
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

PROJECT_WEIGHTS = {
    "location": 30,
    "segment": 15,
    "size": 15,
    "price": 15,
    "completion": 15,
    "developer_tier": 10,
}
DEED_WEIGHTS = {"location": 35, "size": 30, "price": 20, "date": 15}

# A feature whose likeness is under this is a key difference.
DIFFERENT = 0.75
# Likeness falls to 1/e over this distance, and to nothing over this many years.
REACH_KM = 5
REACH_YEARS = 5

# By feature, from 0 to 1. None where either side lacks the feature.
Likenesses = Mapping[str, float | None]


class Ranked(NamedTuple):
    position: int
    similarity: float
    # The share of the weight that was compared rather than assumed.
    coverage: float


def by_ratio(one: float | None, other: float | None, *, unlike_at: float) -> float | None:
    if not (one and other and one > 0 and other > 0):
        return None
    return max(0, 1 - abs(log(one / other)) / log(unlike_at))


def by_years(one: date | None, other: date | None) -> float | None:
    if not (one and other):
        return None
    return max(0, 1 - abs((one - other).days) / 365.25 / REACH_YEARS)


def by_ratios(
    one: float | None, others: NDArray[np.float64], *, unlike_at: float
) -> NDArray[np.float64]:
    """`by_ratio` for a column, in which NaN is a blank."""
    return np.asarray(np.maximum(0, 1 - abs(np.log((one or np.nan) / others)) / log(unlike_at)))


def by_years_apart(one: date | None, ordinals: NDArray[np.float64]) -> NDArray[np.float64]:
    """`by_years` for a column, in which NaN is a blank."""
    days = abs((one.toordinal() if one else np.nan) - ordinals)
    return np.asarray(np.maximum(0, 1 - days / 365.25 / REACH_YEARS))


def by_kind(one: str, other: str) -> float | None:
    return float(one == other) if one and other else None


def by_rank(one: int | None, other: int | None, *, ranks: int) -> float | None:
    return None if one is None or other is None else 1 - abs(one - other) / (ranks - 1)


def by_distance(km: float | None) -> float:
    """For two different places. However close, they are less alike than one place with itself."""
    return 0 if km is None else 0.7 * exp(-km / REACH_KM)


def nearest(candidates: Sequence[Likenesses], weights: Mapping[str, int], k: int) -> list[Ranked]:
    columns = {key: np.array([row.get(key) for row in candidates], float) for key in weights}
    return nearest_in(columns, weights, k)


def nearest_in(
    columns: Mapping[str, NDArray[np.float64]], weights: Mapping[str, int], k: int
) -> list[Ranked]:
    """The k most alike; ties go to the better known, then to the earlier.

    A feature that a candidate lacks is NaN, and counts as the mean likeness of those that have it,
    so a blank is neither a match nor a mismatch. One that no candidate has is dropped.
    """
    similarity, compared = np.zeros((2, len(next(iter(columns.values())))))
    total = 0
    for feature, column in columns.items():
        if (known := ~np.isnan(column)).any():
            similarity += weights[feature] * np.where(known, column, column[known].mean())
            compared += weights[feature] * known
            total += weights[feature]
    ranked = np.flatnonzero(compared)
    # Rounded, so that the order in which equal sums were added up breaks no tie.
    similarity = (similarity / max(total, 1)).round(12)
    if 0 < k < len(ranked):
        ranked = ranked[similarity[ranked] >= np.partition(similarity[ranked], -k)[-k]]
    whole = sum(weights.values())
    return [
        Ranked(at, float(similarity[at]), round(float(compared[at]) / whole, 2))
        for at in ranked[np.lexsort((-compared[ranked], -similarity[ranked]))][:k].tolist()
    ]


def likenesses_at(columns: Mapping[str, NDArray[np.float64]], position: int) -> Likenesses:
    values = {feature: float(column[position]) for feature, column in columns.items()}
    return {feature: None if isnan(each) else each for feature, each in values.items()}


def differing(likenesses: Likenesses) -> list[str]:
    """The features that differ most come first."""
    unlike = {k: each for k, each in likenesses.items() if each is not None and each < DIFFERENT}
    return sorted(unlike, key=unlike.__getitem__)
