"""The Broker, the API and the dashboard give the same figure for the same question."""

import csv
from io import StringIO

import pytest
from django.test import Client
from selectolax.lexbor import LexborHTMLParser

from analytix.services.organisations import organisation_create
from canonical.tools.compare import compare
from canonical.tools.score import score
from canonical.tools.search import search
from compliance.models import User
from documents.tools.gr import gr
from documents.tools.sentiment import sentiment
from proppie import formats
from tests.analytix.asking import column, widget
from tests.broker.talking import ask, cited
from tests.canonical.register import load
from tests.keys import keyed_client


class Surfaces:
    def __init__(self):
        member = User.objects.create_user("analyst")
        self.api = keyed_client(organisation=organisation_create(name="Kalpit", owner=member))
        self.browser = Client()
        self.browser.force_login(member)

    def answer(self, widget_type, **query):
        response = self.api.get(f"/api/v1/widgets/{widget_type}/", query)
        assert response.status_code == 200, response.content
        return response.json()

    def board(self, **query):
        response = self.browser.get("/analytix/", query, follow=True)
        assert response.status_code == 200
        return LexborHTMLParser(response.text).css_first("main").text(separator=" ")

    def download(self, widget_type, **query):
        response = self.browser.get(f"/analytix/widgets/{widget_type}/figures.csv", query)
        return list(csv.reader(StringIO(response.getvalue().decode("utf-8-sig"))))


@pytest.fixture(autouse=True)
def patience(settings):
    settings.DASHBOARD_PATIENCE_SECONDS = 600


def assert_said_alike(question, attribute, widget_type, name, place):
    surfaces, fact = Surfaces(), cited(ask(question), attribute)[0]

    answer = surfaces.answer(widget_type, micromarket=place)

    assert answer["summary"][name] == fact.value
    assert answer["metadata"]["source"].count(fact.passport.source) == 1
    assert formats.number(fact.value) in surfaces.board(place=place)


def assert_tools_agree(place, project):
    surfaces = Surfaces()
    found = search({"entity_type": "micromarket", "entity_id": place})
    supply = surfaces.answer("supply_absorption", micromarket=place)["summary"]
    pipeline = surfaces.answer("completion_pipeline", micromarket=place)["summary"]
    assert supply["units_total"] == found.fact("portfolio_units_total").value
    assert supply["units_booked"] == found.fact("portfolio_units_booked").value
    assert pipeline["projects"] == found.fact("projects_count").value
    assert pipeline["moved_later"] == found.fact("projects_extended").value
    header, *filed = surfaces.download("supply_absorption", project=project)
    own = search({"entity_type": "project", "entity_id": project})
    assert filed[0][header.index("units_booked")] == str(own.fact("units_booked").value)
    assert f"{formats.number(supply['booked_share'])}%" in surfaces.board(place=place)

    league = surfaces.answer("developer_league", micromarket=place)["data"]
    downloaded = surfaces.download("developer_league", place=place)
    for row in (*league[:2], league[-1]):
        [trust] = score({"entity_id": row["key"], "score_ids": ["developer_trust"]}).scores.values()
        assert (row["trust_score"], row["percentile"]) == (trust.value, trust.percentile)
        assert (row["peer_group"], row["confidence"]) == (trust.peer_group, trust.confidence)
    figures = {league[0]["developer"], str(league[0]["percentile"]), str(league[0]["trust_score"])}
    assert figures <= set(downloaded[1])

    alike = compare({"entity_id": project, "k": 5}).comparables
    rows = surfaces.answer("comparables", project=project, limit=5)["data"]
    assert [row["key"] for row in rows] == [each.entity_id for each in alike]
    assert [row["similarity"] for row in rows] == pytest.approx(
        [100 * each.similarity_score for each in alike]
    )
    assert alike[0].name in surfaces.download("comparables", project=project)[1]


@pytest.mark.parametrize(
    ("place", "asked", "attribute", "widget_type", "name"),
    [
        ("Erandwane", "prices", "registered_rate_median", "price_trend", "median_rate"),
        ("Wakad", "prices", "asking_rate_median", "price_distribution", "median_rate"),
        ("Hinjewadi", "2 BHK rents", "asking_rent_median", "rental_yield", "median_rent"),
    ],
)
def test_real_prices_and_rents(real_store, place, asked, attribute, widget_type, name):
    assert_said_alike(f"What are {asked} in {place}?", attribute, widget_type, name, place)


def test_real_register(real_store):
    assert_tools_agree("Hinjewadi", "P52100002646")


def test_demo_prices(demo_store):
    question = "What are prices in Rupakwadi?"
    assert_said_alike(question, "registered_rate_median", "price_trend", "median_rate", "Rupakwadi")


def test_demo_register(demo_store):
    assert_tools_agree("Rupakwadi", "P00000000001")


@pytest.mark.parametrize("place", ["Rupakwadi", "Chitravadi", "Kalpanagar"])
def test_policy(demo_store, place):
    told = gr({"micromarket_id": place, "days": 365, "limit": 200})

    result = widget("policy_feed", micromarket=place, days=365)

    assert told.grs
    assert column(result, "matched_by") == {each.gr_id: each.matched_by for each in told.grs}


def assert_sentiment_agrees(kind, name, *, days, as_of=None):
    told = sentiment({"entity_type": kind, "entity_id": name, "days": days, "as_of": as_of})

    result = widget("sentiment", **{kind: name}, days=days, known_on=as_of)

    assert (result.summary.sentiment, result.summary.n) == (
        told.sentiment_score,
        told.mention_count,
    )
    assert result.metadata.left_out == told.fact("mention_count").sample.left_out
    tones = {each.topic: (each.sentiment, each.count) for each in told.top_topics}
    assert tones.items() <= column(result, "sentiment", "n").items()
    return result.metadata


def test_demo_sentiment(demo_store):
    promoter = widget("comparables", project="Kalpit Greens").summary.developer
    assert_sentiment_agrees("project", "Kalpit Greens", days=365)
    assert_sentiment_agrees("developer", promoter, days=365)
    assert_sentiment_agrees("city", "Kalpanagar", days=45)


def test_a_repost_counts_only_where_its_original_is_not_heard(db):
    dry = "There is no water in Wakad again and the tankers never come"
    posts = [
        dry,
        dry.replace("come", "came"),
        f"Sadly {dry}",
        "Wakad and Baner both have bad traffic",
        "Baner is lovely",
    ]
    rows = (f"2024-05-{day:02},Forum,{text}" for day, text in enumerate(posts, 1))
    load("\n".join(["Posted On,Platform,Review", *rows]))

    whole = assert_sentiment_agrees("micromarket", "Wakad", days=30, as_of="2024-05-05")
    late = assert_sentiment_agrees("micromarket", "Wakad", days=3, as_of="2024-05-05")
    wider = assert_sentiment_agrees("city", "Pune", days=30, as_of="2024-05-05")

    assert (whole.left_out["near-duplicates"], late.left_out["near-duplicates"]) == (2, 1)
    assert (whole.n, late.n, wider.n) == (1, 1, 1)
