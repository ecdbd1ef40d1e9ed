"""What keeps a large store quick, held by the queries made and never by the clock."""

import pytest
from django.db import connection
from django.db.models import Sum
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from broker.selectors.holdings import holdings_count, starters_list
from canonical.benchmarks.paths import draws
from canonical.models import Entity, Project, Transaction
from canonical.selectors.places import place_find
from canonical.selectors.projects import ProjectQuery
from canonical.selectors.tallies import SUMMED, conditions, tally_facts, tally_rows
from canonical.tools.compare import compare
from canonical.tools.search import search
from documents.tools.rag import rag
from documents.tools.sentiment import sentiment
from proppie.facts import Subject


def statements(call):
    with CaptureQueriesContext(connection) as queries:
        call()
    return [each["sql"] for each in queries]


def test_all_tallies_take_one_query_and_equal_their_own_rows(tiny_state):
    today, query, facts = timezone.localdate(), ProjectQuery(), []
    keys = list(conditions(today))
    subject = Subject(name="the state", kind="place")
    assert len(statements(lambda: facts.extend(tally_facts(subject, query, keys)))) == 1
    rows = {key: tally_rows(query, key, today) for key in keys}
    assert {fact.attribute: (fact.sample.n, fact.value) for fact in facts} == {
        key: (len(own), own.aggregate(n=Sum(SUMMED[key]))["n"] if key in SUMMED else len(own))
        for key, own in rows.items()
        if own
    }
    assert len(facts) > 8


def test_a_list_of_projects_takes_no_more_queries_for_being_longer(tiny_state):
    numbers = list(Project.objects.values_list("rera_number", flat=True))
    asked = {"entity_type": "project", "attributes_requested": ["completion_date", "district"]}

    def count(size):
        made = statements(lambda: search(asked | {"entity_id": numbers[:size]}))
        return len([each for each in made if "canonical_stamp" not in each])

    count(1)
    assert count(20) == count(2)


def test_comparing_reads_all_projects_once_and_again_after_a_change(tiny_state):
    own = Project.objects.filter(district=draws(1)[0].district).earliest("pk")

    def nearest():
        return compare({"entity_id": own.rera_number, "k": 1}).comparables[0].entity_id

    before = nearest()
    assert not [each for each in statements(nearest) if "percentile_cont" in each]
    twin = Project.objects.exclude(district=own.district).earliest("pk")
    copied = ("district", "pincode", "place", "project_type", "units_total", "completion_date")
    Project.objects.filter(pk=twin.pk).update(**{key: getattr(own, key) for key in copied})
    assert nearest() == twin.rera_number != before


def test_the_welcome_page_counts_the_store_only_after_a_change(tiny_state):
    def held():
        starters_list()
        return {each.label: each.count for each in holdings_count(is_demo=False)}

    before = held()
    assert all("canonical_stamp" in each for each in statements(held))
    Transaction.objects.earliest("pk").delete()
    assert held()["Registered deeds"] == before["Registered deeds"] - 1


def test_finding_a_place_does_not_read_the_gazetteer_again(tiny_state):
    place_find("Wakad")
    made = statements(lambda: place_find("Baner"))
    assert not [each for each in made if '"canonical_alias"' in each]


@pytest.mark.parametrize(
    "call",
    [
        lambda key: sentiment({"entity_type": "project", "entity_id": key}),
        lambda key: rag({"query": "interest on a refund", "entity_ids": [key]}),
    ],
)
def test_what_is_held_on_one_project_is_found_without_testing_every_entity(tiny_state, call):
    key = Entity.objects.filter(kind="project", documents__isnull=False).earliest("pk").key
    made = [each for each in statements(lambda: call(key)) if each.lstrip().startswith("SELECT")]
    with connection.cursor() as cursor:
        cursor.execute("SET LOCAL enable_seqscan = off")
        for statement in made:
            cursor.execute(f"EXPLAIN {statement}")
            filters = [line for (line,) in cursor.fetchall() if "Filter:" in line]
            assert not [line for line in filters if "merged_into_id" in line], statement
