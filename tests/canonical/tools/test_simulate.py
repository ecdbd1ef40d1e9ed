import json
from datetime import date
from io import StringIO
from uuid import uuid4

import pytest
from dateutil.relativedelta import relativedelta
from django.core.management import CommandError, call_command
from django.template.loader import render_to_string

from audit.log import payloads_erase, trace_open
from canonical.benchmarks.irr import irr
from canonical.evaluations.backtest import backtest
from canonical.models import Entity, Listing, Observation, Record, Source, SourceFile
from canonical.simulation.jobs import job_create, job_run
from canonical.simulation.planning import plan_of
from canonical.simulation.shapes import SimulateInput
from canonical.tools.simulate import simulate
from proppie import catalogue
from proppie.exhibits import exhibit_open
from proppie.facts import Band
from proppie.holds import held
from proppie.jsonlines import BadInputError
from proppie.reports import ReportOptions

FLAT = {"price": 8_000_000, "city": "Wakad"}


def run(asset=None, **rest):
    return simulate({"asset_attributes": FLAT | (asset or {}), "n_paths": 2_000} | rest)


def origin(result, name):
    return result.assumptions_used[name].source


def row_of(name, *, is_demo=False):
    source, _ = Source.objects.get_or_create(name=name, kind="statistics", is_demo=is_demo)
    file = SourceFile.objects.create(source=source, name="made-up.csv", as_of=date(2025, 1, 1))
    return {"source": source, "record": Record.objects.create(file=file, line=2, cells=[])}


def series_add(key, growth, *, attribute="city_price", qualifier="", is_demo=False):
    entity, _ = Entity.objects.get_or_create(key=key, defaults={"kind": "place", "name": key})
    row = row_of("Demo series" if is_demo else "Test series", is_demo=is_demo)
    Observation.objects.bulk_create(
        Observation(
            entity=entity,
            attribute=attribute,
            qualifier=qualifier,
            as_of=date(2015, 3, 31) + relativedelta(months=3 * quarter),
            number=round(5_000 * (1 + growth) ** (quarter / 4) * (1.02 if quarter % 3 else 1)),
            **row,
        )
        for quarter in range(40)
    )


def listings_add(offer, price, count=10):
    where = {"place": Entity.objects.get(key="place:wakad"), "day": date(2025, 1, 1)}
    row = row_of("Test listings") | where
    Listing.objects.bulk_create(
        Listing(offer=offer, price=price, bedrooms=2, **row) for _ in range(count)
    )


def test_the_result_has_ordered_bands_by_year(db):
    result = run(horizon_years=7)
    assert result.years == list(range(8))
    for year in result.years:
        band = Band(**{part: values[year] for part, values in result.wealth_paths.items()})
        assert result.fact("wealth", f"year {year}").value == band
    assert result.irr.p20 < result.irr.p50 < result.irr.p80
    assert result.fact("loss_chance").value == result.chance_of_loss
    assert result.cash_invested == 8_000_000 + 592_000 + 30_000 + 141_600 + 25_000
    assert run(horizon_years=7) == result
    assert run(horizon_years=7, seed=2).irr != result.irr


def test_growth_comes_from_the_city_then_the_country_then_a_default(db):
    assert origin(run(), "price_growth") == "default"
    series_add("place:india", 0.08, attribute="price_index", qualifier="nominal")
    series_add("place:india", 0.01, attribute="price_index", qualifier="real")
    national = run()
    assert national.scenario.price_growth == pytest.approx(8, abs=0.05)
    assert origin(national, "price_volatility") == "default"
    series_add("place:pimpri-chinchwad", 0.02)
    series_add("place:pune", 0.06)
    assert run().scenario.price_growth == pytest.approx(3, abs=0.05)
    assert run({"city": "Kothrud"}).scenario.price_growth == pytest.approx(5, abs=0.05)
    assert origin(run(), "price_volatility") == "data"


def test_a_demo_series_never_feeds_a_real_place(db):
    series_add("place:pimpri-chinchwad", 0.3, is_demo=True)
    assert origin(run(), "price_growth") == "default"


def test_rent_and_price_come_from_listings_only_where_there_are_enough(db):
    listings_add("rent", 20_000, count=9)
    assert origin(run({"bedrooms": 2}), "rent") == "default"
    listings_add("rent", 20_000, count=1)
    sized = run({"bedrooms": 2})
    assert origin(sized, "rent") == "data" and sized.scenario.rent > 21_000
    listings_add("sale", 6_000_000)
    assert run().assumptions_used["rental_yield"].value == 4
    unpriced = run({"price": None})
    assert (unpriced.scenario.price, origin(unpriced, "price")) == (6_000_000, "data")


def test_every_assumption_can_be_changed(db):
    building = {"under_construction": True, "loan": {"amount": "50 lakh"}}
    # Stalling must be common for what is recovered from it to reach the 20th percentile.
    risky = {"stall_chance": 30}
    usual = run(building, assumptions=risky)
    for name in usual.assumptions_used.keys() - {"price", "use", "history_years"}:
        value = usual.assumptions_used[name].value * 1.5
        changed = run(building, assumptions=risky | {name: value})
        assert origin(changed, name) == "user"
        assert changed.wealth_paths != usual.wealth_paths, name


def test_inputs_are_taken_generously_and_the_unused_are_named(db):
    asset = {"property_value": "80 lakh", "place": "वाकड", "monthly_rent": 25_000, "floor": 3}
    said = {"appreciation": 0.07, "use": "Self use", "vacancy": 5}
    result = simulate({"asset_attributes": asset, "assumptions": said})
    assert (result.scenario.price_growth, result.scenario.rent) == (7, 25_000)
    assert "floor, vacancy" in result.notes[0]


def test_a_plot_earns_no_rent(db):
    result = run({"property_type": "plot"})
    assert (result.scenario.rent, result.scenario.upkeep) == (0, 0)
    assert result.fact("simulation_warning", "property type")


@pytest.mark.parametrize(
    ("asset", "rest", "cause"),
    [
        ({"city": "Goa"}, {}, "outside Maharashtra"),
        ({"price": None}, {}, "no price for Wakad"),
        ({"loan": 8_000_000}, {}, "less than the price"),
        ({}, {"horizon_years": 0}, "horizon_years"),
        ({}, {"n_paths": 10**9}, "n_paths"),
        ({}, {"n_paths": 10**6, "horizon_years": 11}, "at most 10,000,000"),
        ({}, {"assumptions": {"price_growth": -100}}, "price_growth"),
        ({}, {"assumptions": {"luck": 1}}, "assumptions.luck"),
        ({}, {"asset_attributes": None}, "give asset_attributes"),
        ({}, {"asset_attributes": None, "job_id": str(uuid4())}, "unknown"),
    ],
)
def test_bad_input_names_its_cause(db, asset, rest, cause):
    with pytest.raises(BadInputError, match=cause):
        run(asset, **rest)


def test_every_fact_is_catalogued_and_its_exhibit_opens(db):
    series_add("place:pimpri-chinchwad", 0.04)
    result = run({"under_construction": True, "loan": 7_500_000})
    pages = {}
    for fact in result.facts:
        assert fact.unit == catalogue.get(fact.attribute).unit
        if isinstance(fact.value, Band):
            assert len(fact.derivation.assumptions) == len(result.assumptions_used)
        if fact.passport.pointer:
            exhibit = exhibit_open(fact.passport.pointer)
            pages[fact.attribute] = render_to_string(exhibit.template, exhibit.context)
    assert "₹5,000 per sq ft" in pages["assumed_price_growth"]
    assert "Time without a tenant" in pages["irr"]
    assert "loan-to-value" in result.notes[0]


def test_no_place_is_never_taken_for_pune(db):
    series_add("place:pune", 0.06)
    result = run({"city": None})
    assert origin(result, "price_growth") == "default"
    assert any("Buying in Maharashtra" in note for note in result.notes)


def test_a_demo_project_brings_its_own_price_date_and_label(demo_store):
    result = simulate({"asset_attributes": {"entity_id": "P00000000001"}})
    for name in ("price", "price_growth", "months_to_possession"):
        assert origin(result, name) == "data"
    assert all(fact.passport.demo for fact in result.facts)
    assert result.fact("irr").subject.name == "Kalpit Greens"


def test_a_lapsed_project_says_so_first_and_is_not_taken_as_built(demo_store):
    result = run({"city": None, "entity_id": "P00000000003"})
    assert "lapsed" in result.notes[0]
    assert result.scenario.stall_chance > 0


def test_real_cities_have_their_own_series(real_store):
    places = ("Kothrud", "Wakad", "Chakan", "Satara")
    facts = [run({"city": place}).fact("assumed_price_growth") for place in places]
    assert [fact.passport.locator for fact in facts] == [
        "Pune, June 2013 to September 2024",
        "Pimpri Chinchwad, June 2013 to September 2024",
        "Chakan, June 2013 to September 2024",
        "India, December 2013 to December 2025",
    ]


def test_the_backtest_holds_its_target_on_the_real_cities(real_store):
    measures = list(backtest(ReportOptions(quick=True)))
    assert measures[0].name == "33 cities held-out, year 1 (n=858)"
    assert [measure.met for measure in measures if measure.target] == [True] * 4


def test_the_backtest_says_what_it_needs(db):
    (measure,) = backtest(ReportOptions())
    assert "import RESIDEX" in measure.result


def replay(trace):
    out = StringIO()
    call_command("replay_simulation", str(trace.id), stdout=out)
    return json.loads(out.getvalue())


def test_a_run_replays_from_its_audit_entry_after_the_data_changes(db):
    series_add("place:pimpri-chinchwad", 0.02)
    with trace_open(actor="test", owner=uuid4()) as trace:
        first = run({"loan": 5_000_000, "under_construction": True}, seed=9_876_543_210)
    series_add("place:pune", 0.2)
    assert run().scenario.price_growth != first.scenario.price_growth
    again = replay(trace)
    assert again["matches"] is True
    assert again["figures"]["wealth_paths"] == first.wealth_paths
    payloads_erase(owner=trace.owner)
    with pytest.raises(CommandError, match="erased"):
        replay(trace)


def test_a_large_run_goes_through_celery(db):
    started = run(n_paths=500_001, horizon_years=4)
    fetched = simulate({"job_id": started.job_id})
    assert fetched.status == "done"
    assert fetched.irr.p50 == pytest.approx(run(horizon_years=4).irr.p50, abs=0.5)


def test_a_job_is_queued_until_the_worker_has_run_it(db):
    request = SimulateInput(asset_attributes=FLAT, n_paths=2_000)
    job_id = job_create(plan=plan_of(request, request.asset_attributes))
    with held(f"simulation:{job_id}"):
        waiting = simulate({"job_id": job_id})
    assert (waiting.status, waiting.irr) == ("queued", None)
    job_run(job_id=job_id)
    assert simulate({"job_id": job_id}).facts == run().facts


def test_the_benchmark_finds_the_same_rates_as_brentq():
    measures = {measure.name: measure for measure in irr(ReportOptions(quick=True))}
    assert measures["Agreement with brentq"].met
