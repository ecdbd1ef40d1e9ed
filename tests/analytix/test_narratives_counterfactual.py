from datetime import timedelta
from math import exp, inf, sqrt
from statistics import NormalDist

import numpy as np
import pytest

from analytix.agent import widget_answer
from analytix.narratives.counterfactual.model import Levers, World, outcomes_simulate
from analytix.narratives.services import counterfactual_narrate
from canonical.models import Transaction
from compliance.models import Flag
from proppie.facts import Band
from proppie.finance.growth import Growth
from proppie.jsonlines import BadInputError

GREENS = "P00000000001"
EXACT = {
    "micromarket": "Rupakwadi",
    "base_price_per_sqft": 10_000,
    "carpet_sqft": 600,
    "base_interest_rate": 8,
    "units": 120,
    "base_monthly_bookings": 4,
    "elasticity_low": 1,
    "elasticity_high": 1,
}


def tell(**query):
    told = counterfactual_narrate(query=query, actor="test")
    assert not Flag.objects.exists() and "couldn’t verify" not in told.text, told.text
    return told


def outcomes(told):
    return {each.name: each for each in told.figures.outcomes}


def emi(loan, rate):
    """From the present value of each payment, and not from the closed formula."""
    return loan / sum((1 + rate / 1200) ** -month for month in range(1, 241))


def simulate(levers, **changes):
    usual = {"rate": 10_000, "carpet_sqft": 600, "tenure_months": 240, "elasticity": (1, 1)}
    usual |= {"loan_slabs": [(0.8, inf)], "income_share": (0.5, 0.5)}
    return outcomes_simulate(World(**usual | changes), levers, base_interest=8, seed=1)


def test_exact_inputs_give_the_figures_worked_by_hand(demo_store):
    found = outcomes(tell(**EXACT, price_change_percent=10, interest_rate=9))
    before, after = emi(4_800_000, 8), emi(5_280_000, 9)
    pace = 4 * before / after
    assert found["emi"].baseline.p50 == pytest.approx(before, abs=5)
    assert found["emi"].scenario.p50 == pytest.approx(after, abs=5)
    assert found["revenue"].difference == Band(p20=72e6, p50=72e6, p80=72e6)
    assert found["months"].scenario.p50 == pytest.approx(120 / pace, abs=0.05)
    assert found["first_year"].scenario.p50 == pytest.approx(12 * pace * 6_600_000, abs=5_000)
    income = found["income"].scenario
    assert (income.p20, income.p80) == pytest.approx((after / 0.55, after / 0.40), rel=0.02)


@pytest.mark.parametrize("months", [18, -18])
def test_a_launch_date_moves_prices_as_the_lognormal_says(months):
    growth, years = Growth(0.05, 0.06, 9), months / 12
    found = simulate(Levers(8, launch_shift_months=months), growth=growth)
    move = NormalDist(0.05 * years, 0.06 * sqrt(abs(years) + years**2 / 9))
    expected = [10_000 * exp(move.inv_cdf(share)) for share in (0.2, 0.5, 0.8)]
    assert np.percentile(found["rate"][1], [20, 50, 80]) == pytest.approx(expected, rel=0.005)
    assert (found["demand"][1] == 100).all()


def test_the_baseline_is_as_unsure_as_a_bootstrap_of_its_median():
    generator = np.random.default_rng(2)
    rates = generator.lognormal(9, 0.2, 201)
    drawn = simulate(Levers(8), rate=np.median(rates), evidence=rates)["rate"][0]
    medians = np.median(generator.choice(rates, (4_000, 201)), axis=1)
    assert np.percentile(drawn, [20, 80]) == pytest.approx(np.percentile(medians, [20, 80]), 0.003)


def test_a_dearer_home_sells_more_slowly_even_where_the_loan_is_capped():
    found = simulate(Levers(8, price_change_percent=5), loan_slabs=[(0.8, 3_000_000)])
    assert found["demand"][1] == pytest.approx(100 / 1.05)


def test_no_change_gives_no_difference(demo_store):
    told = tell(project=GREENS, interest_rate=8.5)
    assert len(told.figures.outcomes) == 9 and "same as the baseline" in told.text
    for each in told.figures.outcomes:
        assert (each.scenario, each.difference) == (each.baseline, Band(p20=0, p50=0, p80=0))


def test_a_seed_gives_the_same_text_and_a_lever_leaves_the_baseline_alone(demo_store):
    query = {"project": GREENS, "price_change_percent": -5, "launch_shift_months": 6}
    first = tell(**query)
    assert tell(**query).text == first.text != tell(**query, seed=1).text
    other = outcomes(tell(project=GREENS, interest_rate=0))
    assert all(each.baseline == other[name].baseline for name, each in outcomes(first).items())


def test_each_input_says_whether_it_is_data_and_what_is_lacking_is_declined(demo_store):
    figures = tell(micromarket="Rupakwadi", price_change_percent=5, carpet_sqft="").figures
    origins = {each.name: each.origin for each in figures.assumptions}
    assert (origins["base_price"], origins["price_change"]) == ("data", "caller")
    assert origins["elasticity"] == origins["base_interest"] == "assumed"
    assert not {"revenue", "months"} & {each.name for each in figures.outcomes}
    assert len(figures.declined) == 2


def test_nothing_dated_after_the_day_asked_about_is_used(demo_store):
    newest = max(c.as_of for c in tell(micromarket="Rupakwadi").citations if c.demo and c.as_of)
    day = newest.replace(year=newest.year - 1, day=1)
    told = tell(micromarket="Rupakwadi", launch_shift_months=12, known_on=day)
    dated = {c.attribute: c.as_of for c in told.citations if c.demo and c.as_of}
    assert {"assumed_base_price", "assumed_price_growth"} <= dated.keys()
    assert max(dated.values()) <= day


@pytest.mark.parametrize(
    ("query", "cause"),
    [
        ({"micromarket": "Kathagaon"}, "base_price_per_sqft: too few prices"),
        ({"micromarket": "Atlantis"}, "no micromarket is known"),
        ({"project": GREENS, "price_change_percent": -100}, "price_change_percent"),
        ({"project": GREENS, "interest_rate": "nan"}, "interest_rate"),
        ({"project": GREENS, "elasticity_low": 1}, "give both"),
    ],
)
def test_bad_input_names_its_cause(demo_store, query, cause):
    with pytest.raises(BadInputError, match=cause):
        tell(**query)


def test_a_past_baseline_is_the_price_widgets_for_that_day(demo_store):
    day = Transaction.objects.latest("known_from").known_from - timedelta(days=1)
    asked = {"micromarket": "Rupakwadi", "known_on": day}
    given = {each.name: each.value for each in tell(**asked).figures.assumptions}
    trend = widget_answer({"widget_type": "price_trend", **asked}, actor="test")
    assert given["base_price"] == trend.summary.median_rate
