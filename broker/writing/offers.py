"""The follow-ups that suit each kind of subject, leaving out what was just answered."""

from django.utils.translation import gettext as _

from broker.planning.plan import Ask, Intent
from broker.writing.reply import Reply
from proppie.facts import Subject


def offer_on_project(reply: Reply, project: Subject, *intents: Intent) -> None:
    wording = {
        Intent.OVERVIEW: (_("show its whole record"), _("Tell me about %s")),
        Intent.DEVELOPER: (_("show the builder’s record"), _("Track record of the builder of %s")),
        Intent.COSTS: (_("work out the full cost"), _("What are all the costs of buying in %s?")),
        Intent.COMPARE: (_("compare it with similar projects"), _("Show projects similar to %s")),
        Intent.OUTLOOK: (_("run a range of scenarios"), _("Run a scenario on %s")),
        Intent.RISK: (_("list the risk flags"), _("What are the risks of %s?")),
    }
    for intent in intents:
        reply.offer(*wording[intent], about=project)


def offer_on_place(reply: Reply, place: Subject, *intents: Intent) -> None:
    wording = {
        Intent.FIND: (_("list projects there"), _("Show me projects in %s")),
        Intent.PRICES: (_("show prices there"), _("What are prices in %s?")),
        Intent.RENTS: (_("show rents there"), _("What is the rent in %s?")),
        Intent.COSTS: (_("work out the cost of buying there"), _("What are all the costs in %s?")),
        Intent.POLICY: (_("check Government Resolutions"), _("Any new GRs for %s?")),
        Intent.MARKET: (_("describe the market there"), _("How is the market in %s?")),
        Intent.OUTLOOK: (_("run a range of scenarios"), _("Run a scenario for %s")),
    }
    for intent in intents:
        reply.offer(*wording[intent], about=place)


def offer_on_subject(reply: Reply, ask: Ask) -> None:
    """For an answer that has no follow-ups of its own."""
    if ask.projects:
        topics = [Intent.OVERVIEW, Intent.COSTS, Intent.COMPARE]
        offer_on_project(reply, ask.projects[0], *(t for t in topics if t is not ask.intent))
    elif ask.places:
        topics = [Intent.FIND, Intent.PRICES, Intent.COSTS]
        offer_on_place(reply, ask.places[0], *(t for t in topics if t is not ask.intent))
    if reply.seen:
        offer_work(reply)
    offer_basics(reply)


def offer_basics(reply: Reply) -> None:
    """What works with no project in mind, and with nothing imported."""
    reply.offer(_("explain stamp duty in Pune"), _("What is the stamp duty in Pune?"))
    reply.offer(_("list what to check before paying"), _("What should I check before paying?"))
    reply.offer(_("explain carpet area"), _("What is carpet area?"))


def offer_work(reply: Reply) -> None:
    reply.offer(_("expand on the inputs"), _("Show your work"))
