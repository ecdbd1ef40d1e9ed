from uuid import uuid4

import pytest
from django.db import connection
from django.urls import reverse

from audit.seals import seal_add
from proppie.templatetags.desk import rupees
from tests.broker.talking import Buyer
from tests.desk import QUESTION, said, texts
from tests.scripted import Says


def test_a_trace_tells_the_turn_in_order_with_what_each_call_cost(officer, flag):
    page = officer.read("trace", flag.generation.trace_id)
    kinds = [title.split()[0] for title in texts(page, ".step h2")]
    assert kinds[:4] == ["Plan", "Model", "Tool", "Model"]
    assert set(kinds[4:]) == {"Verification", "Model"}
    assert "P00000000001" in texts(page, ".step .inputs")[0]
    assert "Filed completion date" in texts(page, ".facts td")
    call = "honest_broker_v1 · tokens: 200 in, 800 cached, 100 out"
    cost = rupees(flag.generation.rupees / 3)
    assert texts(page, ".step > .note").count(f"{call} · {cost}") == 3


def test_a_turn_whose_models_failed_shows_why(officer, models, settings):
    settings.MODEL_ROUTE = "model"
    models.script(Says("The completion", fault="cut"))
    buyer = Buyer()
    buyer.ask(QUESTION)
    page = officer.read("trace", buyer.turn.trace_id)
    assert "The completion" in texts(page, ".step.bad .prose")
    assert "Built-in writer" in texts(page, ".step h2")
    assert "Kalpit Greens" in texts(page, ".served .prose")[0]


def test_a_trace_is_found_by_its_id_however_it_is_pasted(officer, flag):
    trace_id = flag.generation.trace_id
    for pasted in (trace_id.hex.upper(), f'Turn failed in trace "{trace_id}" '):
        assert officer.get("trace_find", id=pasted).url.endswith(f"/{trace_id}/")
        for name in ("audit_entry", "compliance_generation", "compliance_flag"):
            assert officer.read(f"{name}_changelist", q=pasted).css("#result_list")
    assert not officer.read("audit_entry_changelist", q="no id").css("#result_list")
    for wrong, cause in (("12", "not a trace id"), (uuid4(), "holds no trace")):
        assert cause in said(
            officer.client.get(reverse("admin:trace_find"), {"id": wrong}, follow=True)
        )


def test_a_reviewer_opens_only_flagged_traces(reviewer, officer):
    buyer = Buyer()
    buyer.ask(QUESTION)
    assert reviewer.get("trace", buyer.turn.trace_id).status_code == 403
    assert officer.get("trace", buyer.turn.trace_id).status_code == 200


@pytest.mark.parametrize(
    ("tampering", "finding"),
    [
        (
            "UPDATE audit_payload SET body = 'x' WHERE entry_id IN ({} AND position = 1)",
            "payload was",
        ),
        ("UPDATE audit_entry SET ok = NOT ok WHERE id IN ({} AND position = 1)", "entry was"),
        # The chain cannot miss its own last entry, but the seal does.
        ("DELETE FROM audit_entry WHERE id IN ({} AND action = 'broker.answered')", "Fails"),
    ],
)
def test_the_integrity_check_finds_tampering(officer, flag, tampering, finding):
    def integrity():
        return texts(officer.read("trace", flag.generation.trace_id), ".integrity")[0]

    assert "Not yet" in integrity()
    seal = seal_add()
    assert "Intact" in integrity() and f"Seal {seal.pk}Holds" in integrity()
    with connection.cursor() as cursor:
        cursor.execute("SET LOCAL session_replication_role = replica")
        entries = "SELECT id FROM audit_entry WHERE trace_id = %s"
        cursor.execute(tampering.format(entries), [flag.generation.trace_id])
    assert "Broken" in integrity() and finding in integrity()
