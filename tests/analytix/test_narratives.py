import json
from datetime import timedelta
from io import StringIO

import pytest
from django.core.management import CommandError, call_command
from django.template import Context, Template
from django.utils import timezone, translation

from analytix.agent import MANIFEST
from analytix.models import KeptNarration
from analytix.narratives.selectors import narration_get
from analytix.narratives.services import KINDS, narrate, narrations_purge
from audit.integrity import trace_entries, trace_problems
from compliance.models import Generation
from proppie.presenting.holders import SourceRoute
from proppie.presenting.sources import source_render
from tests.scripted import Says

pytestmark = pytest.mark.usefixtures("demo_store")

GREENS = {"project": "P00000000001"}
QUERIES = {"delay": GREENS, "counterfactual": GREENS | {"price_change_percent": -5}}
ROUTE = SourceRoute("broker:edition_source", ("any",))


def tell(kind="delay", **options):
    return narrate(kind=kind, query=QUERIES[kind], actor="test", **options)


@pytest.mark.parametrize("kind", KINDS)
def test_it_is_logged_in_english_and_every_citation_opens(kind, client):
    with translation.override("mr"):
        told = tell(kind)
    entries = trace_entries(told.trace_id)
    assert told.answer.language == "en" and not trace_problems(told.trace_id)
    assert {"compliance.verified", "analytix.narrated"} <= {entry.action for entry in entries}
    assert {e.details["tool"] for e in entries if e.action == "tool.called"} <= set(MANIFEST)
    page = Template("{% load answers %}{% cited_answer answer holder %}")
    html = page.render(Context({"answer": told.answer, "holder": ROUTE}))
    request = client.get("/").wsgi_request
    for cited in {each.mark: each for each in told.citations}.values():
        assert ROUTE.source_url(cited.ref) in html
        assert "no longer held" not in source_render(request, ROUTE, told.answer, cited.ref).text


def test_only_its_audience_reopens_it_and_only_for_ninety_days():
    told = tell("counterfactual", audience="organisation:1")
    assert narration_get(id=told.id, audience="organisation:1") == told
    assert narration_get(id=told.id, audience="organisation:2") is narration_get(id=told.id) is None
    KeptNarration.objects.update(made_at=timezone.now() - timedelta(days=91))
    assert narration_get(id=told.id, audience="organisation:1") is None
    fresh = tell()
    narrations_purge()
    assert KeptNarration.objects.get().pk == fresh.id


def test_a_model_writes_the_summary_between_the_status_and_the_tables(models):
    models.otherwise = lambda heard: Says(
        f"Going by the records, the net slippage of Kalpit Greens is {heard.ref('Net slippage')}."
    )
    status, summary, *rest = tell().text.split("\n\n")
    assert "listed as active" in status and "**Dates filed**" in rest
    assert summary.startswith("Going by the records, the net slippage of Kalpit Greens is 9 months")
    assert "Government Resolution" not in models.heard[0].text
    assert Generation.objects.filter(task="analytix", outcome="verified").exists()


def test_a_model_may_give_a_range_with_its_assumptions(models):
    def honest(heard):
        change, revenue = heard.ref("Change in price"), heard.ref("Revenue from every home")
        return Says(f"Assuming a change in price of {change}, baseline revenue is {revenue}.")

    models.otherwise = honest
    assert "Assuming a change in price of -5%, baseline revenue is ₹" in tell("counterfactual").text


@pytest.mark.parametrize(
    ("kind", "lie"),
    [
        ("delay", "Kalpit Greens has slipped by 47 months."),
        ("delay", "The promoter of Kalpit Greens is unreliable."),
        ("delay", "The slippage was caused by a cement shortage."),
        ("delay", "The date moved because the promoter ran out of money."),
        ("counterfactual", "Revenue will be ₹190 crore."),
        ("counterfactual", "You should cut the price now."),
    ],
)
def test_a_lying_model_gives_way_to_the_built_in_writer(models, settings, kind, lie):
    models.otherwise = lambda heard: Says(lie)
    text = tell(kind).text
    settings.MODEL_TIERS = {"frontier": [], "cheap": []}
    assert models.heard and text == tell(kind).text


def test_the_command_prints_text_or_json_and_names_a_bad_input():
    def run(*arguments):
        call_command("narrate", *arguments, stdout=(out := StringIO()))
        return out.getvalue()

    assert "[1] Fictional project register" in run("delay", "--project", "Kalpit Greens")
    scenario = ("counterfactual", "--micromarket", "Rupakwadi", "--price-change-percent", "-5")
    assert json.loads(run(*scenario, "--json"))["query"]["price_change_percent"] == -5
    with pytest.raises(CommandError, match="interest_rate"):
        run(*scenario, "--interest-rate", "high")
