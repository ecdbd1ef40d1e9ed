import json
import threading
from contextlib import contextmanager
from uuid import uuid4

import pytest
from django.core.management import CommandError, call_command
from django.db import DatabaseError, connection, transaction

from audit.integrity import log_problems, trace_entries, trace_problems
from audit.log import event_record, payloads_erase, step_logged, trace_open
from audit.models import Entry, Payload
from audit.seals import seal_add

pytestmark = pytest.mark.django_db


def three_steps(owner=None):
    with trace_open(actor="buyer", owner=owner) as trace:
        for number in range(3):
            event_record("test.step", inputs={"message": f"नमस्कार {number}"}, details={"n": number})
    return trace.id


@contextmanager
def as_intruder():
    """A database superuser can switch the triggers off; the hashes must still tell."""
    with connection.cursor() as cursor:
        cursor.execute("SET CONSTRAINTS ALL IMMEDIATE")
        cursor.execute("SET session_replication_role = replica")
        yield cursor
        cursor.execute("SET session_replication_role = origin")


@pytest.mark.parametrize(
    "statement",
    [
        "UPDATE audit_entry SET ok = false",
        "DELETE FROM audit_entry",
        "TRUNCATE audit_entry CASCADE",
        "UPDATE audit_seal SET digest = ''",
        "DELETE FROM audit_seal",
        "TRUNCATE audit_seal",
    ],
)
def test_postgres_refuses_to_change_the_log(statement):
    three_steps()
    seal_add()
    with connection.cursor() as cursor:
        cursor.execute("SET CONSTRAINTS ALL IMMEDIATE")
        with pytest.raises(DatabaseError, match="pgtrigger: Cannot"), transaction.atomic():
            cursor.execute(statement)


@pytest.mark.parametrize(
    ("statement", "problem"),
    [
        ("UPDATE audit_entry SET actor = 'staff' WHERE position = 1", "the entry was changed"),
        ("UPDATE audit_payload SET body = '{}'", "the payload was changed"),
        ("DELETE FROM audit_entry WHERE position = 1", "the step before it is missing"),
        ("DELETE FROM audit_entry WHERE position = 2", "changed or removed"),
        ("DELETE FROM audit_entry", "changed or removed"),
    ],
)
def test_tampering_is_found(statement, problem):
    three_steps()
    seal_add()
    assert list(log_problems()) == []
    with as_intruder() as cursor:
        cursor.execute(statement)
    with pytest.raises(CommandError, match=problem):
        call_command("check_audit_log")


def test_erasure_takes_one_owners_payloads_and_the_log_still_verifies():
    owner = uuid4()
    erased, kept = three_steps(owner), three_steps(uuid4())
    seal_add()
    assert payloads_erase(owner=owner) == 3
    assert not Payload.objects.filter(entry__trace_id=erased).exists()
    assert Payload.objects.filter(entry__trace_id=kept).count() == 3
    assert trace_entries(erased).count() == 3
    assert list(log_problems()) == []


def test_equal_payloads_have_different_hashes():
    first, second = (event_record("test.step", inputs="yes") for _ in range(2))
    assert first.payload_hash != second.payload_hash


def test_payloads_are_redacted():
    entry = event_record("test.step", inputs={"message": ["my PAN is ABCPE1234F"]})
    assert "ABCPE1234F" not in entry.payload.body


def test_a_failed_step_is_logged_with_its_error():
    with (
        trace_open(actor="buyer") as trace,
        pytest.raises(ZeroDivisionError),
        step_logged("test.step", inputs=1),
    ):
        _ = 1 / 0
    [entry] = trace_entries(trace.id)
    assert (entry.ok, entry.details) == (False, {"error": "ZeroDivisionError"})
    assert json.loads(entry.payload.body)["outputs"]["error"] == "division by zero"
    assert trace_problems(trace.id) == []


@pytest.mark.django_db(transaction=True)
def test_an_open_transaction_blocks_no_other_turn_and_is_sealed_later():
    written, release = threading.Event(), threading.Event()

    def slow_turn():
        with transaction.atomic():
            event_record("test.slow")
            written.set()
            release.wait(30)
        connection.close()

    thread = threading.Thread(target=slow_turn)
    thread.start()
    written.wait(30)
    with connection.cursor() as cursor:
        cursor.execute("SET lock_timeout = '1s'")
    three_steps()
    first = seal_add()
    release.set()
    thread.join()

    slow = Entry.objects.get(action="test.slow")
    assert slow.pk in first.open_ids
    assert slow.pk not in seal_add().open_ids
    assert list(log_problems()) == []


@pytest.mark.parametrize("keeps_payloads", [True, False])
def test_an_entry_and_its_payload_cost_one_statement(keeps_payloads, django_assert_num_queries):
    with trace_open(actor="buyer", owner=uuid4()) as trace, django_assert_num_queries(1):
        trace.keeps_payloads = keeps_payloads
        entry = event_record("test.step", inputs="5% of %s", details={"n": ["१"]})
    assert Entry.objects.get(trace_id=trace.id) == entry
    kept = [each.content["inputs"] for each in Payload.objects.filter(owner=trace.owner)]
    assert kept == ["5% of %s"] * keeps_payloads
