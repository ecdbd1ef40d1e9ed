"""What a purchase might lead to: always a range, always with its assumptions."""

from typing import Any

from django.utils.translation import gettext as _

from audit.toolbox import ToolResult
from broker.planning.plan import Ask, Intent
from broker.topics import answers
from broker.writing.assumptions import say_assumptions
from broker.writing.lookups import ask_for_place, filings_of
from broker.writing.offers import offer_on_place, offer_on_project, offer_work
from broker.writing.reply import Reply, cause_of
from canonical.tools.simulate import simulate
from proppie.drafts import Style
from proppie.facts import Subject
from proppie.jsonlines import BadInputError

DEFAULT_YEARS = 5


@answers(Intent.OUTLOOK)
def outlook(ask: Ask, reply: Reply) -> None:
    subjects = [*ask.projects[:3]] or [*ask.places[:2]]
    if not subjects:
        reply.say(_("I don’t predict prices, but I can run a range of scenarios."))
        ask_for_place(ask, reply)
        return
    for subject in subjects:
        if subject.kind == "project":
            filings_of(reply, subject, "completion_date")
        try:
            result = reply.call(simulate, **_inputs(ask, subject))
        except BadInputError as error:
            if ask.slots.purchase_price:
                raise
            reply.say(_("I could not start that scenario: {cause}"), cause=cause_of(error))
            reply.say(_("What is the price?"))
            reply.wait_for(ask)
            return
        reply.start()
        _say_outcomes(reply, subject, result)
        say_assumptions(reply, result.every("simulation_assumption"))
    offer_work(reply)
    if ask.projects:
        offer_on_project(reply, subjects[0], Intent.COSTS, Intent.RISK)
    else:
        offer_on_place(reply, subjects[0], Intent.COSTS, Intent.RENTS)


def _inputs(ask: Ask, subject: Subject) -> dict[str, Any]:
    # A search's price limit is not what a named project costs.
    slots = ask.slots.model_copy(update={"max_price": None}) if ask.projects else ask.slots
    where = {"entity_id": subject.key} if subject.kind == "project" else {"city": subject.name}
    asset = where | {
        "price": slots.purchase_price,
        "carpet_area_sqm": slots.carpet_sqm,
        "bedrooms": slots.bedrooms,
        "rent": slots.rent,
        "buyer_type": slots.buyer_type,
        "property_type": slots.property_type,
        "under_construction": slots.under_construction,
        "loan_details": {"amount": slots.loan, "rate": slots.interest_rate} if slots.loan else None,
    }
    return {
        "asset_attributes": asset,
        "assumptions": {"use": "self"} if slots.goal == "self_use" else None,
        "horizon_years": max(1, round(slots.years or DEFAULT_YEARS)),
    }


def _say_outcomes(reply: Reply, subject: Subject, result: ToolResult) -> None:
    fact = result.fact
    wealth = result.every("wealth")
    horizon, price, invested = (
        fact("simulation_horizon"),
        fact("purchase_price"),
        fact("cash_invested"),
    )
    assert horizon and price and invested
    reply.say(
        _(
            "Nobody knows the future, so here is a range for {subject}, assuming a price of "
            "{price} and a horizon of {horizon}."
        ),
        subject=subject,
        price=price,
        horizon=horizon,
    )
    if future := fact("future_price"):
        wording = _("On the assumptions below, the home’s future price could be {future}.")
        reply.say(wording, future=future)
    reply.say(
        _(
            "The cash invested is {invested}; after costs, loan and tax, your wealth could be "
            "{wealth}."
        ),
        invested=invested,
        wealth=wealth[-1],
    )
    if irr := fact("irr"):
        reply.say(_("That is an IRR of {irr}."), irr=irr)
    if loss := fact("loss_chance"):
        reply.say(_("The chance of a loss, on the same assumptions, is {loss}."), loss=loss)
    if (unsolved := fact("paths_without_irr")) and unsolved.value:
        reply.say(_("Scenarios with no IRR, which I counted too: {count}."), count=unsolved)
    reply.say(_("Each range covers the middle scenarios; outcomes can fall outside it."))
    reply.fan(wealth)
    for warning in result.every("simulation_warning", "cost_warning"):
        reply.say_apart(Style.WARNING, "{warning}", warning=warning)
