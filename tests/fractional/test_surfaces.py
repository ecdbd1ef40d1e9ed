import re
from html import unescape

import pytest
from django.contrib.auth.models import Group
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import TestCase

from audit.models import Entry
from compliance.models import User
from compliance.services.roles import STEWARDS
from fractional.models import Asset
from fractional.selectors.assets import asset_documents, term_facts
from fractional.services.assets import assets_outdate
from fractional.services.summaries import summary_make
from fractional.tools.summaries import asset_summary
from proppie.api.scopes import Scope
from tests.fractional.files import TERMS, imported
from tests.keys import keyed_client

pytestmark = pytest.mark.usefixtures("demo_store")

PAGE = "/fractional/assets/mrugjal-one/"
ADD = "/admin/fractional/asset/add/"
ENTERED = {
    "source": "Offer document",
    "locator": "page 12",
    "name": "Namuna House",
    "slug": "namuna-house",
    "is_published": "on",
    "locality": "Baner",
    "price": "500000000",
    "ticket": "1000000",
    "management_basis": "price",
    "leases-TOTAL_FORMS": 1,
    "leases-INITIAL_FORMS": 0,
    "leases-0-tenant": "Ek Systems Ltd",
    "leases-0-rent": "3000000",
}


@pytest.fixture
def steward(client):
    user = User.objects.create_user(username="steward", is_staff=True)
    user.groups.add(Group.objects.get(name=STEWARDS))
    client.force_login(user)
    return client


def test_the_api_and_the_tool_give_the_same_summary_under_the_right_scope():
    url = "/api/v1/assets/mrugjal-one/summaries/risk/"
    served = keyed_client(scopes=[Scope.ASSETS]).get(url).json()
    told = asset_summary({"asset_id": "mrugjal-one", "summary_type": "risk"})
    assert served == told.model_dump(mode="json", exclude={"facts"})
    assert keyed_client(scopes=[Scope.WIDGETS]).get(url).status_code == 403


def test_the_api_lists_and_details_only_what_is_published():
    client = keyed_client()
    Asset.objects.filter(slug="rupak-tech-park").update(is_published=False)
    rows = client.get("/api/v1/assets/", {"use": "office", "structure": "sm_reit"}).json()[
        "results"
    ]
    assert [(row["asset_id"], row["gross_yield"]) for row in rows] == [("mrugjal-one", 6.3)]
    detail = client.get("/api/v1/assets/mrugjal-one/").json()
    assert [limit["is_outside"] for limit in detail["sm_reit_limits"]] == [True] * 4
    assert [lease["tenant"] for lease in detail["leases"]][1:] == ["Private tenant 1", None]
    for url in ("/api/v1/assets/rupak-tech-park/", "/fractional/assets/rupak-tech-park/"):
        assert client.get(url).status_code == 404


def test_every_source_on_a_page_opens_and_never_on_another_figure(client):
    page = client.get(PAGE).text
    links = re.findall(r'<li><a href="([^"]+)" data-sheet', page)
    assert len(links) > 20
    assert {client.get(unescape(link)).status_code for link in links} == {200}
    imported("Asset,Price,Ticket\nMrugjal One,45 crore,\n", demo=True, as_of=None)
    assert "may be out of date" in client.get(PAGE).text
    summary_make(asset_id=Asset.objects.get(slug="mrugjal-one").pk, type="alpha")
    assert client.get(next(link for link in links if "/alpha-" in link)).status_code == 410


def test_the_list_says_what_is_pending_and_shows_names_as_text(client):
    imported(TERMS.replace("Namuna Plaza", "<b>Plaza</b> {f1}"))
    page = client.get("/fractional/", {"q": "pune"}).text
    assert "&lt;b&gt;Plaza" in page and "summaries are pending" in page and "Mrugjal" not in page
    assert "&lt;b&gt;Plaza&lt;/b&gt; {f1}" in client.get("/fractional/assets/bplazab-f1/").text
    assets_outdate()
    assert "Being updated" in client.get("/fractional/").text


def test_staff_enter_an_asset_with_its_source_its_leases_and_a_document(steward):
    paper = SimpleUploadedFile("terms.txt", b"Investors may sell their units to anyone. " * 5)
    with TestCase.captureOnCommitCallbacks(execute=True):
        assert steward.post(ADD, ENTERED | {"document": paper}).status_code == 302
    asset = Asset.objects.get(slug="namuna-house")
    assert asset.leases.get().passport["source"] == "Offer document (sponsor’s own statement)"
    assert (asset.place.name, asset_documents(asset).count()) == ("Baner", 1)

    lease = {"leases-INITIAL_FORMS": 1, "leases-0-id": asset.leases.get().pk}
    valued = {"source": "Valuer’s report", "is_independent": "on", "price": "480000000"}
    steward.post(f"/admin/fractional/asset/{asset.pk}/change/", ENTERED | lease | valued)
    terms = term_facts(Asset.objects.get(pk=asset.pk))
    assert terms["price"].passport.source == "Valuer’s report"
    assert terms["ticket"].passport.source.startswith("Offer document")
    entry = Entry.objects.filter(action="fractional.asset.entered").last()
    assert (entry.details["fields"], entry.actor) == (["price"], User.objects.get().actor)
    assert "7.5%" in steward.get("/fractional/assets/namuna-house/").text


@pytest.mark.parametrize(
    ("wrong", "message"),
    [
        ({"source": ""}, "Say where the figures"),
        ({"ticket": "600000000"}, "above the price"),
        ({"locality": "Rupakwadi"}, "never mix"),
        ({"leases-0-tenant": "Sunita Namunakar"}, "keeps no person’s name"),
        ({"leases-0-start": "2025-01-01", "leases-0-expiry": "2024-01-01"}, "before it starts"),
    ],
)
def test_the_admin_refuses_what_cannot_be_right(steward, wrong, message):
    assert message in steward.post(ADD, ENTERED | wrong).text
    assert not Asset.objects.filter(is_demo=False).exists()


def test_an_id_typed_with_capitals_still_opens(steward):
    steward.post(ADD, ENTERED | {"slug": "NH-1"})
    assert steward.get(Asset.objects.get(is_demo=False).get_absolute_url()).status_code == 200


def test_the_api_never_lists_fictional_assets_with_real_ones():
    client = keyed_client()

    def marks(**query):
        return {row["demo"] for row in client.get("/api/v1/assets/", query).json()["results"]}

    assert marks() == {True}
    assert client.get("/api/v1/assets/mrugjal-one/summaries/risk/").json()["demo"] is True
    imported(TERMS)
    assert (marks(), marks(use="warehouse")) == ({False}, set())
    assert marks(demo="true") == marks(name="mrugjal") == {True}


def test_a_loss_is_never_called_impossible():
    safe, risky = (
        asset_summary({"asset_id": slug, "summary_type": "alpha"}).narrative
        for slug in ("rupak-tech-park", "mrugjal-one")
    )
    assert "chance of a loss" not in safe and "chance of a loss" in risky
    assert "rule out a loss" in safe and "rule out a loss" in risky


def test_staff_write_amounts_as_they_are_spoken(steward):
    assert "is not an amount" in steward.post(ADD, ENTERED | {"price": "plenty"}).text
    spoken = {"price": "₹50 crore", "ticket": "10,00,000", "leases-0-rent": "30 lakh"}
    assert steward.post(ADD, ENTERED | spoken).status_code == 302
    asset = Asset.objects.get(is_demo=False)
    assert (asset.price, asset.ticket, asset.leases.get().rent) == (5e8, 1e6, 3e6)
