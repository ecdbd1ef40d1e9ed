"""The arithmetic, with no ORM. Baseline and scenario share every draw."""

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal

import numpy as np

from proppie.finance.growth import Floats, Growth
from proppie.finance.loans import instalment

DRAWS = 4_000


@dataclass(frozen=True)
class Levers:
    interest: float
    price_change_percent: float = 0
    launch_shift_months: int = 0


@dataclass(frozen=True)
class Pace:
    bookings: float
    months: float
    # A count of bookings is noisy. A pace that the caller gave is taken as it is.
    is_counted: bool


@dataclass(frozen=True)
class World:
    """All that a scenario leaves alone. Rates are rupees per sq ft of carpet."""

    rate: float
    carpet_sqft: float
    tenure_months: int
    # For each size of loan: the share of the price that may be lent, and the largest loan.
    loan_slabs: Sequence[tuple[float, float]]
    income_share: tuple[float, float]
    elasticity: tuple[float, float]
    # The rates whose median is `rate`. With none, it is exact.
    evidence: Sequence[float] = ()
    # Whether those are of the area, and not of the project, which could be priced as any of them.
    is_stand_in: bool = False
    comparables: Sequence[float] = ()
    growth: Growth | None = None
    units: int | None = None
    pace: Pace | None = None


@dataclass(frozen=True)
class _Draws:
    rate: Floats
    income_share: Floats
    elasticity: Floats
    pace: Floats | None
    drift_error: Floats
    shock: Floats


def outcomes_simulate(
    world: World, scenario: Levers, *, base_interest: float, seed: int
) -> dict[str, tuple[Floats, Floats]]:
    """Each outcome that the world allows, as paired draws of the baseline and the scenario."""
    draws = _draw(world, seed)
    unchanged = Levers(base_interest)
    before, after = (
        _outcomes(world, draws, levers, base_interest) for levers in (unchanged, scenario)
    )
    return {name: (before[name], after[name]) for name in before}


def _draw(world: World, seed: int) -> _Draws:
    # A stream each, so that giving one input does not reshuffle the others.
    price, income, demand, bookings, market = np.random.default_rng(seed).spawn(5)
    rate, pace = np.full(DRAWS, float(world.rate)), None
    if count := len(world.evidence):
        # The median of n draws lies at a Beta((n+1)/2, (n+1)/2) quantile of what they came from.
        shape = 1 if world.is_stand_in else (count + 1) / 2
        drawn = np.quantile(world.evidence, price.beta(shape, shape, DRAWS))
        rate = rate * drawn / np.median(world.evidence)
    if given := world.pace:
        counts = bookings.gamma(given.bookings, size=DRAWS) if given.is_counted else given.bookings
        pace = np.ones(DRAWS) * counts / given.months
    return _Draws(
        rate=rate,
        income_share=income.uniform(*world.income_share, DRAWS),
        elasticity=demand.uniform(*world.elasticity, DRAWS),
        pace=pace,
        drift_error=market.standard_normal(DRAWS),
        shock=market.standard_normal(DRAWS),
    )


def _outcomes(
    world: World, draws: _Draws, levers: Levers, base_interest: float
) -> dict[str, Floats]:
    # A launch date moves the whole market, so neither rank nor demand follows that part of a price.
    relative = draws.rate * (1 + levers.price_change_percent / 100)
    rate = relative * _market_move(world.growth, draws, levers.launch_shift_months / 12)
    price = rate * world.carpet_sqft
    emi = _emi(world, price, levers.interest)
    # For the same share borrowed: at the edge of a loan slab, a dearer home has no higher EMI.
    dearer_loan = _per_rupee(world, levers.interest) / _per_rupee(world, base_interest)
    burden = (1 + levers.price_change_percent / 100) * dearer_loan
    demand = burden**-draws.elasticity
    found = {"rate": rate, "price": price}
    if len(world.comparables):
        found["percentile"] = _percentiles(np.sort(world.comparables), relative)
    found |= {"emi": emi, "income": emi / draws.income_share, "demand": 100 * demand}
    if world.units:
        found["revenue"] = world.units * price
        if draws.pace is not None:
            pace = draws.pace * demand
            found["months"] = world.units / pace
            found["first_year"] = np.minimum(world.units, 12 * pace) * price
    return found


def _market_move(growth: Growth | None, draws: _Draws, years: float) -> Floats | float:
    """As `Growth.sample`, for any part of a year and in either direction."""
    if not (growth and years):
        return 1.0
    error = years * draws.drift_error / np.sqrt(growth.history_years)
    noise = error + np.sqrt(abs(years)) * draws.shock
    return np.exp(growth.drift * years + growth.volatility * noise)


def _emi(world: World, price: Floats, interest: float) -> Floats:
    loan = np.max([np.minimum(share * price, most) for share, most in world.loan_slabs], axis=0)
    return loan * _per_rupee(world, interest)


def _per_rupee(world: World, interest: float) -> float:
    return float(instalment(Decimal(1), rate=Decimal(str(interest)), months=world.tenure_months))


def _percentiles(ordered: Floats, rates: Floats) -> Floats:
    below, through = np.searchsorted(ordered, rates), np.searchsorted(ordered, rates, "right")
    return np.clip(100 * (below + through) / 2 / len(ordered), 1, 99)
