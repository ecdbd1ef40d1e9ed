import json
import re
from io import BytesIO
from uuid import UUID
from zipfile import ZipFile

import pytest
from django.core.cache import cache
from django.test import Client
from django.utils.html import strip_tags

from audit.models import Entry, Payload
from compliance.models import Flag, User
from compliance.services.personas import Features, consent_grant, persona_agree
from fractional.holdings import Holding
from fractional.models import Portfolio
from fractional.services.portfolios import PURPOSE, holding_add
from tests.keys import keyed_client
from tests.scripted import Says

pytestmark = pytest.mark.usefixtures("demo_store")

PAGE, HOLDINGS = "/fractional/assets/rupak-tech-park/", "/fractional/holdings/"
FLAT = {"what": "residential", "value": "87,65,432", "city": "Rupakwadi"}
ASKED = {"asset_id": "rupak-tech-park", "summary_type": "portfolio_fit"}


def fit(client, **given):
    return client.post("/api/v1/assets/summaries/", ASKED | given, "application/json")


@pytest.fixture
def investor(client):
    client.post("/privacy/consent/", {"give": "holdings"})
    client.post(HOLDINGS, FLAT)
    return client


def test_nothing_is_kept_without_consent(client):
    assert "only with their owner" in client.post(HOLDINGS, FLAT, follow=True).text
    assert not Portfolio.objects.exists()


def test_a_fit_is_its_reader_s_alone_and_stops_on_withdrawal(investor, models):
    models.script(*[Says("", status=400)] * 8)
    page = investor.get(PAGE)
    link = re.search(r'href="([^"]*/portfolio_fit-[^"]*)"', page.text)[1]
    assert "₹87,65,432" in page.text and "₹87,65,432" in investor.get(link).text
    assert "no-store" in page["Cache-Control"] and "no-store" in investor.get(link)["Cache-Control"]
    assert "87,65,432" not in Client().get(PAGE).text and Client().get(link).status_code == 410
    assert not any("87,65,432" in heard.text for heard in models.heard)
    assert not Payload.objects.filter(body__contains="8765432").exists()
    assert b"8765432" not in bytes(Portfolio.objects.get().sealed)

    investor.post("/privacy/consent/", {"withdraw": "holdings"})
    assert "87,65,432" not in investor.get(PAGE).text and investor.get(link).status_code == 410
    assert not Portfolio.objects.exists()


def test_the_persona_is_used_only_under_its_own_consent(investor):
    owner = UUID(investor.session["visitor"])
    persona_agree(owner=owner, features=Features(horizon=3, risk_tolerance="low"), to_model=False)
    assert "Your horizon is" in investor.get(PAGE).text
    investor.post("/privacy/consent/", {"withdraw": "persona"})
    page = investor.get(PAGE).text
    assert "Portfolio Fit score: not enough data" in strip_tags(page)
    assert "Your horizon is" not in page and "₹87,65,432" in page


def test_holdings_are_exported_and_erased_and_keep_no_typed_words(investor):
    investor.post(HOLDINGS, FLAT | {"city": "Flat 4, Namuna Lane", "value": "1 crore"})
    assert "Write an amount" in investor.post(HOLDINGS, FLAT | {"value": "lots"}).text
    archive = ZipFile(BytesIO(investor.post("/privacy/export/").content))
    held = json.loads(archive.read("holdings.json"))
    assert [(each["value"], each["city"]) for each in held] == [
        (8765432, "Rupakwadi"),
        (10_000_000, "Elsewhere"),
    ]
    investor.post("/privacy/erase/")
    assert not Portfolio.objects.exists()


def test_a_key_never_reaches_its_maker_s_holdings_or_persona():
    maker = User.objects.create_user(username="maker")
    consent_grant(owner=maker.pk, purpose=PURPOSE)
    holding_add(owner=maker.pk, holding=Holding(value=8765432, kind="office"))
    persona_agree(owner=maker.pk, features=Features(horizon=3), to_model=True)
    client = keyed_client(holder=maker)
    client.force_login(maker)
    told = fit(client).json()
    assert "don’t have your holdings" in told["narrative"]
    assert "don’t have your horizon" in told["narrative"]
    assert told["scores"]["portfolio_fit"]["status"] == "not enough data"


def test_inline_holdings_are_worked_out_and_never_stored():
    holdings = [
        {"value": 6_123_457, "kind": "residential", "city": "Baner"},
        {"value": 1_876_543, "kind": "other"},
        {"value": 1_000_000, "asset_id": "chitra-business-bay"},
    ]
    persona = {"horizon": 3, "risk_tolerance": "low", "budget": 1_234_567, "goal": "rent"}
    response = fit(keyed_client(), holdings=holdings, persona=persona)
    cited = response.json()["citations"]
    after = {c["qualifier"]: c["value"] for c in cited if c["attribute"] == "portfolio_share_after"}
    assert after == {
        "This asset": 10,
        "All property": 81.2,
        "Offices": 20,
        "Property in Kalpanagar": 20,
        "This sponsor": 20,
    }
    assert "no-store" in response["Cache-Control"] and not Flag.objects.exists()
    assert not Payload.objects.filter(body__regex="6123457|1234567").exists()
    assert Entry.objects.filter(
        trace_id=response.json()["made_in_trace"], action="compliance.verified"
    )


def test_a_model_sees_no_typed_words_and_its_text_is_not_cached(models):
    label = "Total of your holdings"
    models.script(lambda heard: Says(f"The total of your holdings is {heard.ref(label)}."))
    client = keyed_client()
    told = fit(client, holdings=[{"value": 4e6, "kind": "land", "city": "Namunakar Wada"}]).json()
    assert told["narrative"].startswith("The total of your holdings is ₹40 lakh. [1]\n")
    assert (
        "Namunakar" not in models.heard[0].text and "Kalpit Analytics" not in models.heard[0].text
    )
    assert cache._cache.get_client().keys(cache.make_key("narrative:*")) == []
