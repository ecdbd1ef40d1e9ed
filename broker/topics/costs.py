"""What a purchase costs beyond its price: the law first, then market practice."""

from typing import Any

import regex
from django.utils import timezone
from django.utils.translation import gettext as _

from audit.toolbox import ToolResult
from broker.planning.plan import Ask, Intent
from broker.topics import answers
from broker.writing.assumptions import say_assumptions
from broker.writing.lookups import filings_of
from broker.writing.offers import offer_basics, offer_on_place, offer_work
from broker.writing.reply import Reply
from canonical.tools.costs import costs
from proppie.drafts import Style, Wording
from proppie.facts import Subject
from proppie.finance.costs import STATUTORY_FACTS

PRACTICE_FACTS = (
    "legal_fee",
    "brokerage",
    "loan_processing",
    "society_transfer",
    "maintenance_deposit",
    "utility_charges",
    "parking_charge",
)
MOST_SUBJECTS = 3
OTHER_DEEDS = regex.compile(
    r"(?i)\b(gift\w*|lease|rent(al)? agreement|leave (and|&) licen[cs]e|inherit\w*|release deed|"
    r"partition|power of attorney|bakshis\w*)\b|बक्षीस|भाडे ?करार|हक्कसोड"
)
# A question that names one charge has it answered first.
CHARGE_WORDS = {
    "stamp_duty": ("stamp", "duty", "मुद्रांक", "स्टॅम्प"),
    "gst": ("gst", "जीएसटी"),
    "tds": ("tds", "टीडीएस"),
    "registration_fee": ("registration", "नोंदणी"),
}


@answers(Intent.COSTS)
def cost_breakdown(ask: Ask, reply: Reply) -> None:
    if OTHER_DEEDS.search(ask.text):
        reply.say(
            _(
                "I don’t know the duty on that: I hold the rules for a sale only. "
                "For a gift, lease or other deed, ask the sub-registrar’s office or a lawyer."
            )
        )
        offer_basics(reply)
        return
    subjects = ask.projects or ask.places
    if not (subjects or ask.slots.jurisdiction):
        reply.say(_("Where is the property? Stamp duty differs from city to city."))
        if not ask.slots.purchase_price:
            reply.say(_("Tell me its price too, and I will work out each charge."))
        reply.wait_for(ask)
        return
    for subject in subjects[:MOST_SUBJECTS] or [None]:
        if subject and subjects[1:]:
            reply.say_apart(Style.HEADING, "{subject}", subject=subject)
        _say_costs(ask, reply, subject)
    if ask.slots.due_to_year and ask.slots.due_to_year < timezone.localdate().year:
        reply.note(
            _("I used today’s rules, which may differ from those of the year that you named.")
        )
    if not ask.slots.purchase_price:
        reply.start()
        reply.say(_("What is the price? With that I can work out each charge in rupees."))
        reply.wait_for(ask)
    else:
        _offer_variants(ask, reply)


def _say_costs(ask: Ask, reply: Reply, subject: Subject | None) -> None:
    slots, price, is_unfinished = ask.slots, ask.slots.purchase_price, False
    inputs: dict[str, Any] = {
        "jurisdiction": slots.jurisdiction,
        "buyer_type": slots.buyer_type,
        "property_type": slots.property_type,
    }
    if subject and subject.kind == "project":
        inputs["entity_id"] = subject.key
        is_unfinished = filings_of(reply, subject, "completion_date").is_due_later
    elif subject:
        inputs["city"] = subject.name
    if not price:
        _say_rates(reply, reply.call(costs, **inputs, rates_only=True))
        return
    is_inferred = is_unfinished and slots.under_construction is None
    result = reply.call(
        costs,
        **inputs,
        property_value=price,
        under_construction=is_inferred or slots.under_construction,
        carpet_area_sqm=slots.carpet_sqm,
        reckoner_value=slots.reckoner_value,
        seller_residency="nri" if slots.seller_is_nri else None,
        loan_details={"amount": slots.loan, "rate": slots.interest_rate} if slots.loan else None,
    )
    _say_asked_charges(ask, reply, result)
    _say_statutory(reply, result)
    _say_practice(reply, result)
    say_assumptions(reply, result.every("cost_assumption"))
    if duty := result.fact("stamp_duty_rate", ""):
        reply.bullet(_("I used a stamp duty rate of {duty} for {duty.subject}."), duty=duty)
    if slots.buyer_type == "female":
        reply.bullet(_("I took every buyer to be a woman; tell me if I misread that."))
    if is_inferred:
        reply.bullet(_("I assumed a purchase under construction, going by the filed date."))


def _charges_named(ask: Ask) -> list[str]:
    text = ask.text.lower()
    return [key for key, words in CHARGE_WORDS.items() if any(word in text for word in words)]


def _say_asked_charges(ask: Ask, reply: Reply, result: ToolResult) -> None:
    wording = {
        "stamp_duty": _("Stamp duty comes to {fact}."),
        "gst": _("GST comes to {fact}."),
        "tds": _("TDS comes to {fact}."),
        "registration_fee": _("The registration fee comes to {fact}."),
    }
    for key in _charges_named(ask):
        if fact := result.fact(key, ""):
            reply.say(wording[key], fact=fact)
            if key == "stamp_duty" and (rate := result.fact("stamp_duty_rate", "")):
                reply.say(_("The stamp duty rate is {rate}."), rate=rate)


def _say_statutory(reply: Reply, result: ToolResult) -> None:
    total, price = result.fact("costs_total", ""), result.fact("purchase_price")
    assert total and price
    reply.say(
        _("On top of a price of {price}, the charges set by law add up to {total}."),
        price=price,
        total=total,
    )
    if spread := result.fact("costs_total", "range"):
        reply.say(
            _("Some of the rules are unsure here, so the total could be {spread}."), spread=spread
        )
    lines = [fact for key in (*STATUTORY_FACTS, "costs_total") if (fact := result.fact(key, ""))]
    ranges = [result.fact(fact.attribute, "range") for fact in lines]
    rows: list[list[Wording]] = [
        [reply.label(fact), fact, *([spread or ""] if any(ranges) else [])]
        for fact, spread in zip(lines, ranges, strict=True)
    ]
    reply.table([_("Set by law"), _("Amount"), *([_("If unsure")] if any(ranges) else [])], rows)
    if (tds := result.fact("tds", "")) and tds.value:
        reply.say(
            _(
                "TDS comes to {tds}. That is part of the price, not a cost on top: you withhold "
                "it from the seller and pay it to the government."
            ),
            tds=tds,
        )
    for warning in result.every("cost_warning"):
        reply.say_apart(Style.WARNING, "{warning}", warning=warning)


def _say_practice(reply: Reply, result: ToolResult) -> None:
    all_in = result.fact("costs_all_in")
    lines = [fact for key in PRACTICE_FACTS if (fact := result.fact(key))]
    if all_in and lines:
        reply.start()
        reply.say(
            _(
                "With the usual market charges, which are not law, the all-in cost on top of the "
                "price is {all_in}."
            ),
            all_in=all_in,
        )
        if with_price := result.fact("price_all_in"):
            reply.say(
                _("Counting the price too, that is {with_price} in all."), with_price=with_price
            )
        reply.list_facts([_("Market practice"), _("Usual range")], lines)


def _say_rates(reply: Reply, result: ToolResult) -> None:
    rate = result.fact("stamp_duty_rate", "")
    assert rate
    reply.say(_("The stamp duty rate for {rate.subject} is {rate}."), rate=rate)
    if spread := result.fact("stamp_duty_rate", "range"):
        reply.say(_("Sources differ, so the stamp duty rate could be {spread}."), spread=spread)
    rates = [fact for fact in result.facts if fact.unit != "text" and fact.qualifier != "range"]
    reply.list_facts([_("Rule"), _("Rate or limit")], rates)
    say_assumptions(reply, result.every("cost_assumption"))


def _offer_variants(ask: Ask, reply: Reply) -> None:
    if ask.slots.buyer_type is None and ask.slots.property_type in (None, "residential"):
        reply.offer(_("redo it for a woman buyer"), _("And for a woman buyer?"))
    if ask.slots.under_construction:
        reply.offer(_("redo it for a resale home"), _("What if it is resale?"))
    else:
        reply.offer(_("redo it as under construction"), _("What if it is under construction?"))
    if ask.places:
        offer_on_place(reply, ask.places[0], Intent.PRICES)
    offer_work(reply)
