"""A buyer's own papers: check one, or quote from it."""

from typing import Any

import regex
from django.utils.translation import gettext as _

from broker.planning.plan import Ask, Intent
from broker.topics import answers
from broker.writing.offers import offer_work
from broker.writing.passages import LONGEST_QUERY, say_passages
from broker.writing.reply import Reply
from broker.writing.rules import say_rules_on
from documents.models.papers import Paper
from documents.papers.kinds import PaperKind, kind_named
from documents.papers.review import Check, Outcome
from documents.tools.papers import PapersResult, papers
from proppie.drafts import Style


@answers(Intent.CHECK_PAPER)
def paper_check(ask: Ask, reply: Reply) -> None:
    result = reply.call(
        papers,
        **_which(ask),
        entity_id=ask.projects[0].key if ask.projects else None,
        city=ask.places[0].name if ask.places else None,
        buyer_type=ask.slots.buyer_type,
        under_construction=ask.slots.under_construction,
    )
    if not result.read:
        _say_none_held(ask, reply, result)
        return
    by_outcome = {each: [c for c in result.checks if c.outcome is each] for each in Outcome}
    reply.say("{summary}", summary=result.facts[0])
    headings = (_("Points to ask about"), _("What checked out"), _("What I could not check"))
    for heading, checks in zip(headings, by_outcome.values(), strict=True):
        if checks:
            reply.say_apart(Style.HEADING, heading)
        for check in checks:
            _say_check(reply, check)
    if result.basis:
        reply.say_apart(Style.HEADING, _("What I went by"))
    for fact in result.basis:
        reply.bullet("{fact}" if fact.unit == "text" else "{fact.label}: {fact}.", fact=fact)
    reply.note(_("Whether the paper is legally sound is a question for a lawyer."))
    _offer_others(reply, result)
    reply.offer(_("list what to check before paying"), _("What should I check before paying?"))
    offer_work(reply)


@answers(Intent.ASK_PAPER)
def paper_quote(ask: Ask, reply: Reply) -> None:
    result = reply.call(papers, **_which(ask), question=ask.text[:LONGEST_QUERY])
    if not result.read:
        _say_none_held(ask, reply, result)
        return
    if not say_passages(reply, result.facts):
        reply.say(_("I don’t know. I could not find a passage on that in your paper."))
    say_rules_on(ask, reply)
    reply.note(_("What it means for you is a question for a lawyer."))
    reply.offer(_("check the whole paper"), _("Check my %s") % result.read[0])


def _which(ask: Ask) -> dict[str, Any]:
    kind, number = kind_named(ask.text) or (None, None)
    if not kind and (numbered := regex.search(r"(?i)\bpaper (\d{1,2})\b", ask.text)):
        kind, number = PaperKind.OTHER, int(numbered[1])
    return {"kind": kind, "number": number}


def _say_check(reply: Reply, check: Check) -> None:
    reply.start(Style.BULLET)
    if check.stated:
        reply.say("{fact.label}: {fact}.", fact=check.stated)
    if check.against and check.against.attribute == "registration_status":
        reply.say(_("The register lists {fact.subject} as {fact}."), fact=check.against)
    elif check.against and check.against.subject.kind == "project":
        reply.say(_("The register has {fact}."), fact=check.against)
    elif check.against:
        reply.say(_("The rules give {fact}."), fact=check.against)
    for sentence in filter(None, (check.remark, check.rule)):
        reply.say("{fact}", fact=sentence)
    reply.start()


def _say_none_held(ask: Ask, reply: Reply, result: PapersResult) -> None:
    statuses = {each.status for each in result.held}
    if statuses & {Paper.Status.WAITING, Paper.Status.READING}:
        reply.say(_("I am still reading your paper. Ask again in a moment."))
        return
    reply.say(_("I don’t have that paper of yours."))
    reply.say(_("You can upload it as a PDF, a photo or a spreadsheet."))
    say_rules_on(ask, reply)
    _offer_others(reply, result)


def _offer_others(reply: Reply, result: PapersResult) -> None:
    ready = (each.label for each in result.held if each.status == Paper.Status.READY)
    for label in [each for each in ready if each not in result.read][:2]:
        reply.offer(_("check your %s") % label, _("Check my %s") % label)
