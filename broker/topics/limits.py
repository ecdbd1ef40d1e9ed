"""What the Broker will not do: advise, practise law, plan tax or take a booking."""

from django.utils.translation import gettext as _

from broker.planning.plan import Ask, Intent
from broker.topics import answers
from broker.writing.doubts import options_show
from broker.writing.lookups import filings_of
from broker.writing.offers import offer_basics, offer_on_place, offer_on_project
from broker.writing.passages import say_law
from broker.writing.reply import Reply
from broker.writing.rules import say_checklist, say_rules_on
from proppie.drafts import Style


@answers(Intent.ADVICE)
def refuse_warmly(ask: Ask, reply: Reply) -> None:
    reply.say(
        _(
            "I can’t tell you whether to buy; that’s your call, and I know it is a big one. "
            "What I can do is show you what the records say, so that you decide with the facts in "
            "hand."
        )
    )
    if ask.doubt and ask.doubt.kind == "shared":
        reply.start()
        reply.say(_("Which of these projects do you mean?"))
        options_show(ask.model_copy(update={"intent": Intent.OVERVIEW}), ask.doubt, reply)
    elif len(ask.projects) > 1:
        reply.offer(_("put them side by side"), _("Compare both"))
        offer_on_project(reply, ask.projects[0], Intent.RISK, Intent.COSTS)
    elif ask.projects:
        offer_on_project(reply, ask.projects[0], Intent.RISK, Intent.COMPARE, Intent.COSTS)
    elif ask.places:
        offer_on_place(reply, ask.places[0], Intent.MARKET, Intent.FIND, Intent.COSTS)
    else:
        offer_basics(reply)


@answers(Intent.LEGAL)
def hand_to_lawyer(ask: Ask, reply: Reply) -> None:
    reply.say(
        _("This needs a lawyer: I can show what the rules say, but not how they apply to you.")
    )
    say_rules_on(ask, reply)
    say_law(ask, reply)
    reply.say_apart(Style.HEADING, _("What a lawyer is likely to ask for"))
    reply.bullet(_("The allotment letter and the agreement for sale."))
    reply.bullet(_("Receipts for every payment, with their dates."))
    reply.bullet(_("Your letters and messages with the other side."))
    reply.offer(
        _("explain the rule on late possession"), _("What are my rights if possession is delayed?")
    )
    reply.offer(_("explain how complaints work"), _("How do I file a complaint with MahaRERA?"))


@answers(Intent.TAX)
def hand_to_accountant(ask: Ask, reply: Reply) -> None:
    reply.say(
        _(
            "This needs a chartered accountant (CA): I can show the rules, but I can’t plan your "
            "tax."
        )
    )
    say_rules_on(ask, reply)
    reply.say_apart(Style.HEADING, _("The inputs that a CA is likely to ask for"))
    reply.bullet(_("The dates and prices of purchase and sale, with the ready-reckoner values."))
    reply.bullet(_("Who owns the home, in what shares, and where each owner lives for tax."))
    reply.bullet(_("Loan statements, any rent received, and the tax regime that you use."))
    offer_basics(reply)


@answers(Intent.BOOKING)
def hand_to_builder(ask: Ask, reply: Reply) -> None:
    filings = filings_of(reply, ask.projects[0], "promoter_name") if ask.projects else None
    reply.say(
        _(
            "I don’t handle bookings, visits or payments. "
            "For those, contact the developer’s office or a MahaRERA-registered agent."
        )
    )
    if filings:
        filings.promoter()
        offer_on_project(reply, filings.project, Intent.RISK, Intent.COSTS, Intent.DEVELOPER)
    say_checklist(reply)
    offer_basics(reply)
