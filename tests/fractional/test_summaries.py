from datetime import date, timedelta
from statistics import median

import pytest
from dateutil.relativedelta import relativedelta
from django.core.management import call_command
from django.utils import timezone

from audit.models import Entry
from canonical.models import Entity
from compliance.models import Flag, Generation
from documents.models.library import Document
from documents.tools.rag import rag
from fractional.models import Asset, Lease, Summary
from fractional.services.assets import assets_outdate
from fractional.services.summaries import assets_due, summary_get, summary_make, summary_store
from fractional.tasks import summaries_renew, summaries_sweep
from fractional.tools.assets import asset as asset_tool
from fractional.tools.assets import asset_comparables, asset_returns
from fractional.tools.summaries import asset_summary
from fractional.writing.case import MANIFEST
from proppie.jsonlines import BadInputError
from tests.fractional.files import ROLL, TERMS, imported
from tests.scripted import Says

pytestmark = pytest.mark.usefixtures("demo_store")

RUPAK, MRUGJAL, YARD = "rupak-tech-park", "mrugjal-one", "kathagaon-logistics-yard"


def tell(asset_id, summary_type):
    return asset_summary({"asset_id": asset_id, "summary_type": summary_type})


def only(slug):
    Asset.objects.exclude(slug=slug).update(is_published=False)
    return Asset.objects.get(slug=slug)


def settle():
    Asset.objects.update(changed_at=timezone.now() - timedelta(minutes=1))


def test_every_demo_summary_is_verified_whole_with_the_manifest_s_tools():
    summaries_sweep()
    assert Summary.objects.count() == 12
    assert not Flag.objects.exists()
    for summary in Summary.objects.all():
        assert "not investment advice" in summary.answer.text
        assert "fictional demo data" in summary.answer.text
    called = Entry.objects.filter(action="tool.called").values_list("details__tool", flat=True)
    assert set(called) == set(MANIFEST)


def test_the_roll_s_figures_match_arithmetic():
    imported(TERMS), imported(ROLL)
    found, today = asset_tool({"asset_id": "Namuna Plaza"}), timezone.localdate()
    left = [max((day - today).days, 0) / 365.25 for day in (date(2033, 3, 31), date(2030, 1, 14))]
    assert found.fact("roll_wale").value == round(0.75 * left[0] + 0.25 * left[1], 1)
    expected = {"asset_yield": 8, "roll_largest_share": 75, "roll_vacancy": 20, "asset_rate": 12000}
    assert {name: found.fact(name).value for name in expected} == expected
    assert "sponsor’s own" in found.fact("asset_yield").passport.notes[0]


def test_risk_leads_with_broken_limits_and_reads_the_asset_s_own_papers():
    weak, strong = tell(MRUGJAL, "risk"), tell(RUPAK, "risk")
    assert weak.narrative.startswith("The stated terms of Mrugjal One are outside the limits")
    assert "SM REIT limits" not in strong.narrative
    assert (weak.fact("title_gaps_count").value, strong.fact("title_gaps_count").value) == (1, 0)
    assert "consent of the sponsor" in weak.fact("document_passage").value
    assert weak.scores["risk"].value > 70 > 30 > strong.scores["risk"].value


def test_a_sponsor_s_paper_answers_only_questions_about_its_asset():
    question = {"query": "may investors exit or transfer units with consent of the sponsor"}
    assert rag(question | {"entity_ids": [f"asset:{MRUGJAL}"]}).facts
    assert not any("Term sheet" in chunk.title for chunk in rag(question).chunks)


def test_missing_data_gives_no_score_and_no_return():
    for summary_type in ("alpha", "risk"):
        told = tell(YARD, summary_type)
        score = told.scores[summary_type]
        assert (score.value, score.status) == (None, "not enough data")
        assert "I don’t have a" in told.narrative and not told.fact("asset_net_return")


def test_a_fee_that_is_not_stated_is_never_taken_as_nil():
    run = asset_returns({"asset_id": "katha-corporate-house"})
    assert (run.scheme.fees.performance, run.scheme.fees.management) == (15, 1)
    assert asset_returns({"asset_id": RUPAK}).scheme.fees.exit == 0
    assert "so I assumed them" in tell("katha-corporate-house", "alpha").narrative


def test_comparables_are_of_the_same_use_and_never_mix_real_with_fiction():
    imported(TERMS), imported(ROLL)
    found = asset_comparables({"asset_id": RUPAK})
    yields = {f.subject.name: f.value for f in found.facts if f.attribute == "asset_yield"}
    assert set(yields) == {"Mrugjal One", "Chitra Business Bay", "Katha Corporate House"}
    assert found.fact("peer_yield_median").value == median(yields.values())
    assert not tell(RUPAK, "alpha").fact("registered_rate_median")
    assert tell("courtyard-residences", "alpha").fact("registered_rate_median")
    real = tell("namuna-plaza", "alpha")
    assert not any(fact.passport.demo for fact in real.facts)
    assert "don’t have enough prices of the same kind" in real.narrative


def test_an_office_meets_office_listings_on_carpet_area():
    kinds = [("Office Space", rate) for rate in (9000, 10000, 14000)] + [("Shop", 30000)]
    rows = [f"Rupakwadi,{rate * 1000},1000,{kind}\n" for kind, rate in kinds]
    imported("locality,price,carpet area,property type\n" + "".join(rows), demo=True)
    told = tell(RUPAK, "alpha")
    usual, gap = told.fact("premises_asking_rate"), told.fact("asset_rate_gap")
    assert (usual.value, usual.sample.n) == (10_000, 3)
    assert (gap.value, gap.qualifier) == (59.5, "above")
    assert not Flag.objects.exists()


def test_a_change_dates_a_summary_and_the_sweep_waits_for_quiet():
    asset = only(RUPAK)
    summaries_sweep()
    first = summary_get(asset=asset, type="alpha")
    imported("Asset,Price,Ticket\nRupak Tech Park,130 crore,\n", demo=True, as_of=None)
    asset.refresh_from_db()
    assert summary_get(asset=asset, type="alpha").is_out_of_date and assets_due() == []
    settle(), summaries_sweep()
    second = summary_get(asset=asset, type="alpha")
    assert "₹130 crore" in second.answer.text and not second.is_out_of_date
    assert second.made_at > first.made_at and assets_due() == []


def test_the_same_facts_keep_their_text_until_the_week_ends():
    only(RUPAK)
    summaries_sweep()
    assets_outdate(), settle(), summaries_sweep()
    assert (Generation.objects.count(), assets_due()) == (2, [])
    summaries_renew()
    assert Generation.objects.count() == 4
    Summary.objects.update(made_at=timezone.now() - relativedelta(days=9))
    summaries_sweep()
    assert Generation.objects.count() == 6


def test_a_slow_older_run_never_overwrites_a_newer():
    asset = only(RUPAK)
    slow = summary_make(asset_id=asset.pk, type="risk")
    Lease.objects.filter(asset=asset, unit="Floor 5").delete()
    assets_outdate()
    newer = summary_make(asset_id=asset.pk, type="risk")
    kept = summary_store(summary=slow, revision=slow.revision, began=timezone.now())
    assert kept.trace_id == newer.trace_id != slow.trace_id


def test_a_model_writes_the_prose_but_never_the_warnings(models):
    label = "Average time left on the leases (WALE)"
    models.script(lambda heard: Says(f"The WALE of Mrugjal One is {heard.ref(label)}."))
    told = tell(MRUGJAL, "risk")
    assert told.narrative.startswith("The WALE of Mrugjal One is")
    assert "outside the limits for an SM REIT" in told.narrative
    generation = Generation.objects.get()
    assert (generation.writer, generation.prompt.name) == ("anthropic:big", "asset_risk")


@pytest.mark.parametrize(
    "lie",
    [
        "Rupak Tech Park has a gross yield of 14.2%.",
        "You should invest in Rupak Tech Park.",
        "Rupak Tech Park will return 13% a year.",
    ],
)
def test_a_lying_model_is_replaced_by_the_built_in_writer(models, lie):
    models.script(*[Says(lie)] * 6)
    told = tell(RUPAK, "alpha")
    assert lie[:-1] not in told.narrative and "has a gross yield of 9.2%" in told.narrative
    assert Flag.objects.exists()


def test_bad_input_names_its_cause():
    with pytest.raises(BadInputError, match="No asset has the id 'nowhere'"):
        tell("nowhere", "risk")
    with pytest.raises(BadInputError, match="summary_type"):
        tell(RUPAK, "beta")


def test_removing_the_demo_leaves_real_assets():
    imported(TERMS)
    tell(RUPAK, "risk")
    call_command("demo", remove=True, verbosity=0)
    assert list(Entity.objects.filter(kind="asset").values_list("asset__slug")) == [
        ("namuna-plaza",)
    ]
    assert not (Lease.objects.exists() or Summary.objects.exists() or Document.objects.exists())
