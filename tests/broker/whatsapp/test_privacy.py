import base64
import logging
import re
from io import BytesIO
from zipfile import ZipFile

import pytest
import redis
from django.apps import apps
from django.contrib import admin
from django.db import connection

from broker.models import Conversation, Turn
from broker.models.whatsapp import Contact, Inbound, Outbound
from broker.whatsapp.keywords import Command, command_of
from compliance.services.personas import consents_standing
from proppie.queues import Queue
from tests.broker.whatsapp.conftest import Buyer, work_later
from tests.scripted import Says

QUESTION = "When will Kalpit Greens be ready?"


def links_in(text):
    return re.findall(r"http://testserver\S+", text)


def consents():
    return consents_standing(owner=Contact.objects.get().owner)


def test_a_first_message_gets_the_notice_once_and_its_answer(stranger):
    first = stranger.says(QUESTION)
    assert first.startswith("This is PropPie") and "STOP" in first and "Kalpit Greens" in first
    assert consents() == set()
    Contact.objects.update(notified_at="2020-01-01T00:00Z")
    assert "This is PropPie" not in stranger.says("Who is building it?")
    assert consents() == {"whatsapp"}


@pytest.mark.parametrize(
    ("stop", "start"), [(" Stop. ", "START"), ("थांबा", "सुरू करा"), ("band karo pls", "shuru karo")]
)
def test_stop_is_confirmed_once_and_holds_until_start(buyer, stop, start):
    Contact.objects.update(notified_at="2020-01-01T00:00Z")
    buyer.says("NEW")
    assert "START" in buyer.says(stop)
    assert consents() == set()
    assert buyer.says(QUESTION) + buyer.says(stop) + buyer.says("NEW") == ""
    assert not Turn.objects.exists()
    assert "PropPie" in buyer.says(start)
    assert "Kalpit Greens" in buyer.says(QUESTION)


def test_only_a_whole_message_is_a_command():
    assert command_of("कृपया बंद करा!") is Command.STOP
    for text in ("Is there a stop work notice?", "bus stop", "start date", "please", ""):
        assert command_of(text) is None


def test_stop_drops_replies_that_were_waiting(buyer, meta):
    meta.faults += [(503, 2)]
    replies = buyer.sends(buyer.text(QUESTION), buyer.text("STOP"))
    work_later()
    assert replies.startswith("Stopped") and "Kalpit" not in replies + buyer.reads()


def test_export_gives_only_ones_own_by_a_link_that_expires(buyer, meta, client, monkeypatch):
    buyer.says(QUESTION)
    Buyer(meta, "447700900456", "GB.1002").says("When will Mrugjal Towers be ready?")
    [link] = links_in(buyer.says("export"))
    archive = ZipFile(BytesIO(client.get(link).content))
    everything = b"".join(map(archive.read, archive.namelist())).decode()
    assert QUESTION in everything and "Mrugjal Towers be ready" not in everything
    assert "whatsapp.json" in archive.namelist()
    mine, theirs = Contact.objects.order_by("pk")
    assert client.get(link.replace(f"/{mine.pk}.", f"/{theirs.pk}.")).status_code == 404
    monkeypatch.setattr("broker.whatsapp.links.EXPORT_LIFE", -1)
    assert client.get(link).status_code == 404


def test_erasure_needs_a_fresh_tap_kills_every_link_and_survives_a_redelivery(buyer, client):
    message = buyer.text(QUESTION)
    links = links_in(buyer.sends(message) + buyer.says("STOP") + buyer.says("EXPORT"))
    buyer.says("ERASE")
    assert "Nothing was erased" in buyer.taps("Keep it")
    old_button = {"type": "button_reply", "button_reply": {"id": "erase:1700000000"}}
    assert "cannot be undone" in buyer.sends(buyer.message("interactive", old_button))
    assert {client.get(link).status_code for link in links} == {200}
    assert buyer.taps("Erase everything").startswith("Erased")
    assert {client.get(link).status_code for link in links} == {404}
    assert buyer.sends(message) == ""
    assert buyer.says("EXPORT") == "I hold nothing of yours."
    assert not (Contact.objects.exists() or Conversation.objects.exists())


def test_a_source_link_shows_that_source_alone_without_a_session(buyer, client):
    reply = buyer.says("My grandmother is unwell. What will an ₹80 lakh flat in Pune cost in all?")
    turn = Turn.objects.get()
    links = [link for link in links_in(reply) if "/w/" in link]
    assert len(links) == len(turn.answer.sources) > 1
    for link, citation in zip(links, turn.answer.sources.values(), strict=True):
        response = client.get(link)
        page = response.content.decode()
        assert response.context["fact"] == citation.fact and "no-store" in response["Cache-Control"]
        assert not any(each in page for each in ("grandmother", str(turn.conversation_id)))
        for onward in re.findall(r'href="(/w/[^"]+)"', page)[:2]:
            assert client.get(onward).status_code == 200
    other = next(ref for ref, each in turn.answer.citations.items() if each.mark != 1)
    for forged in (f"{links[0]}/{other}/", links[0][:-1], links[0].replace("-1-", "-2-")):
        assert client.get(forged).status_code == 404


def test_a_buyer_with_a_username_is_answered_and_stays_the_same_person(buyer):
    buyer.says(QUESTION)
    hidden = Buyer(buyer.meta, phone="", user_id=buyer.user_id)
    assert "Kalpit Homes" in hidden.says("Who is building it?")


def test_a_numbers_next_holder_inherits_nothing(buyer):
    buyer.says(QUESTION)
    heir = Buyer(buyer.meta, buyer.phone, "GB.2002", seen=buyer.seen)
    assert "Kalpit" not in heir.says("Who is building it?")
    assert "no longer works" in heir.taps("builder")


def test_the_number_and_name_reach_no_table_queue_log_or_model(
    stranger, meta, models, settings, caplog
):
    caplog.set_level(logging.DEBUG)
    settings.MODEL_ROUTE, models.otherwise = "model", Says("I could not find that.")
    meta.faults += [(400, 131026), (503, 2)]
    asked = stranger.text(f"{QUESTION} Ring me on +44 7700 900123")
    stranger.sends(asked)
    stranger.deliver(stranger.text(f"I am on {stranger.phone}"))
    assert Inbound.objects.exists() and Outbound.objects.exists() and models.heard

    queued = redis.from_url(settings.REDIS_URL).lrange(Queue.CHAT, 0, -1)
    bodies = [base64.b64decode(re.search(rb'"body": "(.*?)"', each)[1]) for each in queued]
    places = [caplog.text, str(queued + bodies), *(heard.text for heard in models.heard)]
    with connection.cursor() as cursor:
        cursor.execute("SET LOCAL bytea_output = escape")
        for model in apps.get_models():
            if model._meta.app_label in ("broker", "audit", "compliance"):
                cursor.execute(f"SELECT t::text FROM {model._meta.db_table} t")
                places.append(str(cursor.fetchall()))
    secrets = (stranger.phone[2:], "7700 900123", "Namuna Profile", stranger.user_id, asked["id"])
    assert queued and [each for each in secrets if each in "".join(places)] == []
    assert not any(map(admin.site.is_registered, (Contact, Inbound, Outbound)))
