"""Questions that documents answer: the law, jargon and a project's papers."""

from django.utils.translation import gettext as _

from broker.planning.plan import Ask, Intent
from broker.topics import answers
from broker.writing.glossary import terms_in
from broker.writing.lookups import ask_for_project, filings_of
from broker.writing.offers import offer_basics, offer_on_project
from broker.writing.passages import LONGEST_QUERY, say_passages
from broker.writing.reply import Reply
from broker.writing.rules import is_about_checks, say_checklist, say_rules_on
from documents.tools.rag import rag
from proppie.text import words


@answers(Intent.LAW)
def what_the_rules_say(ask: Ask, reply: Reply) -> None:
    if is_about_checks(ask):
        say_checklist(reply)
        reply.offer(_("explain what a title report is"), _("What is a title report?"))
        offer_basics(reply)
        return
    has_rule = say_rules_on(ask, reply)
    if say_passages(reply, reply.call(rag, query=ask.text[:LONGEST_QUERY]).facts) or has_rule:
        reply.note(
            _("That is what the text says. How it applies to you is a question for a lawyer.")
        )
    else:
        reply.say(
            _(
                "I don’t know. I could not find a passage that answers that in the documents that "
                "I hold."
            )
        )
    offer_basics(reply)


@answers(Intent.DEFINE)
def define(ask: Ask, reply: Reply) -> None:
    terms = terms_in(ask.text)
    if not terms:
        what_the_rules_say(ask, reply)
        return
    for key, term in terms.items():
        reply.say(str(term.meaning))
        reply.memory.explained.append(key)
    say_rules_on(ask, reply)
    offer_basics(reply)


@answers(Intent.PROJECT_DETAIL)
def from_project_papers(ask: Ask, reply: Reply) -> None:
    if not ask.projects:
        if ask.places:
            reply.say(_("I don’t know. The records that I hold do not cover that."))
            offer_basics(reply)
        else:
            ask_for_project(ask, reply)
        return
    project = ask.projects[0]
    filings = filings_of(reply, project)
    asked = set(words(ask.text))
    filed = [
        fact
        for fact in filings.facts
        if fact.attribute.startswith(("amenity_", "flat_type_", "project_bank"))
        and asked
        & ({*words(fact.qualifier), *words(fact.attribute), "amenities"} - {"project", "and", "of"})
        and ("amenities" not in asked or fact.attribute.startswith("amenity_"))
    ]
    if filed:
        reply.list_facts([_("As filed"), project], filed[:20])
    # Every page of its papers has the project's name, so that must not count as a match.
    named = set(words(f"{project.name} {project.key}"))
    query = " ".join(word for word in words(ask.text) if word not in named)[:LONGEST_QUERY]
    passages = reply.call(rag, query=query, entity_ids=[project.key]).facts if query else []
    if not (say_passages(reply, passages, most=2) or filed):
        reply.say(
            _("I don’t know. The records that I hold for {project} do not say; the promoter may."),
            project=project,
        )
    offer_on_project(reply, project, Intent.OVERVIEW, Intent.RISK, Intent.COSTS)
