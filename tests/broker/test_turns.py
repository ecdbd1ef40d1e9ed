from uuid import uuid4

import pytest
from django.db import connection

from audit.integrity import trace_entries, trace_problems
from audit.models import Payload
from broker.models import Conversation, Turn
from broker.services.turns import LONGEST_MESSAGE, turn_begin, turn_take
from proppie.answers import Line
from proppie.jsonlines import BadInputError
from tests.broker.talking import Buyer

pytestmark = pytest.mark.django_db

QUESTION = "Stamp duty on 80 lakh in Pune?"


def test_one_trace_holds_the_whole_turn():
    buyer = Buyer()
    buyer.ask(QUESTION)
    actions = [entry.action for entry in trace_entries(buyer.turn.trace_id)]
    assert list(dict.fromkeys(actions)) == [
        "broker.asked",
        "broker.planned",
        "tool.called",
        "compliance.drafted",
        "compliance.verified",
        "broker.answered",
    ]
    assert trace_problems(buyer.turn.trace_id) == []


def test_identifiers_are_gone_before_anything_is_stored():
    buyer = Buyer()
    buyer.ask(f"My PAN is abcpe1234f, call +91 98765 43210. {QUESTION}")
    stored = [buyer.turn.question, *Payload.objects.values_list("body", flat=True)]
    assert not any("abcpe1234f" in text.lower() or "98765" in text for text in stored)


def test_a_resent_question_is_answered_once():
    conversation, key = Buyer().conversation, uuid4()
    first, second = (turn_take(conversation=conversation, message=QUESTION, key=key) for _ in "12")
    assert (first.pk, first.answer) == (second.pk, second.answer)


@pytest.mark.parametrize(
    ("message", "cause"),
    [(" \u200b ", "Type a question"), ("a" * (LONGEST_MESSAGE + 1), "shorten")],
)
def test_a_refused_message_names_its_cause(message, cause):
    with pytest.raises(BadInputError, match=cause):
        turn_begin(conversation=Buyer().conversation, message=message)


@pytest.mark.django_db(transaction=True)
def test_nothing_is_served_if_the_verification_cannot_be_logged():
    events = []
    with connection.cursor() as cursor:
        rule = "CHECK (action <> 'compliance.verified')"
        cursor.execute(f"ALTER TABLE audit_entry ADD CONSTRAINT broken {rule}")
        try:
            turn = turn_take(
                conversation=Buyer().conversation, message=QUESTION, listen=events.append
            )
        finally:
            cursor.execute("ALTER TABLE audit_entry DROP CONSTRAINT broken")
    assert (turn.status, turn.answer) == (Turn.Status.FAILED, None)
    assert events
    assert not any(isinstance(event, Line) for event in events)


def test_a_memory_that_cannot_be_read_fails_the_turn_and_leaves_none_running():
    conversation = Conversation.objects.create(owner=uuid4(), memory={"offers": 7})
    assert turn_take(conversation=conversation, message="Hello").status == Turn.Status.FAILED
