"""What every widget promises, on the demo data."""

import json
from datetime import timedelta
from io import StringIO

import pytest
from django.core.management import call_command
from django.utils import timezone, translation

from analytix.agent import MANIFEST
from analytix.widgets.registry import WIDGETS
from analytix.widgets.scope import UnclearNameError
from audit.models import Entry
from audit.toolbox import tools_registered
from proppie.jsonlines import BadInputError
from tests.analytix.asking import assert_drills_reproduce, column, rows_behind, widget

pytestmark = pytest.mark.usefixtures("demo_store")

GREENS = "P00000000001"
EVERY_WIDGET = pytest.mark.parametrize("widget_type", [each.value for each in WIDGETS])


def scope_for(widget_type):
    return {"project": GREENS} if widget_type == "comparables" else {"micromarket": "Rupakwadi"}


def days_ago(days):
    return timezone.localdate() - timedelta(days)


@EVERY_WIDGET
def test_it_fills_from_the_demo_and_its_drills_reproduce_it(widget_type):
    about = widget(widget_type, **scope_for(widget_type)).metadata

    assert about.demo and about.source and about.n and about.as_of and 0 < about.confidence <= 1
    assert_drills_reproduce(widget_type, **scope_for(widget_type))


@EVERY_WIDGET
def test_fictional_rows_never_reach_a_real_scope(widget_type):
    for scope in ({}, {"city": "Pune"}, {"micromarket": "Wakad", "demo": True}):
        result = widget(widget_type, **scope)

        assert (result.data, result.summary, result.metadata.demo) == ([], None, False)
        assert result.metadata.empty_reason
        assert rows_behind(widget_type, **scope) == []


@EVERY_WIDGET
def test_nothing_dated_after_known_on_is_used(widget_type):
    query = scope_for(widget_type)

    assert widget(widget_type, known_on=days_ago(5_000), **query).data == []
    assert all(
        row.as_of <= days_ago(30)
        for row in rows_behind(widget_type, known_on=days_ago(30), **query)
    )
    assert (
        widget(widget_type, known_on=days_ago(0), **query).data == widget(widget_type, **query).data
    )


@pytest.mark.parametrize(
    ("widget_type", "query"),
    [
        ("velocity_heatmap", {"city": "Kalpanagar", "days": 180}),
        ("velocity_heatmap", {"demo": True, "period": "all"}),
        ("price_trend", {"project": GREENS, "period": "year"}),
        ("price_trend", {"micromarket": "Rupakwadi", "basis": "city_series"}),
        ("price_distribution", {"city": "Kalpanagar", "bedrooms": 2}),
        ("rental_yield", {"city": "Kalpanagar", "basis": "asking"}),
        ("supply_absorption", {"demo": True, "group_by": "developer", "offset": 2}),
        ("supply_absorption", {"district": "Kalpanagar", "known_on": days_ago(100)}),
        ("completion_pipeline", {"demo": True, "days": 730}),
        ("comparables", {"project": GREENS, "known_on": days_ago(100)}),
        ("sentiment", {"project": "Kalpit Greens"}),
    ],
)
def test_other_scopes_and_options_drill_down_too(widget_type, query):
    assert_drills_reproduce(widget_type, most=3, **query)


def test_the_documented_query_works_as_written():
    query = {"micromarket": "hinjewadi", "segment": "residential", "days": 90}
    about = widget("velocity_heatmap", **query).metadata

    assert about.empty_reason == "No registered sales for Hinjewadi have been imported."
    assert (about.window.start, about.window.end) == (days_ago(89), days_ago(0))
    assert widget("velocity_heatmap", **query | {"micromarket": "rupakwadi"}).summary.sales


@pytest.mark.parametrize("name", ["रूपकवाडी", " RUPAKWADI ", "place:rupakwadi", "Rupakwaadi"])
def test_a_place_is_found_by_any_of_its_names(name):
    [named] = widget("supply_absorption", micromarket=name).metadata.scope

    assert (named.kind, named.key) == ("micromarket", "place:rupakwadi")


def test_a_fictional_pincode_is_fictional():
    about = widget("price_trend", micromarket="449001").metadata

    assert about.demo and about.n


@pytest.mark.parametrize(
    ("query", "candidates"),
    [
        ({"project": "Kalpana Kunj Namuna"}, 2),
        ({"project": "Zzyzx Heights"}, 0),
        ({"micromarket": "Rupakwadi Khurdd"}, 1),
        ({"district": "Rupakwadi"}, 0),
        ({"district": "Nashik", "micromarket": "Wakad"}, 0),
        ({"developer": "Nobody Anywhere"}, 0),
    ],
)
def test_an_unclear_name_is_refused_with_its_candidates(query, candidates):
    with pytest.raises(UnclearNameError) as refusal:
        widget("supply_absorption", **query)

    assert refusal.value.field == list(query)[-1]
    assert len(refusal.value.candidates) == candidates
    for each in refusal.value.candidates:
        assert widget("supply_absorption", **{refusal.value.field: each.key}).data


@pytest.mark.parametrize(
    ("query", "cause"),
    [
        ({"days": 0}, "days"),
        ({"start": "2024-02-01", "end": "2024-01-01"}, "start is after end"),
        ({"days": 9, "start": "2024-01-01", "end": "2024-02-01"}, "at most two"),
        ({"known_on": "0001-01-01"}, "known_on"),
        ({"micromarket": "a\0b"}, "NUL"),
        ({"colour": "red"}, "colour"),
        ({"demo": True, "days": 36_500, "period": "month"}, "more than 240 months"),
    ],
)
def test_a_bad_query_names_its_cause(query, cause):
    with pytest.raises(BadInputError, match=cause):
        widget("price_trend", **query)


@EVERY_WIDGET
def test_odd_windows_and_pages_are_answered(widget_type):
    for odd in (
        {"start": "2099-01-01"},
        {"start": "2099-12-31", "days": 36_500},
        {"end": "1960-05-01", "days": 36_500},
        {"days": 1, "anchor": "latest", "period": "all"},
        {"offset": 1_000_000},
        {"segment": "plots", "basis": "registered", "bedrooms": 10},
    ):
        result = widget(widget_type, **scope_for(widget_type), **odd)

        assert (result.summary is None) == bool(result.metadata.empty_reason)


def test_a_key_must_be_one_of_the_results():
    with pytest.raises(BadInputError, match="no figure of this query has the key"):
        rows_behind("supply_absorption", "P00000000002", micromarket="Kathagaon")


def test_a_filter_that_does_not_apply_is_named():
    result = widget("policy_feed", micromarket="Rupakwadi", segment="plots", bedrooms="")

    assert result.metadata.ignored == ["segment"]
    assert result.data == widget("policy_feed", micromarket="Rupakwadi").data


def test_pages_follow_one_another():
    keys = list(column(widget("developer_league", demo=True), "n"))
    page = widget("developer_league", demo=True, limit=3, offset=2)

    assert (list(column(page, "n")), page.metadata.total_rows) == (keys[2:5], len(keys))


def test_results_are_in_english_whatever_the_readers_language():
    with translation.override("mr"):
        result = widget("sentiment", micromarket="Rupakwadi")

    assert all(row.topic.isascii() for row in result.data)


def test_each_query_is_one_entry_under_its_trace():
    about = widget("price_trend", micromarket="Rupakwadi", days=365).metadata

    entry = Entry.objects.get(trace_id=about.trace_id)
    assert (entry.action, entry.actor) == ("analytix.widget.answered", "test")
    assert entry.details == {"widget": "price_trend", "n": about.n, "status": "ok"}
    assert json.loads(entry.payload.body)["inputs"]["days"] == 365


def test_the_tool_gives_the_same_result_with_facts():
    query, out = {"widget_type": "price_trend", "micromarket": "Rupakwadi"}, StringIO()
    call_command("tool", "widget", stdin=StringIO(json.dumps(query)), stdout=out)

    given, direct = json.loads(out.getvalue()), widget(**query)
    assert given["data"] == direct.model_dump(mode="json")["data"]
    assert [(fact["attribute"], fact["value"]) for fact in given["facts"]] == [
        ("registered_rate_median", direct.summary.median_rate)
    ]
    assert set(MANIFEST) <= tools_registered().keys()
