from datetime import timedelta
from uuid import uuid4

import pytest
from django.template.loader import render_to_string
from django.test import Client
from django.utils import timezone

from broker.models import Conversation, Turn
from canonical.models import Project
from proppie.answers import Answer

QUESTION = "What will an 80 lakh flat in Pune cost me in all?"


def test_an_empty_install_says_so_and_offers_only_what_it_can_answer(db, read):
    page = read("/")
    assert "No records have been imported" in page.text()
    assert [topic.text() for topic in page.css(".topic")] == ["Costs"]


def test_a_demo_install_says_so_and_counts_its_projects(demo_store, read):
    page = read("/")
    assert "Demo data only" in page.text()
    assert page.css_first(".count").text() == str(Project.objects.count())


def test_every_starter_on_real_records_gets_a_cited_answer(real_store, read, client):
    page = read("/")
    assert "Demo data only" not in page.text()
    starters = [button.attributes["value"] for button in page.css(".starters button")]
    assert len(starters) == 5
    for starter in starters:
        response = client.post(f"/c/{uuid4()}/", {"offer": starter, "key": uuid4()})
        assert read(response.url).css(".cite"), starter


def test_a_double_submit_gives_one_answer_but_a_restored_form_may_ask_anew(db, ask):
    key = uuid4()
    assert ask(QUESTION, key=key).url == ask(QUESTION, key=key).url == f"{ask.url}#turn-1"
    assert ask("And in Mumbai?", key=key).url == f"{ask.url}#turn-2"
    assert Turn.objects.filter(status="answered").count() == 2


@pytest.mark.parametrize(
    ("message", "fields", "cause"),
    [
        ("  ", {}, "Type a question"),
        ("x" * 4001, {}, "4001 characters"),
        ("</textarea>", {"key": "bad"}, "could not read"),
    ],
    ids=["blank", "long", "key"],
)
def test_a_refusal_names_its_cause_and_stores_nothing(db, ask, message, fields, cause):
    response = ask(message, **fields)
    assert response.status_code == 400
    assert cause in response.text
    assert message.replace("<", "&lt;").replace(">", "&gt;") + "</textarea>" in response.text
    assert not Conversation.objects.exists()


def test_the_form_has_a_rate_limit(db, ask, settings):
    settings.CHAT_VISITOR_RATE = 1
    ask(QUESTION)
    response = ask("And in Thane?")
    assert (response.status_code, response["Retry-After"]) == (429, "60")
    assert "And in Thane?</textarea>" in response.text


def test_tapping_an_offer_keeps_what_was_typed(db, ask, read):
    page = read(ask("half a thought", offer=QUESTION).url)
    assert page.css_first(".question").text() == QUESTION
    assert page.css_first("textarea").text() == "half a thought"


def test_the_form_answers_while_the_channel_layer_is_down(db, ask, read, settings, tmp_path):
    layer = settings.CHANNEL_LAYERS["default"] | {"CONFIG": {"hosts": [f"unix://{tmp_path}/s"]}}
    settings.CHANNEL_LAYERS = {"default": layer}
    assert read(ask(QUESTION).url).css(".cite")


def test_a_turn_whose_process_died_offers_a_retry(stored, read):
    url = stored(Answer())
    Turn.objects.update(status="running")
    assert read(url).css(".progress")
    Turn.objects.update(asked_at=timezone.now() - timedelta(minutes=5))
    assert read(url).css_first(".offers button").attributes["value"] == "Question 1"


def test_a_long_conversation_shows_its_latest_turns_and_reaches_the_rest(stored, read):
    url = stored(*[Answer()] * 32)
    assert read(url).css_first("#turns .question").text() == "Question 3"
    assert len(read(f"{url}?turn=2").css("#turns .turn")) == 2


@pytest.mark.parametrize("tail", ["", "1/sources/f1/", "1/work/", "1/work.json"])
def test_only_the_owner_sees_a_conversation(db, ask, client, tail):
    ask(QUESTION)
    own = client.get(ask.url + tail)
    assert own.status_code == 200
    assert "no-store" in own["Cache-Control"]
    assert "noindex" in own["X-Robots-Tag"]
    stranger = Client()
    assert stranger.get(ask.url + tail).status_code == 404
    assert ask.url not in stranger.get("/").text
    assert stranger.get(ask.url + tail).status_code == 404


def test_only_the_owner_adds_to_a_conversation(db, ask):
    ask(QUESTION)
    assert Client().post(ask.url, {"message": "Hello", "key": uuid4()}).status_code == 404
    assert Turn.objects.count() == 1


def test_an_expired_form_hands_back_what_was_typed(db):
    response = Client(enforce_csrf_checks=True).post(f"/c/{uuid4()}/", {"message": "My story"})
    assert response.status_code == 403
    assert "My story</textarea>" in response.text


def test_pages_allow_no_inline_script_or_style(db, client):
    policy = client.get("/")["Content-Security-Policy"]
    assert "default-src 'self'" in policy
    assert "unsafe" not in policy


@pytest.mark.parametrize("status", [400, 403, 404, 500])
def test_an_error_page_needs_no_request_or_database(status):
    assert "Go to PropPie" in render_to_string(f"{status}.html")


def test_a_full_process_refuses_a_new_question_but_not_a_resent_one(db, ask, settings):
    settings.TURNS_AT_ONCE, key = 1, uuid4()
    assert [ask("Hello").status_code, ask("Thanks", key=key).status_code] == [302, 302]
    settings.TURNS_AT_ONCE = 0
    refused = ask("And in Thane?")
    assert (refused.status_code, refused["Retry-After"]) == (503, "5")
    assert "many people" in refused.text and "And in Thane?</textarea>" in refused.text
    assert ask("Thanks", key=key).status_code == 302
    assert Turn.objects.count() == 2
