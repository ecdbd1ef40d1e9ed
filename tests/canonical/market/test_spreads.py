import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from canonical.market.spreads import FRACTIONS, MOST_BINS, Bin, histogram_of, spread_of, spreads_by

values = st.lists(st.floats(-100, 1e10).map(lambda value: round(value, 3)), min_size=1, max_size=60)


@given(values, st.randoms(), st.sampled_from([3, 300, 100_000]))
def test_each_group_has_the_quantiles_of_its_own_values(values, random, most):
    values = np.array(values)
    keys = np.array([random.choice([0, most // 2, most]) for _ in values])
    rows = spreads_by(keys, values)
    assert list(rows[:, 0]) == sorted(set(keys))
    for key, n, *quantiles, total in rows:
        own = values[keys == key]
        assert (n, total) == (len(own), pytest.approx(own.sum(), abs=1e-3))
        assert quantiles == pytest.approx(np.quantile(own, FRACTIONS), abs=1e-3)


@given(values)
def test_every_value_is_in_the_one_bin_whose_edges_hold_it(values):
    bins = histogram_of(np.sort(values))
    assert sum(each.n for each in bins) == len(values)
    assert len(bins) <= MOST_BINS + 4
    for low, high, n in bins:
        assert n == sum((low is None or low <= v) and (high is None or v < high) for v in values)


def test_bins_have_round_edges_and_an_outlier_does_not_stretch_them():
    bins = histogram_of(np.array([*range(5_000, 9_000, 10), 250_000], dtype=float))
    assert bins[0] == Bin(5_000, 5_200, 20)
    assert bins[-1] == Bin(9_000, None, 1)


def test_no_values_have_no_spread():
    assert (spread_of(np.array([])), histogram_of(np.array([]))) == (None, [])
