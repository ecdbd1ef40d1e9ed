"""Forecast a city's price growth from quarterly series, with a spread set by earlier misses."""

from dataclasses import dataclass
from statistics import NormalDist

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]

YEAR = 4
SHORTEST_HISTORY_YEARS = 2
# Cities' past differences persist only in part, so each is pulled halfway to their average.
OWN_WEIGHT = 0.5
# The spread is rescaled by how the one-year forecasts that fell due in these quarters fared...
CALIBRATION_QUARTERS = 8
# ...as if this many more had needed no rescaling, so that a lone series cannot swing it.
PRIOR_OUTCOMES = 40

BAND_SHARE = 0.6
BAND_Z = NormalDist().inv_cdf(0.5 + BAND_SHARE / 2)


@dataclass(frozen=True)
class Growth:
    """Yearly change in log price. The drift is only as sure as `history_years` can make it."""

    drift: float
    volatility: float
    history_years: float

    def sample(self, generator: np.random.Generator, *, years: int, paths: int) -> Floats:
        """Log price over today's, with a row for each year from the first."""
        drift_error = generator.standard_normal(paths) / np.sqrt(self.history_years)
        # In place, since the largest run makes this table 80 MB.
        changes = generator.standard_normal((years, paths))
        changes += drift_error
        changes *= self.volatility
        changes += self.drift
        return np.cumsum(changes, axis=0, out=changes)


def growth_fit(log_prices: Floats) -> list[Growth | None]:
    """A forecast for each row of a cities × quarters table, or None where it is too short.

    Gaps are NaN. Nothing but the table is used, so a table cut short gives the forecast of its day.
    """
    drift, volatility, years = _estimate(log_prices)
    volatility = volatility * _spread_scale(log_prices)
    return [
        None if np.isnan(row).any() else Growth(*map(float, row))
        for row in np.column_stack([drift, volatility, years])
    ]


def _estimate(log_prices: Floats) -> tuple[Floats, Floats, Floats]:
    cities, quarters = log_prices.shape
    drift, volatility, years = np.full((3, cities), np.nan)
    known = ~np.isnan(log_prices)
    if quarters <= YEAR:
        return drift, volatility, years
    first, last = known.argmax(axis=1), quarters - 1 - known[:, ::-1].argmax(axis=1)
    changes = log_prices[:, YEAR:] - log_prices[:, :-YEAR]
    usable = (last - first >= YEAR * SHORTEST_HISTORY_YEARS) & ~np.isnan(changes).all(axis=1)
    if usable.any():
        years[usable] = (last - first)[usable] / YEAR
        own = (log_prices[usable, last[usable]] - log_prices[usable, first[usable]]) / years[usable]
        variance = np.nanmean((changes[usable] - own.mean()) ** 2, axis=1)
        drift[usable], volatility[usable] = _shrunk(own), np.sqrt(_shrunk(variance))
    return drift, volatility, years


def _shrunk(own: Floats) -> Floats:
    return OWN_WEIGHT * own + (1 - OWN_WEIGHT) * own.mean()


def _spread_scale(log_prices: Floats) -> float:
    """The factor that would have put the right share of recent outcomes inside their bands."""
    quarters, misses = log_prices.shape[1], []
    for due in range(max(YEAR, quarters - CALIBRATION_QUARTERS), quarters):
        made = due - YEAR
        drift, volatility, years = _estimate(log_prices[:, : made + 1])
        spread = np.where(volatility > 0, volatility, np.nan) * np.sqrt(1 + 1 / years)
        miss = np.abs(log_prices[:, due] - log_prices[:, made] - drift) / spread
        misses += list(miss[~np.isnan(miss)])
    if not misses:
        return 1.0
    weight = len(misses) / (len(misses) + PRIOR_OUTCOMES)
    return weight * float(np.quantile(misses, BAND_SHARE)) / BAND_Z + 1 - weight
