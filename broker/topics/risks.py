"""Risk flags and fit. They describe the record and the buyer's stated needs, and advise nothing."""

from django.utils.translation import gettext as _

from broker.planning.plan import Ask, Intent
from broker.topics import answers
from broker.topics.opinion import say_opinion
from broker.writing.lookups import ask_for_project, filings_of
from broker.writing.narratives import say_narrative
from broker.writing.offers import offer_on_place, offer_on_project, offer_work
from broker.writing.reply import Reply
from broker.writing.scores import say_score
from canonical.scoring.shapes import Scored
from canonical.tools.score import score

HAZARD_WORDS = {
    "hazard_water_supply": ("water", "tanker", "pani", "panya", "पाणी"),
    "hazard_flood_line": ("flood", "पूर"),
}


@answers(Intent.RISK)
def risk_flags(ask: Ask, reply: Reply) -> None:
    if not (ask.projects or ask.places):
        ask_for_project(ask, reply)
        return
    subject = (ask.projects or ask.places)[0]
    filings = filings_of(reply, subject) if ask.projects else None
    scores = reply.call(score, entity_id=subject.key).scores
    _say_hazards_asked(ask, reply, scores.get("zone_risk"))
    if filings:
        say_narrative(reply, "risk", subject)
        reply.start()
        filings.status_now()
        filings.completion()
        reply.start()
        filings.bookings()
        filings.complaints()
    for key, scored in scores.items():
        reply.start()
        is_main = key == "zone_risk" or scored.value is None
        say_score(reply, scored, in_full=is_main)
    offer_work(reply)
    if ask.projects:
        offer_on_project(reply, subject, Intent.DEVELOPER, Intent.COMPARE)
    else:
        offer_on_place(reply, subject, Intent.POLICY, Intent.MARKET)


def _say_hazards_asked(ask: Ask, reply: Reply, zone: Scored | None) -> None:
    known = {fact.attribute: fact for fact in zone.inputs} if zone else {}
    for attribute, cues in HAZARD_WORDS.items():
        if not any(cue in ask.text.lower() for cue in cues):
            continue
        if fact := known.get(attribute):
            reply.say(_("{fact.label} in {fact.subject}, per {fact.source}: {fact}."), fact=fact)
        else:
            reply.say(_("I don’t know: I don’t have official data on water or flooding there."))
        say_opinion(reply, (ask.projects or ask.places)[0], if_any=True)


@answers(Intent.FIT)
def fit_to_needs(ask: Ask, reply: Reply) -> None:
    if not ask.projects:
        ask_for_project(ask, reply)
        return
    slots, project = ask.slots, ask.projects[0]
    persona = {
        "goal": slots.goal,
        "horizon": slots.years,
        "risk_tolerance": slots.risk_tolerance,
        "budget": slots.max_price or slots.price,
        "bedrooms": slots.bedrooms,
        "residency": slots.residency,
    }
    result = reply.call(score, entity_id=project.key, score_ids=["persona_fit"], persona=persona)
    scored = result.scores.get("persona_fit")
    say_score(reply, scored, in_full=True)
    if scored and scored.value is not None:
        reply.say(_("That measures the match to what you told me. It is not advice."))
    else:
        reply.say(
            _("Tell me your budget, how many bedrooms you need, and how long you plan to stay.")
        )
        reply.wait_for(ask)
    offer_on_project(reply, project, Intent.COMPARE, Intent.COSTS, Intent.RISK)
