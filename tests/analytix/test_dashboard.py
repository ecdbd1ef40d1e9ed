import csv
import io
from datetime import timedelta
from statistics import median

import psycopg
import pytest
from django.db import connection
from django.test import Client
from django.utils import timezone
from selectolax.lexbor import LexborHTMLParser

from analytix.services.organisations import organisation_create
from analytix.widgets.registry import WIDGETS
from canonical.models import Place, Transaction
from compliance.models import User
from proppie import formats
from tests.keys import keyed_client

CITY = "/analytix/?place=Kalpanagar"
TREND = "/analytix/widgets/price_trend/?place=Rupakwadi"
# Any statement on this table makes the policy feed read the GRs again, and not its memory of them.
FORGET_GRS = "DELETE FROM documents_resolutionplace WHERE false"


def signed_in(name, *, is_member=True, **fields):
    user = User.objects.create_user(name, **fields)
    if is_member:
        organisation_create(name="Kalpit Analytics", owner=user)
    client = Client()
    client.force_login(user)
    return client


@pytest.fixture(autouse=True)
def patience(settings):
    settings.DASHBOARD_PATIENCE_SECONDS = 600


@pytest.fixture
def member(demo_store):
    return signed_in("analyst")


def visit(client, url, status=200):
    response = client.get(url, follow=True)
    assert response.status_code == status, url
    return LexborHTMLParser(response.text)


def words(node):
    return " ".join(node.text().split())


def href(page, selector):
    return page.css_first(selector).attributes["href"]


def downloaded(client, url):
    text = b"".join(client.get(url).streaming_content).decode("utf-8-sig")
    return list(csv.DictReader(io.StringIO(text)))


def states(page):
    return {card.id: card.attributes["data-state"] for card in page.css(".widget")}


def test_only_members_and_staff_get_past_the_landing_page(demo_store):
    outsider = signed_in("outsider", is_member=False)
    assert "belongs to none yet" in words(visit(outsider, "/analytix/").body)
    assert "next=/analytix/%3Fplace" in href(visit(Client(), CITY, 403), ".actions a")
    under = ("", "card/", "figures.csv", "rows/", "rows.csv", "rows/1/")
    urls = [f"/analytix/widgets/price_trend/{path}?demo=true" for path in under]
    for url in (*urls, "/analytix/narratives/delay/", "/analytix/narratives/counterfactual/"):
        assert visit(outsider, url, 403).css_first(".landing")
    assert states(visit(signed_in("staff", is_member=False, is_staff=True), TREND))


def test_the_first_view_of_the_demo_draws_every_widget_and_says_it_is_fictional(member):
    assert member.get("/analytix/").url == CITY
    member.cookies["django_language"] = "mr"
    page = visit(member, f"{CITY}&project=P00000000001")
    assert page.css_first("html").attributes["lang"] == "en"
    assert states(page).keys() == {"map", *WIDGETS}
    assert {"failed", "deferred", "refused"}.isdisjoint(states(page).values())
    assert states(page)["comparables"] == "drawn"
    for card in page.css("[data-state=drawn]"):
        assert card.css_first(".tag.demo"), card.id
        assert " · confidence " in words(card.css_first(".source-line"))
    assert words(page.css_first(".map .chosen")).startswith("Rupakwadi")
    behind = visit(member, href(page, "#comparables .tools > a")).css(".ledger tbody tr")
    assert f"n = {len(behind)} " in words(page.css_first("#comparables .source-line"))


def test_a_headline_says_when_it_rests_on_part_of_its_place(member):
    assert not visit(member, CITY).css("#headline-median_rate .tag")
    Transaction.objects.filter(place__name="Kathagaon").delete()
    assert words(visit(member, CITY).css_first("#headline-median_rate .tag")) == (
        "only Chitravadi, Rupakwadi"
    )


def test_a_store_with_nothing_in_it_says_what_to_import(db):
    page = visit(signed_in("analyst"), "/analytix/")
    assert words(page.css_first("h1")) == "Maharashtra"
    assert {words(each) for each in page.css(".headlines .amount")} == {"No data"}
    assert "importing registered deeds" in words(page.css_first("#velocity_heatmap"))
    assert "failed" not in states(page).values()


def test_a_headline_says_when_it_counts_a_whole_pincode(member):
    Place.objects.filter(entity__name="Kathagaon").update(pincodes=["449001"])
    page = visit(member, "/analytix/?place=Rupakwadi")
    assert "all of pincode 449001" in words(page.css_first("#headline-units_unsold"))


def test_a_headline_equals_its_rows_and_the_api_call_on_its_card(member):
    page = visit(member, "/analytix/?place=Rupakwadi&days=365")
    headline = page.css_first(".headlines .amount a")
    rows_page = visit(member, headline.attributes["href"])
    deeds = downloaded(member, href(rows_page, "a[download]"))
    rate = round(median(float(deed["rate"]) for deed in deeds))
    assert words(headline) == formats.rupees(rate)
    call = words(page.css_first("#price_trend-call")).split("'")[1]
    answer = keyed_client().get(call).json()
    assert (answer["summary"]["median_rate"], answer["metadata"]["n"]) == (rate, len(deeds))


@pytest.mark.parametrize("name", ["map", *WIDGETS])
def test_each_widgets_figures_open_their_rows_and_each_row_its_record(member, name):
    scope = "project=P00000000001" if name in ("comparables", "sentiment") else "place=Kalpanagar"
    page = visit(member, f"/analytix/widgets/{name}/?{scope}")
    count = page.css(".ledger td a")[-1]
    rows_page = visit(member, count.attributes["href"])
    assert words(rows_page.css_first(".bar .note")).endswith(f" of {words(count)}")
    record = visit(member, href(rows_page, ".ledger a[data-sheet]"))
    assert "no longer held" not in words(record.css_first("#exhibit"))
    figures = downloaded(member, href(page, ".tools a[download]"))
    assert len(figures) >= len(page.css(".ledger tbody tr"))
    assert {row["demo"] for row in figures} == {"true"}


def test_a_record_outside_the_figure_cannot_be_opened(member):
    other = Transaction.objects.filter(place__name="Chitravadi").first()
    visit(member, f"/analytix/widgets/price_trend/rows/{other.pk}/?place=Rupakwadi", 404)


def test_a_formula_in_a_file_stays_text_in_the_page_and_the_download(member):
    Transaction.objects.update(locality="=1+1<b>")
    page = visit(member, "/analytix/widgets/price_trend/rows/?place=Rupakwadi")
    assert "=1+1<b>" in words(page.css_first(".ledger"))
    assert {row["locality"] for row in downloaded(member, href(page, "a[download]"))} == {
        "'=1+1<b>"
    }


@pytest.mark.parametrize(
    ("query", "problem"),
    [
        ("days=soon", "Window: Enter a whole number."),
        ("days=0", "Window: Ensure this value is greater"),
        ("start=31/02/2026", "From: Give a date like 2026-03-31."),
        ("end=0001-01-01", "To: Give a date from 1960"),
        ("start=2026-02-01&end=2026-01-01", "From: It is after"),
        ("known_on=2099-01-01", "cannot be in the future"),
        ("segment=castles", "“castles” is not one of: residential"),
        ("place=%00", "Place: Null characters"),
        ("place=<b>Zzyzx", "no place in Maharashtra is known as '<b>Zzyzx'"),
        ("developer=Zzyzx", "Developer: none is known as 'Zzyzx'"),
    ],
)
def test_a_bad_filter_is_named(member, query, problem):
    page = visit(member, f"/analytix/?{query}", 400)
    assert problem in words(page.css_first("[role=alert]"))


def test_a_name_that_two_projects_share_offers_both_and_keeps_the_other_filters(member):
    for url in ("/analytix/?days=90&", "/analytix/narratives/delay/?known_on=&"):
        page = visit(member, f"{url}project=Kalpana+Kunj+Namuna", 400)
        links = [link.attributes["href"] for link in page.css(".suggestions a")]
        assert len(set(links)) == 2
        assert all(url.partition("?")[2] in f"{link}&" for link in links)


def test_an_address_is_tidied_and_takes_the_names_that_the_api_uses(member):
    untidy = "/analytix/?micromarket=Rupakwadi&developer=&days=90&start=2026-01-01"
    assert member.get(untidy).url == "/analytix/?place=Rupakwadi&start=2026-01-01"
    assert member.get("/analytix/?place=place:kalpanagar").url == CITY


def test_a_past_date_leaves_out_what_came_later(member):
    day = timezone.localdate() - timedelta(days=400)
    page = visit(member, f"/analytix/widgets/supply_absorption/?place=Kalpanagar&known_on={day}")
    assert f"As known on {formats.day(day)}" in words(page.css_first(".chips"))
    assert states(page) == {"supply_absorption": "empty"}
    assert states(visit(member, href(page, ".empty a"))) == {"supply_absorption": "drawn"}


def test_a_widget_says_which_filter_it_could_not_use(member):
    page = visit(member, "/analytix/widgets/policy_feed/?place=Kalpanagar&segment=residential")
    assert "Not filtered by segment" in words(page.css_first("#policy_feed"))


def test_a_place_with_no_coordinates_is_listed_and_not_drawn(member):
    Place.objects.filter(entity__name="Kathagaon").update(latitude=None)
    page = visit(member, "/analytix/widgets/map/?place=Rupakwadi&layer=sales")
    assert {words(name).split()[0] for name in page.css(".when-wide text")} == {
        "Rupakwadi",
        "Chitravadi",
    }
    assert words(page.css_first(".when-wide .chosen")).startswith("Rupakwadi")
    assert words(page.css_first(".off-map li")).startswith("Kathagaon")


def test_a_widget_that_fails_leaves_the_others(member, caplog):
    with connection.cursor() as cursor:
        cursor.execute(FORGET_GRS)
        cursor.execute("ALTER TABLE documents_resolution RENAME TO lost")
    found = states(visit(member, CITY))
    assert [name for name, state in found.items() if state == "failed"] == ["policy_feed"]
    assert found["price_trend"] == "drawn"
    assert "The policy_feed widget failed" in caplog.text


def test_a_widget_that_would_keep_the_page_waiting_is_put_off(member, settings):
    settings.DASHBOARD_PATIENCE_SECONDS = 0.5
    with connection.cursor() as cursor:
        cursor.execute(FORGET_GRS)
    with psycopg.connect(**connection.get_connection_params()) as other:
        other.execute("LOCK TABLE documents_resolution")
        page = visit(member, CITY)
    assert states(page)["policy_feed"] == "deferred"
    card = visit(member, page.css_first("#policy_feed").attributes["data-deferred"])
    assert states(card) == {"policy_feed": "drawn"}


def test_the_league_table_leads_to_forensics_whose_sources_only_the_asker_opens(member):
    league = visit(member, "/analytix/widgets/developer_league/?place=Kalpanagar")
    told = visit(member, href(league, ".bars .detail a"))
    assert words(league.css_first(".bars .name a")) in words(told.css_first(".told h2"))
    source = href(told, ".told a.cite")
    assert "Confidence" in words(visit(member, source).css_first("#evidence"))
    visit(signed_in("rival"), source, 404)


def test_a_counterfactual_waits_for_a_scenario_and_names_a_bad_one_by_its_label(member):
    url = "/analytix/narratives/counterfactual/?project=P00000000001"
    assert visit(member, url).css_first(".told") is None
    assert visit(member, f"{url}&price_change_percent=-5&units=").css(".told a.cite")
    refusal = visit(member, f"{url}&price_change_percent=-500", 400)
    assert "“Price change, %”" in words(refusal.css_first("[role=alert]"))


def test_on_real_records_the_first_view_is_pune_with_a_map(real_store):
    page = visit(signed_in("analyst"), "/analytix/")
    assert words(page.css_first("h1")) == "Pune"
    assert "failed" not in states(page).values()
    assert len(page.css(".map .dot")) >= 10
    assert "only Erandwane" in words(page.css_first("#headline-median_rate"))
    assert not page.css(".demo")
