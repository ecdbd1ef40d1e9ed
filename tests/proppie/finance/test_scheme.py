import random
from dataclasses import replace
from math import ceil, exp, log1p

import numpy as np
import pytest
import pyxirr

from proppie.finance.scheme import Fees, Outlook, Scheme, Space, futures_draw, returns_of

CERTAIN = Outlook(
    rent_volatility=0, renewal_chance=100, notice_chance=0, default_chance=0, sale_spread=0
)
LEASE = Space(rent=100, escalation=10, next_escalation=6, lock_in=12, expiry=24)
FEES = Fees(acquisition=2, management=1, performance=20, hurdle=5, exit=1.5)
SCHEME = Scheme(12_000, 800, 90, 3, (LEASE,), FEES, CERTAIN)


def test_a_certain_future_matches_one_worked_by_hand():
    rents = [6 * 100 + 6 * 110, 6 * 110 + 6 * 121, 12 * 100 * 1.04**2]
    incomes = [rent - 90 * 1.04**year for year, rent in enumerate(rents)]
    sale = 12_000 * 1.04**3 * 0.99**3
    gross = [-12_800, *incomes[:2], incomes[2] + 0.98 * sale]
    net = [gross[0] - 240, gross[1] - 120, gross[2] - 120, gross[3] - 120 - 0.015 * sale]
    net[3] -= 0.2 * pyxirr.npv(0.05, net) * 1.05**3
    futures = futures_draw(SCHEME, paths=2, seed=1)
    assert futures.gross[:, 0] == pytest.approx(gross)
    assert futures.net[:, 0] == pytest.approx(net)
    assert returns_of(futures.net)[0] == pytest.approx(100 * pyxirr.irr(net))
    assert futures.payout[0] == pytest.approx(sum(incomes) / 3 - 120)


def test_no_performance_fee_is_due_below_the_hurdle_and_all_of_one_leaves_the_hurdle():
    def net(**fees):
        return returns_of(futures_draw(replace(SCHEME, fees=Fees(**fees)), paths=1, seed=1).net)[0]

    assert net(performance=20, hurdle=30) == pytest.approx(net())
    assert net(performance=100, hurdle=5) == pytest.approx(5)


def test_a_management_fee_on_rent_is_charged_on_what_is_collected():
    fees = Fees(management=10, is_management_on_rent=True)
    futures = futures_draw(replace(SCHEME, fees=fees), paths=1, seed=1)
    assert (futures.gross - futures.net)[1, 0] == pytest.approx(126)


def one_path(scheme, draw):
    """The same story, told for one future at a time with other random numbers."""
    outlook, fees, years = scheme.outlook, scheme.fees, scheme.years
    market = [1.0]
    for _ in range(years):
        step = draw.gauss(log1p(outlook.rent_growth / 100), outlook.rent_volatility / 100)
        market.append(market[-1] * exp(step))
    rents, unlet = [0.0] * years, 0.0
    for space in scheme.spaces:
        rent, is_first = space.rent, space.is_let
        empty_until = 0 if space.is_let else ceil(draw.expovariate(1 / outlook.void_months))
        for month in range(12 * years):
            if month in range(space.next_escalation, space.expiry, space.escalation_every):
                rent *= 1 + space.escalation / 100
            yearly = outlook.default_chance
            yearly += 0 if is_first and month < space.lock_in else outlook.notice_chance
            chance = 1 - (1 - yearly / 100) ** (1 / 12)
            if is_first and month == space.expiry:
                chance, is_first = 1 - outlook.renewal_chance / 100, False
            if month >= empty_until and draw.random() < chance:
                empty_until = month + ceil(draw.expovariate(1 / outlook.void_months))
                is_first = False
            if month >= empty_until:
                rents[month // 12] += rent if is_first else space.rent * market[month // 12]
        unlet += max(empty_until - 12 * years, 0) * space.rent * market[-1]
    sale = scheme.price * market[-1] * (1 - outlook.ageing / 100) ** years
    sale = sale * exp(draw.gauss(0, outlook.sale_spread / 100)) - unlet
    flows = [-scheme.price * (1 + fees.acquisition / 100) - scheme.purchase_costs]
    for year, rent in enumerate(rents):
        costs = scheme.running_costs * (1 + outlook.rent_growth / 100) ** year
        flows.append(rent - costs - scheme.price * fees.management / 100)
    flows[-1] += sale * (1 - (outlook.selling_costs + fees.exit) / 100)
    gain = pyxirr.npv(fees.hurdle / 100, flows) * (1 + fees.hurdle / 100) ** years
    flows[-1] -= max(gain, 0) * fees.performance / 100
    return 100 * pyxirr.irr(flows)


def test_the_range_matches_a_plain_simulation_written_apart():
    spaces = (replace(LEASE, rent=75), Space(rent=25, is_let=False, tenant=1))
    scheme, draw = replace(SCHEME, spaces=spaces, years=5, outlook=Outlook()), random.Random(7)
    plain = np.percentile([one_path(scheme, draw) for _ in range(4_000)], (20, 50, 80))
    ours = returns_of(futures_draw(scheme, paths=20_000, seed=1).net)
    assert np.percentile(ours, (20, 50, 80)) == pytest.approx(plain, abs=0.25)


def test_a_seed_repeats_its_futures_and_fees_never_add_to_a_return():
    scheme = replace(SCHEME, outlook=Outlook())
    one, same, other = (futures_draw(scheme, paths=500, seed=seed) for seed in (1, 1, 2))
    assert (one.net == same.net).all() and (one.net != other.net).any()
    assert (returns_of(one.net) < returns_of(one.gross)).all()
