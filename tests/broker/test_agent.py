"""The Broker's behaviours, on the fictional data."""

import pytest

from broker.planning.plan import Intent
from broker.topics import answerers
from canonical.models import Conflict
from tests.broker.talking import Buyer, ask, cited, subjects

pytestmark = pytest.mark.usefixtures("demo_store")

GREENS, COURTYARD = "P00000000001", "P00000000002"


def test_every_intent_has_an_answer():
    assert set(answerers()) == set(Intent)


@pytest.mark.parametrize(
    ("question", "tools", "attribute"),
    [
        ("Tell me about Kalpit Greens", {"search", "rag", "score"}, "completion_date"),
        ("Compare Kalpit Greens and Chitravadi Courtyard", {"search", "compare"}, "units_total"),
        ("What are all the costs of an 80L flat in Kalpit Greens?", {"search", "costs"}, "gst"),
        ("Walk me through the title of Kalpit Greens", {"rag", "score"}, "title_clarity"),
        ("What's the 5-year outlook for Kalpit Greens?", {"search", "simulate"}, "wealth"),
        ("Is Kalpit Homes reliable?", {"search", "score"}, "developer_trust"),
        ("Any new GRs for Rupakwadi?", {"gr"}, "gr_title"),
        ("How's the market in Rupakwadi?", {"search", "sentiment"}, "registered_rate_median"),
        ("What do people say about Kalpit Greens?", {"sentiment"}, "mention_count"),
        ("Show projects similar to Kalpit Greens", {"compare"}, "similarity"),
        ("I was quoted 9,000 psf in Rupakwadi. Is that fair?", {"compare"}, "quote_gap"),
        ("What are the risks of Mrugjal Towers?", {"score"}, "zone_risk"),
        ("Does Kalpit Greens fit my budget of 90L for a 2bhk?", {"score"}, "persona_fit"),
        ("2bhk projects in Rupakwadi under 2 cr", {"search"}, "projects_matching"),
        ("What is the rent for a 2bhk in Rupakwadi?", {"search"}, "asking_rent_median"),
        ("Compare Rupakwadi and Chitravadi", {"search"}, "asking_rate_median"),
        ("How big is Kalpit Greens?", {"search"}, "land_area"),
        ("Any complaints against Mrugjal Towers?", {"search"}, "complaints_count"),
    ],
)
def test_each_kind_of_question_gets_a_cited_answer_labelled_as_demo(question, tools, attribute):
    answer = ask(question)
    assert tools <= set(answer.tools)
    assert cited(answer, attribute)
    assert "fictional demo data" in answer.text
    assert answer.offers


@pytest.mark.parametrize(
    "question",
    [
        "Tell me about Kalpit Greens",
        "Compare Kalpit Greens and Chitravadi Courtyard",
        "How's the market in Rupakwadi?",
        "What is stamp duty on 80 lakh in Pune?",
        "Should I buy Mrugjal Towers?",
        "Is Kalpit Homes reliable?",
        "Show me projects in Rupakwadi",
        "Can I sue my builder?",
    ],
)
def test_every_offer_can_be_tapped(question):
    offers = ask(question).offers
    assert offers
    for offer in offers:
        followed = ask(question, offer.message)
        assert "I don’t know the answer" not in followed.text, offer
        assert not followed.text.startswith(("Which", "I don’t have data")), offer


def test_a_real_project_is_not_found_on_demo_data_and_the_answer_says_why():
    answer = ask("When will Amanora Gateway Tower be ready?")
    assert "only fictional demo data" in answer.text
    assert not cited(answer, "completion_date")


def test_demo_data_never_reaches_a_figure_about_a_real_place():
    answer = ask("How's the market in Wakad?")
    assert not any(each.fact.passport.demo for each in answer.citations.values())
    assert "only fictional demo data" in answer.text


def test_advice_is_refused_without_a_tool_and_with_a_pivot():
    answer = ask("Tell me about Kalpit Greens", "Should I buy this?")
    assert answer.text.startswith("I can’t tell you whether to buy")
    assert answer.tools == ()
    assert all(GREENS in offer.message for offer in answer.offers)


@pytest.mark.parametrize(
    ("question", "opening"),
    [
        ("Can I sue my builder for the delay?", "This needs a lawyer"),
        ("How can I save capital gains tax?", "This needs a chartered accountant"),
        ("Book a flat for me in Kalpit Greens", "I don’t handle bookings"),
        ("Flats in Bangalore under 1 cr", "I currently cover Maharashtra only"),
        ("Who is the prime minister?", "I don’t know"),
        ("Does Kalpit Greens allow pets?", "I don’t know"),
        ("What is an OC?", "An occupancy certificate, or OC, means"),
        ("hello", "Namaskar"),
    ],
)
def test_what_the_broker_cannot_do_is_said_first(question, opening):
    assert ask(question).text.startswith(opening)


def test_thin_data_comes_with_a_warning():
    answer = ask("What are prices in Kathagaon?")
    assert min(fact.sample.n for fact in cited(answer, "registered_rate_median")) < 10
    assert "grain of salt" in answer.text


def test_a_missing_input_is_asked_for_once_and_then_remembered():
    buyer = Buyer()
    assert buyer.ask("What are all the costs?").text.startswith("Where is the property?")
    assert "What is the price?" in buyer.ask("Pune").text
    assert cited(buyer.ask("80 lakh"), "stamp_duty")[0].value == 560_000
    assert cited(buyer.ask("and for my wife?"), "stamp_duty")[0].value == 480_000
    assert cited(buyer.ask("what about Mumbai?"), "stamp_duty")[0].value == 400_000


def test_a_story_with_three_questions_gets_three_answers():
    answer = ask(
        "My wife and I live in Dubai. We saw Chitravadi Courtyard last week and the salesman was "
        "very pushy. When is possession? How many flats are sold, and is it safe to buy?"
    )
    assert cited(answer, "completion_date")[0].subject.key == COURTYARD
    assert cited(answer, "units_booked")[0].subject.key == COURTYARD
    assert "I can’t tell you whether to buy" in answer.text


def test_pointing_words_resolve():
    buyer = Buyer()
    buyer.ask("Compare Kalpit Greens and Chitravadi Courtyard")
    both = buyer.ask("Run a 5-year scenario on both")
    assert {fact.subject.key for fact in cited(both, "irr")} == {GREENS, COURTYARD}
    longer = buyer.ask("what about 10 years?")
    assert {fact.value for fact in cited(longer, "simulation_horizon")} == {10}
    assert GREENS not in subjects(buyer.ask("who is the builder of the second one?"))
    assert cited(buyer.ask("when will it be ready?"), "completion_date")[0].subject.key == COURTYARD


def test_an_offer_can_be_taken_by_its_letter():
    assert cited(ask("When will Kalpit Greens be ready?", "a"), "projects_count")


def test_a_conflict_shows_both_sources():
    disputed = ask(f"How many flats does {Conflict.objects.get().entity.key} have?")
    assert "Sources disagree" in disputed.text
    sides = [each.fact for each in disputed.citations.values() if each.fact.passport.disputed]
    assert len({fact.value for fact in sides}) == len({f.passport.source for f in sides}) == 2


def test_show_your_work_traces_the_last_answer():
    answer = ask("Stamp duty on 80 lakh in Pune?", "How did you get that?")
    assert "stamp duty rate × dutiable value" in answer.text


def test_jargon_is_explained_once():
    buyer = Buyer()
    assert "The median means" in buyer.ask("Prices in Rupakwadi?").text
    assert "The median means" not in buyer.ask("Prices in Chitravadi?").text


@pytest.mark.parametrize(
    "message",
    [
        "{f1} {0} %s {s9.x}",
        "Tell me about “{f1}” Heights",
        "?!",
        "<script>alert(1)</script>",
        "a" * 3999,
    ],
)
def test_a_strange_message_is_answered_and_stays_text(message):
    assert "<script>" not in ask(message).text


def test_a_reply_with_only_details_goes_on_with_the_question():
    buyer = Buyer()
    buyer.ask("calculate my stamp duty")
    assert cited(buyer.ask("75 lakh, in Thane"), "stamp_duty")[0].value == 525_000
    assert cited(buyer.ask("and for 82L?"), "stamp_duty")[0].value == 574_000


def test_a_word_that_points_back_in_marathi_or_hindi_is_not_taken_for_a_name():
    for question in ("uspe kitni complaints hai", "त्यावर किती तक्रारी आहेत?"):
        answer = ask("Kalpit Greens ke bare me batao", question)
        assert cited(answer, "complaints_count")[0].subject.key == GREENS


def test_compare_with_takes_the_last_project_as_the_other():
    answer = ask("Tell me about Kalpit Greens", "compare with Chitravadi Courtyard")
    assert {fact.subject.key for fact in cited(answer, "units_total")} == {GREENS, COURTYARD}


def test_in_a_comparison_the_best_option_picks_no_favourite():
    buyer = Buyer()
    buyer.ask("Compare Kalpit Greens and Chitravadi Courtyard")
    assert buyer.conversation.memory["state"] == "comparison"
    for question, attribute in [
        ("simulate the best option", "irr"),
        ("when is it due?", "completion_date"),
    ]:
        assert {fact.subject.key for fact in cited(buyer.ask(question), attribute)} == {
            GREENS,
            COURTYARD,
        }
    buyer.ask("thanks")
    assert buyer.conversation.memory["state"] == "ready"


def test_a_row_of_a_builders_projects_can_be_opened():
    buyer = Buyer()
    second = cited(buyer.ask("Is Kalpit Homes reliable?"), "rera_number")[1].value
    assert [fact.value for fact in cited(buyer.ask("the second one"), "rera_number")] == [second]


@pytest.mark.parametrize(
    ("questions", "duty"),
    [
        (
            ["Stamp duty on 50 lakh in a gram panchayat", "stamp duty for 1 crore flat in Mumbai"],
            [600_000],
        ),
        (["I am buying an 80 lakh flat in Pune from a woman. What is the stamp duty?"], [560_000]),
        (
            [
                "Stamp duty on 80L in Pune for a woman",
                "My brother is buying a 60 lakh flat in Thane. What is the stamp duty?",
            ],
            [420_000],
        ),
        (["Stamp duty on a 1 crore flat in Pune and in Mumbai?"], [700_000, 600_000]),
        (["stamp duty on 700 sqft at 8000 psf in Pune"], [392_000]),
        (["Stamp duty on gift of a flat worth 60 lakh to my son in Pune"], []),
    ],
)
def test_duty_is_for_this_buyer_this_place_and_a_sale(questions, duty):
    assert [
        fact.value for fact in cited(ask(*questions), "stamp_duty") if not fact.qualifier
    ] == duty


def test_a_project_that_is_due_later_is_costed_with_gst():
    assert cited(ask("Total cost of Kalpit Greens at 80 lakh?"), "gst")[0].value == 400_000


def test_a_search_applies_only_the_filters_that_it_names():
    def count(*questions):
        return cited(ask(*questions), "projects_matching")[0].value

    plain = "Show me projects in Kathagaon"
    assert count("Stamp duty on a 10 lakh shop in Pune", plain) == count(plain)
    assert count(f"My builder cancelled my booking in 2021. {plain}") == count(plain)
    assert count(f"{plain} that are not lapsed") == count(plain) - count(
        "Lapsed projects in Kathagaon"
    )
    assert "2 BHK, up to ₹90 lakh" in ask("My budget is 90L for a 2bhk", plain).text


def test_a_lapsed_status_leads_whatever_is_asked():
    for question in ("What is the rent near Mrugjal Towers?", "Any new GRs near Mrugjal Towers?"):
        assert ask(question).parts[0].style == "warning"


def test_a_period_with_no_prices_is_said_to_have_none():
    assert ask("What were prices in Rupakwadi in 2015?").text.startswith("I don’t have sales")


@pytest.mark.parametrize(
    "wording",
    [
        "What do people say about %s?",
        "Show projects similar to %s",
        "Walk me through the title of %s",
        "Does %s fit my budget of 90L for a 2bhk?",
        "What is the EMI on a 60 lakh flat in %s?",
    ],
)
def test_a_lapsed_status_comes_first_and_once_whatever_is_asked(wording):
    text, warning = ask(wording % "Mrugjal Towers").text, "Mrugjal Towers is listed as lapsed"
    assert warning.lower() in text.splitlines()[0].lower()
    assert text.lower().count(warning.lower()) == 1


def test_a_sound_project_is_not_looked_up_for_its_status_alone():
    assert ask("What do people say about Kalpit Greens?").tools == ("sentiment",)
