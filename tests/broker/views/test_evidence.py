from datetime import date
from uuid import UUID

import pytest
from django.db import connection

from audit.log import event_record, payloads_erase, trace_open
from audit.models import Payload
from broker.models import Turn
from proppie.answers import Answer
from proppie.drafts import Draft, Style
from proppie.facts import Band, Derivation, Fact, Passport, Pointer, Sample, Span, Subject
from proppie.rendering import Renderer

PROJECT = Subject(name="<i>Kalpit</i> & Sons")


def fact(value=8400, **fields):
    passport = Passport(
        **{"source": "Register", "as_of": date(2020, 3, 31)} | fields.pop("passport", {})
    )
    given = {"subject": PROJECT, "attribute": "rate", "unit": "INR", "passport": passport}
    return Fact(value=value, **given | fields)


def answer_of(draft):
    renderer = Renderer(draft.ledger)
    parts = tuple(map(renderer.render, draft.items))
    return Answer(parts=parts, citations=renderer.citations)


def saying(cited):
    draft = Draft()
    draft.say("{f.subject} costs {f}.", f=cited)
    return answer_of(draft)


def fields_of(page):
    return {term.text(): term.next.text() for term in page.css("dt") if term.next.tag == "dd"}


def test_a_cited_run_links_to_its_source_and_names_stay_text(stored, read):
    url = stored(saying(fact()))
    page = read(url)
    assert page.css_first(".answer").text().strip() == "<i>Kalpit</i> & Sons costs ₹8,400."
    link = page.css_first(".cite").attributes
    assert (link["href"], link["aria-label"]) == (f"{url}1/sources/f1/", "₹8,400 (source 1)")
    assert not page.css(".tag")


@pytest.mark.parametrize(
    ("flag", "label"),
    [("demo", "Fictional demo data"), ("stale", "Old data"), ("disputed", "Disputed")],
)
def test_a_caution_is_shown_wherever_its_fact_is(stored, read, flag, label):
    flagged = fact(Band(p20=1, p50=2, p80=3), passport={flag: True})
    draft = Draft()
    for style in Style:
        draft.say_apart(style, "It is {f}.", f=flagged)
    draft.table(["Item", "Amount"], [["Rate", flagged]])
    draft.fan([flagged, flagged.model_copy(update={"qualifier": "year 2"})])
    url = stored(answer_of(draft))
    places = [*read(url).css(".answer > *, .sources"), read(f"{url}1/sources/f1/").body]
    assert [label in place.text() for place in places] == [True] * (len(Style) + 4)


def test_a_caution_on_part_of_a_paragraph_names_its_source(stored, read):
    draft = Draft()
    draft.say("{new}, from {old}.", new=fact(), old=fact(passport={"stale": True, "locator": "2"}))
    assert read(stored(answer_of(draft))).css_first(".tag").text() == "Old data: source 2"


def test_only_web_addresses_become_links(stored, read):
    draft = Draft()
    draft.say("{f}", f=fact(passport={"url": "javascript:void(0)"}))
    for address in ("https://example.test/a", "javascript:void(0)", "//example.test", "data:,"):
        draft.link("The portal", address)
    url = stored(answer_of(draft))
    assert [a.attributes["href"] for a in read(url).css(".outlink")] == ["https://example.test/a"]
    assert not read(f"{url}1/sources/f1/").css(".outlink")


def test_an_input_opens_in_turn_and_an_aggregate_says_what_it_counted(stored, read, client):
    sample = Sample(n=7, range=Span(low=6200, high=12500), left_out={"not a sale": 3})
    median = fact(sample=sample, passport={"confidence": 0.8})
    derivation = Derivation(
        formula="rate × area", version="2", inputs=(median,), assumptions=("A",)
    )
    url = stored(saying(fact(84, derivation=derivation))) + "1/sources/"
    page = read(f"{url}f1/")
    expected = {"Formula": "rate × area", "Version": "2", "Assumes": "A"}
    assert fields_of(page).items() >= expected.items()
    counted = fields_of(read(page.css_first(".facts a").attributes["href"]))
    expected = {"Records used": "7", "Range": "₹6,200 to ₹12,500", "Left out": "Not a sale: 3"}
    assert counted.items() >= (expected | {"Confidence": "80%"}).items()
    for missing in ("f2", "f1.1", "f1.-1", "f1.0.0", "f1.x"):
        assert client.get(f"{url}{missing}/").status_code == 404


def test_a_passport_outlasts_its_record(stored, read):
    pointer = Pointer(kind="record", args={"record_id": 0})
    page = read(stored(saying(fact(passport={"pointer": pointer}))) + "1/sources/f1/")
    assert "no longer held" in page.text()
    assert page.css_first(".value").text() == "₹8,400"


def test_the_rows_behind_a_count_come_in_pages(real_store, ask, read):
    count = read(ask("Show me projects in Pune").url).css_first(".cite").attributes["href"]
    first = read(count)
    second = read(first.css_first("[rel=next]").attributes["href"])
    assert len(second.css(".exhibit tbody tr")) == 50
    assert first.css_first(".exhibit tbody").text() != second.css_first(".exhibit tbody").text()
    assert not read(f"{count}?page={10**30}").css("[rel=next]")
    assert not read(f"{count}?page=x").css("[rel=prev]")


def test_the_work_shows_each_step_until_it_is_erased(db, ask, read, client):
    ask("What will an 80 lakh flat in Pune cost me in all?")
    page = read(f"{ask.url}1/work/")
    for words in ("is intact", "Worked out the costs", "passed all four checks", "Stamp duty"):
        assert words in page.text()
    assert fields_of(page)["Property value"] == "80,00,000"
    payloads_erase(owner=UUID(client.session["visitor"]))
    text = read(f"{ask.url}1/work/").text()
    assert "has been erased" in text
    assert "80 lakh" not in text


@pytest.mark.parametrize("change", ["salt = 'changed'", "body = 'garbled'", "body = '[]'"])
def test_the_work_warns_of_a_changed_log(db, ask, read, change):
    ask("Hello")
    with connection.cursor() as cursor:
        cursor.execute(f"UPDATE {Payload._meta.db_table} SET {change}")
    assert "does not match" in read(f"{ask.url}1/work/").text()


def test_the_work_never_shows_unverified_words(stored, client):
    url = stored(Answer())
    with trace_open(actor="buyer") as trace:
        event_record("compliance.drafted", outputs="You should buy")
        event_record("model.drafted", outputs="You should buy")
        event_record("compliance.verified", inputs="You should buy", ok=False)
    Turn.objects.update(trace_id=trace.id)
    for tail in ("1/work/", "1/work.json"):
        text = client.get(url + tail).text
        assert "model.drafted" in text
        assert "You should buy" not in text
