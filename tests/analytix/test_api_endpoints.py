from datetime import date

import pytest
from asgiref.sync import async_to_sync
from django.db import connection
from django.test import AsyncRequestFactory
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from analytix.agent import widget_answer
from analytix.widgets.query import WidgetType
from audit.models import Entry
from canonical.models import Entity, Listing, Project, Transaction
from canonical.models.market import LeftOut
from canonical.tools.costs import costs
from canonical.tools.score import score
from canonical.tools.search import search
from proppie.api.lists import ListView
from proppie.api.spreadsheets import csv_response
from tests.analytix.calling import endpoints, refusal, sheet, walk
from tests.keys import keyed_client

KALPIT, JSON = "P00000000001", "application/json"


@pytest.fixture
def api(demo_store):
    return keyed_client()


def test_every_example_in_the_schema_answers_and_every_read_has_an_etag(api):
    for endpoint in endpoints():
        if not endpoint.has_example_path:
            continue
        response = endpoint.call(api)
        assert response.status_code == 200, (endpoint, response.text)
        if "{" not in endpoint.path and endpoint.example:
            assert response.json().get("results") != [], endpoint
        if endpoint.method == "GET":
            again = endpoint.call(api, headers={"If-None-Match": response["ETag"]})
            assert (again.status_code, again.content) == (304, b""), endpoint
            assert again["ETag"] == response["ETag"]
            assert again["RateLimit-Remaining"]


def test_an_etag_changes_with_the_data(api):
    path = "/api/v1/projects/?demo=true"
    tag = api.get(path)["ETag"]
    Entity.objects.filter(key=KALPIT).update(name="Kalpit Gardens")
    assert api.get(path, headers={"If-None-Match": tag}).status_code == 200


@pytest.mark.parametrize("widget_type", WidgetType)
def test_a_widget_is_the_same_by_get_post_csv_and_the_agent(api, widget_type):
    named = {"project": KALPIT} if widget_type == "comparables" else {"city": "Kalpanagar"}
    query, path = {"widget_type": widget_type, **named}, f"/api/v1/widgets/{widget_type}/"
    got = api.get(path, named).json()
    assert got["metadata"]["demo"]
    assert got == api.post("/api/v1/widgets/", query, JSON).json()
    assert got["data"] == widget_answer(query, actor="test").model_dump(mode="json")["data"] != []
    rows = sheet(api.get(path, named, headers={"Accept": "text/csv"}))
    assert [row["key"].lstrip("'") for row in rows] == [row["key"] for row in got["data"]]
    assert all(row["source"] and row["demo"] == "true" for row in rows)


def test_a_figure_drills_down_to_its_rows(api):
    path, place = "/api/v1/widgets/price_trend/", {"micromarket": "Rupakwadi"}
    figure = max(api.get(path, place).json()["data"], key=lambda row: row["n"] or 0)
    rows = walk(api, f"{path}rows/", key=figure["key"], page_size=4, **place)
    assert len({row["id"] for row in rows}) == len(rows) == figure["n"] > 4
    exported = sheet(api.get(f"{path}rows/", {"key": figure["key"], "format": "csv", **place}))
    assert [row["rate"] for row in exported] == [row["rate"] for row in rows]


def test_figures_are_those_of_the_brokers_tools_and_each_has_a_source(api):
    purchase = {"property_value": 8_000_000, "city": "Pune"}
    place = {"entity_type": "micromarket", "entity_id": "Rupakwadi"}
    pairs = [
        (
            api.get(f"/api/v1/projects/{KALPIT}/"),
            search({"entity_type": "project", "entity_id": KALPIT}),
        ),
        (api.get("/api/v1/micromarkets/Rupakwadi/"), search(place)),
        (api.get(f"/api/v1/scores/{KALPIT}/"), score({"entity_id": KALPIT})),
        (api.post("/api/v1/costs/", purchase, JSON), costs(purchase)),
    ]
    for response, result in pairs:
        served = response.json()["facts"]
        expected = [fact.model_dump(mode="json")["value"] for fact in result.facts]
        assert [fact["value"] for fact in served] == expected != []
        assert all(fact["source"] for fact in served)
        logged = Entry.objects.get(trace_id=response["X-Trace-Id"], action="tool.called")
        assert logged.actor == api.key.actor


def test_a_listed_project_agrees_with_its_profile(api):
    (row,) = api.get("/api/v1/projects/", {"name": "kalpit greens"}).json()["results"]
    facts = api.get(f"/api/v1/projects/{row['id']}/").json()["facts"]
    for name in ("completion_date", "units_total", "units_booked"):
        fact = next(each for each in facts if each["attribute"] == name)
        assert row[name] == {key: fact[key] for key in row[name]}


def test_a_project_as_known_on_a_past_day(api):
    path = f"/api/v1/projects/{KALPIT}/"
    days = sorted(set(Entity.objects.get(key=KALPIT).observations.values_list("as_of", flat=True)))
    then = api.get(path, {"known_on": days[0]}).json()["facts"]
    assert len(days) > 1
    assert {fact["as_of"] for fact in then} - {None} == {days[0].isoformat()}
    assert refusal(api.get(path, {"known_on": "1990-01-01"})) == (404, "not_found")


@pytest.mark.parametrize("name", ["projects", "developers", "micromarkets", "transactions", "grs"])
def test_fictional_rows_come_only_when_asked_for(api, name):
    def marks(**query):
        return {row["demo"] for row in api.get(f"/api/v1/{name}/", query).json()["results"]}

    # The gazetteer is real even on a fresh install.
    assert marks() == {name != "micromarkets"}
    Listing.objects.filter(pk=Listing.objects.first().pk).update(is_demo=False)
    assert True not in marks() | marks(district="Pune") | marks(
        micromarket="Rupakwadi", demo="false"
    )
    assert marks(demo="true") == marks(micromarket="Rupakwadi") == {True}


def test_a_real_row_keeps_the_fictional_ones_out(api):
    Project.objects.filter(entity__key=KALPIT).update(is_demo=False)
    assert [row["id"] for row in walk(api, "/api/v1/projects/", micromarket="449001")] == [KALPIT]


def test_pages_hold_every_deed_once_newest_first_and_the_undated_last(api):
    deeds = Transaction.objects.filter(place__name="Rupakwadi")
    ids = list(deeds.values_list("pk", flat=True))
    deeds.filter(pk__in=ids[:45]).update(day=None)
    deeds.filter(pk__in=ids[45:90]).update(day=date(2020, 1, 1))
    rows = walk(api, "/api/v1/transactions/", micromarket="Rupakwadi", page_size=40)
    expected = sorted(deeds, key=lambda deed: (deed.day or date.min, deed.pk), reverse=True)
    assert [row["id"] for row in rows] == [deed.pk for deed in expected]
    exported = sheet(api.get("/api/v1/transactions/?micromarket=Rupakwadi&format=csv"))
    assert [row["id"] for row in exported] == [deed.pk for deed in expected]


def test_filters_narrow(api):
    query = {"demo": "true", "deed": "sale", "min_price": 7e6, "counted": "true", "page_size": 500}
    expected = Transaction.objects.filter(deed="sale", consideration__gte=7e6, left_out="")
    assert 0 < len(walk(api, "/api/v1/transactions/", **query)) == expected.count()
    assert walk(api, "/api/v1/transactions/", demo="true", known_on="1990-01-01") == []
    lapsed = walk(api, "/api/v1/projects/", demo="true", status=["lapsed", "revoked"])
    assert "Mrugjal Towers" in {row["name"] for row in lapsed}
    assert {row["registration_status"]["value"] for row in lapsed} <= {"lapsed", "revoked"}


def test_a_deed_counted_until_a_later_file_repeated_it(api):
    deed = Transaction.objects.filter(left_out="").latest("day", "pk")
    Transaction.objects.filter(pk=deed.pk).update(
        known_from="2001-01-01", repeat_from="2002-01-01", left_out=LeftOut.REPEAT
    )
    then, later = (
        walk(api, "/api/v1/transactions/", demo="true", counted="true", known_on=day)
        for day in ("2001-12-31", "2002-01-01")
    )
    assert ([(row["id"], row["left_out"]) for row in then], later) == ([(deed.pk, None)], [])


def test_a_longer_page_takes_no_more_queries(api):
    for endpoint in endpoints():
        if issubclass(endpoint.view, ListView):
            counts = []
            for size in (2, 2, 30):
                with CaptureQueriesContext(connection) as queries:
                    endpoint.call(api, {"page_size": size})
                counts.append(len(queries))
            # A last page also looks for undated rows.
            assert counts[2] <= counts[1] + 1, endpoint


def test_csv_keeps_text_as_text_and_numbers_as_numbers(api):
    texts = ["=1+1", " +1", "-2", "@SUM(A1)", "\t=1", "＝1", 'कल्पित, "हिरवळ"\nदोन']
    projects = list(Project.objects.order_by("pk")[: len(texts)])
    for project, text in zip(projects, texts, strict=True):
        Entity.objects.filter(pk=project.pk).update(name=text)
    response = api.get("/api/v1/projects/?demo=true&format=csv")
    assert response["Content-Disposition"] == 'attachment; filename="projects.csv"'
    rows = sheet(response)
    assert [row["name"] for row in rows[:7]] == [*(f"'{text}" for text in texts[:6]), texts[6]]
    assert (rows[0]["units_total"], rows[0]["pincode"]) == (
        projects[0].units_total,
        projects[0].pincode,
    )
    assert rows[0]["units_total.source"]


def test_an_export_is_refused_rather_than_cut_short(api, monkeypatch):
    monkeypatch.setattr("proppie.api.lists.MOST_ROWS", Project.objects.count() - 1)
    assert refusal(api.get("/api/v1/projects/?demo=true&format=csv")) == (422, "too_many_rows")


def test_an_export_is_sent_before_it_is_all_read():
    rows = iter([-n] for n in range(1, 5_000))
    response = csv_response(AsyncRequestFactory().get("/"), name="n", columns=["n"], rows=rows)

    async def first_rows():
        chunks = aiter(response)
        return [await anext(chunks), await anext(chunks)][1]

    assert async_to_sync(first_rows)().startswith(b"-1\r\n-2\r\n")
    assert next(rows) == [-1_001]


def test_a_narrative_reopens_only_for_its_organisation(api):
    told = api.post("/api/v1/narratives/delay/", {"project": KALPIT}, JSON).json()
    path = f"/api/v1/narratives/{told['id']}/"
    assert told["narrative"] and told["citations"] and told["demo"]
    assert keyed_client(organisation=api.key.organisation).get(path).json() == told
    assert refusal(keyed_client().get(path)) == (404, "not_found")


@pytest.mark.parametrize("kind", ["json", "csv"])
def test_a_search_that_runs_too_long_is_stopped_and_says_how_to_narrow_it(api, monkeypatch, kind):
    def slowed(execute, sql, *rest):
        wait = '(SELECT true FROM pg_sleep(5)) AND "canonical_transaction"."consideration" >='
        return execute(sql.replace('"canonical_transaction"."consideration" >=', wait), *rest)

    monkeypatch.setattr("proppie.api.lists.LONGEST_SEARCH_SECONDS", 0.05)
    with connection.execute_wrapper(slowed):
        response = api.get("/api/v1/transactions/", {"min_price": 1, "format": kind})
    assert refusal(response) == (422, "too_broad")


def test_an_amount_that_a_deed_leaves_at_zero_is_unknown(api):
    Transaction.objects.update(market_value=0, consideration=0)
    row = api.get("/api/v1/transactions/").json()["results"][0]
    assert (row["market_value"], row["consideration"]) == (None, None)


def test_the_root_leads_to_the_docs_and_a_form_body_says_what_to_send(api):
    assert "/api/docs/" in api.get("/api/v1/").json()["error"]["message"]
    refused = api.post("/api/v1/costs/", {"city": "Pune"})
    assert "Content-Type: application/json" in refused.json()["error"]["message"]


def test_lists_scores_and_profiles_as_known_on_a_past_day(api):
    day = min(Project.objects.get(entity__key=KALPIT).entity.observations.dates("as_of", "day"))
    (row,) = walk(api, "/api/v1/projects/", name=KALPIT, known_on=day)
    assert row["completion_date"]["as_of"] == day.isoformat()
    assert row != walk(api, "/api/v1/projects/", name=KALPIT)[0]
    for name in ("projects", "developers"):
        assert walk(api, f"/api/v1/{name}/", city="Kalpanagar", known_on="2001-01-01") == []
        assert walk(api, f"/api/v1/{name}/", city="Kalpanagar", known_on=day)
    for path in (f"developers/{row['developer_id']}", "micromarkets/Rupakwadi", f"scores/{KALPIT}"):
        facts = api.get(f"/api/v1/{path}/", {"known_on": day}).json()["facts"]
        assert facts and all((fact["as_of"] or "") <= day.isoformat() for fact in facts), path


def test_scores_as_known_today_are_todays(api):
    now, known = (
        api.get(f"/api/v1/scores/{KALPIT}/", query).json()["scores"]
        for query in ({}, {"known_on": timezone.localdate()})
    )
    assert known.keys() == {"developer_trust", "title_clarity"}
    assert all(known[name]["value"] == now[name]["value"] is not None for name in known)
    assert known["developer_trust"]["percentile"] == now["developer_trust"]["percentile"]


@pytest.mark.parametrize("day", ["0", "86400", "2025-01-01T00:00:00"])
def test_a_date_is_never_read_from_a_number_or_a_time(api, day):
    for path in ("micromarkets/Rupakwadi", "widgets/price_trend", "projects", "transactions"):
        assert refusal(api.get(f"/api/v1/{path}/", {"known_on": day})) == (400, "invalid")
