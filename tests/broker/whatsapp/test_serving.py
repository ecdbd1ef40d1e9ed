import time
from datetime import timedelta

import pytest
from celery.contrib.testing.worker import start_worker
from django.utils import timezone

from audit.models import Entry
from broker.models import Conversation, Turn
from broker.models.whatsapp import Contact, Inbound, Outbound, Receipt
from broker.services.turns import turn_begin, turn_take
from broker.tasks.whatsapp import whatsapp_sweep
from broker.whatsapp.serving import contact_serve
from proppie.celery import app
from proppie.holds import held
from proppie.queues import Queue
from tests.broker.whatsapp.conftest import Buyer, delivery, post, work, work_later
from tests.broker.whatsapp.meta import body_of

QUESTION = "When will Kalpit Greens be ready?"


def three_replies(buyer):
    return buyer.text("NEW"), buyer.text("EXPORT"), buyer.text("PRIVACY")


def openings(buyer):
    return [body_of(message).split()[0] for message in buyer.received[1:]]


@pytest.mark.parametrize("fault", [(429, 130429), (400, 131056), (503, 2), (401, 190)])
def test_a_passing_fault_is_retried_in_order_and_nothing_is_repeated(buyer, meta, fault):
    meta.faults += [None, fault, fault]
    buyer.deliver(*three_replies(buyer))
    assert contact_serve(contact_id=Contact.objects.get().pk) == Outbound.objects.first().due_at
    assert openings(buyer) == ["Starting"]
    work_later()
    work_later()
    assert openings(buyer) == ["Starting", "Download", "This"]
    assert not Outbound.objects.exists()


def test_a_refusal_is_recorded_and_does_not_hold_up_the_rest(buyer, meta):
    meta.faults += [None, (400, 131026)]
    buyer.sends(*three_replies(buyer))
    assert openings(buyer) == ["Starting", "This"]
    entry = Entry.objects.get(action="broker.whatsapp.undelivered")
    assert entry.details == {"cause": "HTTP 400, code 131026"}


def test_a_send_with_no_reply_is_not_repeated_once_a_status_says_that_it_went(buyer, meta):
    meta.faults += ["drop"]
    buyer.sends(*three_replies(buyer))
    assert openings(buyer) == ["Starting"]
    key = meta.delivered[-1]["biz_opaque_callback_data"]
    post(delivery(statuses=[{"status": "sent", "biz_opaque_callback_data": key}]))
    work()
    assert openings(buyer) == ["Starting", "Download", "This"]


def test_nothing_is_sent_outside_the_window(stranger, meta):
    assert stranger.says(QUESTION, age=25 * 3600) == ""
    assert stranger.says("STOP", age=25 * 3600) == ""
    assert Contact.objects.get().is_stopped and not Turn.objects.exists()
    assert "This is PropPie" in stranger.says("START", age=23 * 3600)


def test_a_retry_ends_when_the_window_closes(buyer, meta):
    meta.faults += [(503, 2)]
    buyer.says("NEW")
    Contact.objects.update(heard_at=timezone.now() - timedelta(hours=24))
    work_later()
    assert buyer.reads() == "" and not Outbound.objects.exists()


@pytest.mark.parametrize("reached", [turn_begin, turn_take])
def test_a_dead_workers_message_is_answered_once_when_its_hold_ends(buyer, reached):
    buyer.deliver(buyer.text(QUESTION))
    conversation = Conversation.objects.create(owner=Contact.objects.get().owner)
    reached(conversation=conversation, message=QUESTION, key=Inbound.objects.get().key)
    Contact.objects.update(conversation=conversation)
    with held(f"contact:{Contact.objects.get().pk}"):
        work()
    assert buyer.reads() == ""
    work()
    assert buyer.reads().count("*Sources*") == Turn.objects.count() == 1


def test_a_message_that_keeps_killing_workers_is_given_up_with_a_word(buyer):
    buyer.deliver(buyer.text(QUESTION))
    Inbound.objects.update(attempts=3)
    assert buyer.says("NEW").startswith("Something went wrong")
    assert not Inbound.objects.exists()


def test_the_sweep_forgets_receipts_that_meta_can_no_longer_repeat(buyer):
    Receipt.objects.update(received_at=timezone.now() - timedelta(days=9))
    buyer.says("NEW")
    whatsapp_sweep()
    assert Receipt.objects.count() == 1


def test_real_workers_answer_in_order_what_came_while_the_queue_was_down(
    meta, transactional_db, monkeypatch, tmp_path, caplog
):
    buyer, terms = Buyer(meta), ["carpet area", "FSI", "Index II", "an occupancy certificate"]
    questions = [f"What is {term}?" for term in terms]
    with monkeypatch.context() as patch:
        patch.setenv("CELERY_BROKER_WRITE_URL", f"redis+socket://{tmp_path}/no-queue")
        buyer.deliver(buyer.text(questions[0]))
    assert "the queue is down" in caplog.text and Inbound.objects.count() == 1

    meta.faults += [None, (429, 130429)]
    app.control.purge()
    whatsapp_sweep()
    with start_worker(
        app, pool="threads", concurrency=3, perform_ping_check=False, queues=[Queue.CHAT]
    ):
        for question in questions[1:]:
            buyer.deliver(buyer.text(question))
        deadline = time.monotonic() + 90
        while (
            Inbound.objects.exists() or Outbound.objects.exists()
        ) and time.monotonic() < deadline:
            time.sleep(0.1)
    assert [turn.question for turn in Turn.objects.all()] == questions
    offered = [m["interactive"]["action"] for m in buyer.received if m["type"] == "interactive"]
    turn_ids = [int(str(action).split("offer:")[1].split(":")[0]) for action in offered]
    assert turn_ids == [turn.pk for turn in Turn.objects.all()]
