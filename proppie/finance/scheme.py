"""Many futures for a let building held through a sponsor's scheme, before and after its fees.

Rates are in percent, and times in months from today. Cash moves at each year's end.
"""

from dataclasses import dataclass

import numpy as np

from proppie.finance.growth import Floats
from proppie.finance.irr import irr

MODEL_VERSION = "1"


@dataclass(frozen=True)
class Space:
    """A lease, or with `is_let` false an empty unit and the rent that it might fetch."""

    rent: float
    is_let: bool = True
    escalation: float = 0
    escalation_every: int = 12
    next_escalation: int = 12
    lock_in: int = 0
    expiry: int = 0
    # Leases with the same number stay or leave together.
    tenant: int = 0


@dataclass(frozen=True)
class Fees:
    acquisition: float = 0
    management: float = 0
    is_management_on_rent: bool = False
    performance: float = 0
    hurdle: float = 0
    exit: float = 0


@dataclass(frozen=True)
class Outlook:
    """PropPie's own assumptions. None has been tested against what schemes went on to pay."""

    rent_growth: float = 4
    rent_volatility: float = 4
    renewal_chance: float = 65
    notice_chance: float = 8
    default_chance: float = 2
    void_months: float = 9
    ageing: float = 1
    sale_spread: float = 15
    selling_costs: float = 2


@dataclass(frozen=True)
class Scheme:
    price: float
    purchase_costs: float
    running_costs: float
    years: int
    spaces: tuple[Space, ...]
    fees: Fees
    outlook: Outlook


@dataclass(frozen=True)
class Futures:
    """Cash flows, with a row for each year from the outlay and a column for each path."""

    gross: Floats
    net: Floats
    # What is paid out of rent in the average year, after running costs and the management fee.
    payout: Floats


def futures_draw(scheme: Scheme, *, paths: int, seed: int) -> Futures:
    outlook, fees = scheme.outlook, scheme.fees
    generator = np.random.default_rng(seed)
    shocks = generator.standard_normal((scheme.years, paths)) * outlook.rent_volatility / 100
    steps = np.vstack([np.zeros(paths), np.log1p(outlook.rent_growth / 100) + shocks])
    market = np.exp(np.cumsum(steps, axis=0))
    luck = np.exp(generator.standard_normal(paths) * outlook.sale_spread / 100)

    rent: Floats = np.zeros((scheme.years, paths))
    closing_rent, still_empty = np.zeros((2, paths))
    for space in scheme.spaces:
        own = np.random.default_rng([seed, space.tenant + 1])
        collected, closing, lost = _space_draw(space, outlook, market, own)
        rent, closing_rent, still_empty = (
            rent + collected,
            closing_rent + closing,
            still_empty + lost,
        )

    # A buyer pays today's multiple of the rent when full, less the rent that empty space will lose.
    multiple = scheme.price / sum(space.rent for space in scheme.spaces)
    aged = (1 - outlook.ageing / 100) ** scheme.years
    sale = np.maximum(multiple * closing_rent * aged * luck - still_empty, 0)
    inflation = (1 + outlook.rent_growth / 100) ** np.arange(scheme.years)
    income = rent - scheme.running_costs * inflation[:, None]
    gross = np.vstack([np.full(paths, -scheme.price - scheme.purchase_costs), income])
    gross[-1] += sale * (1 - outlook.selling_costs / 100)

    management = fees.management / 100 * (rent if fees.is_management_on_rent else scheme.price)
    net = gross.copy()
    net[0] -= scheme.price * fees.acquisition / 100
    net[1:] -= management
    net[-1] -= sale * fees.exit / 100
    above_hurdle = (1 + fees.hurdle / 100) ** np.arange(scheme.years, -1, -1) @ net
    net[-1] -= fees.performance / 100 * np.maximum(above_hurdle, 0)
    return Futures(gross, net, (income - management).mean(axis=0))


def returns_of(flows: Floats) -> Floats:
    """Each path's IRR in percent. One that pays nothing back counts as a total loss."""
    return 100 * np.nan_to_num(irr(flows), nan=-1.0)


def _space_draw(
    space: Space, outlook: Outlook, market: Floats, generator: np.random.Generator
) -> tuple[Floats, Floats, Floats]:
    """Rent collected by year; the monthly rent at the sale; and the rent a void then costs."""
    years, paths = len(market) - 1, market.shape[1]
    collected = np.zeros((years, paths))
    contract = space.rent
    is_first_lease = np.full(paths, space.is_let)
    voids = np.ceil(generator.exponential(outlook.void_months, (years + 1, paths)))
    empty_for = np.zeros(paths) if space.is_let else voids[-1]
    default = _monthly(outlook.default_chance)
    notice = _monthly(outlook.notice_chance)
    for month in range(12 * years):
        year, since_rise = month // 12, month - space.next_escalation
        if since_rise >= 0 and since_rise % space.escalation_every == 0 and month < space.expiry:
            contract *= 1 + space.escalation / 100
        is_bound = is_first_lease & (month < space.lock_in)
        chance = np.where(is_bound, default, default + notice)
        if month == space.expiry:
            chance[is_first_lease] = 1 - outlook.renewal_chance / 100
        leaves = (generator.random(paths) < chance) & (empty_for == 0)
        empty_for = np.where(leaves, voids[year], empty_for)
        is_first_lease &= ~leaves & (month < space.expiry)
        passing = np.where(is_first_lease, contract, space.rent * market[year])
        collected[year] += passing * (empty_for == 0)
        empty_for = np.maximum(empty_for - 1, 0)
    # A buyer values the rent that the market would pay, since no lease lasts for ever.
    closing = space.rent * market[-1]
    return collected, closing, closing * empty_for


def _monthly(yearly_percent: float) -> float:
    return 1 - (1 - yearly_percent / 100) ** (1 / 12)
