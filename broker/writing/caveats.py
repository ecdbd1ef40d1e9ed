"""What a reader must know about the facts that an answer used: thin, disputed, old or fictional."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from broker.writing.assumptions import say_assumptions
from broker.writing.glossary import TERMS
from broker.writing.reply import Reply
from compliance.publishing import Publisher
from proppie.answers import Line, Part
from proppie.drafts import Style
from proppie.facts import Band, Fact

MAHARERA_URL = "https://maharera.maharashtra.gov.in/"
MOST_TERMS = 2


def caveats_add(reply: Reply, publisher: Publisher) -> None:
    used = [citation.fact for citation in publisher.citations.values()]
    _say_omitted(reply, used)
    _say_disputes(reply, used)
    _explain_jargon(reply, publisher.parts)
    _say_age(reply, used)
    if any(fact.passport.demo for fact in used):
        reply.note(_("This uses fictional demo data. It describes no real project or place."))


def say_if_thin(reply: Reply, fact: Fact) -> None:
    if fact.sample and fact.sample.is_thin:
        reply.has_warned_of_thin = True
        reply.say(
            _("That is limited data (n={fact.n}), so take it with a grain of salt."), fact=fact
        )


def _say_omitted(reply: Reply, used: Sequence[Fact]) -> None:
    """A table or chart has no room for assumptions or sample sizes, and a model may skip them."""
    if any(isinstance(fact.value, Band) for fact in used):
        assumed = [fact for fact in reply.seen if fact.attribute == "simulation_assumption"]
        if not any(fact in used for fact in assumed):
            say_assumptions(reply, assumed)
    medians = [fact for fact in used if fact.attribute.endswith("_median") and fact.sample]
    if not reply.has_warned_of_thin and any(
        fact.sample and fact.sample.is_thin for fact in medians
    ):
        reply.note(_("Some of this is limited data, so take it with a grain of salt."))


def _say_disputes(reply: Reply, used: Sequence[Fact]) -> None:
    for fact in used:
        rivals = [other for other in reply.seen if _disputes(other, fact) and other not in used]
        for rival in rivals:
            reply.note(
                _(
                    "Sources disagree, and staff have not yet settled it. {fact.label} of "
                    "{fact.subject}: {fact.source} gives {fact}, and {rival.source} gives {rival}."
                ),
                fact=fact,
                rival=rival,
            )


def _disputes(other: Fact, fact: Fact) -> bool:
    same = (other.subject, other.attribute, other.qualifier)
    return other.passport.disputed and same == (fact.subject, fact.attribute, fact.qualifier)


def _explain_jargon(reply: Reply, served: Sequence[Part]) -> None:
    """Each term is explained the first time that a conversation meets it."""
    lines = (part for part in served if isinstance(part, Line))
    own_words = " ".join(run.text for line in lines for run in line.runs if not run.ref)
    explained = reply.memory.explained
    fresh = [key for key, term in TERMS.items() if term.volunteered and key not in explained]
    reply.start(Style.NOTE)
    for key in [key for key in fresh if TERMS[key].is_in(own_words)][:MOST_TERMS]:
        reply.say(str(TERMS[key].meaning))
        explained.append(key)


def _say_age(reply: Reply, used: Sequence[Fact]) -> None:
    old = [fact for fact in used if fact.passport.stale]
    if not old:
        return
    by_age = sorted(old, key=lambda fact: str(fact.passport.as_of))
    oldest, newest = by_age[0], by_age[-1]
    if oldest.passport.as_of == newest.passport.as_of:
        wording = _("This data is old: it is from {newest.as_of}, {newest.age} ago.")
    else:
        wording = _(
            "This data is old: it dates from between {oldest.as_of} and {newest.as_of}, "
            "at least {newest.age} ago."
        )
    reply.start(Style.NOTE)
    reply.say(wording, oldest=oldest, newest=newest)
    reply.say(_("The situation may have changed since."))
    if any("maharera" in fact.passport.source.lower() and not fact.passport.demo for fact in old):
        reply.link(_("Check today’s record on MahaRERA"), MAHARERA_URL)
