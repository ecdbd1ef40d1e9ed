"""A project's chain of title. A model may explain it, but every step and gap is always listed."""

from broker.planning.plan import Ask, Intent
from broker.topics import answers
from broker.writing.lookups import ask_for_project
from broker.writing.offers import offer_on_project, offer_work
from broker.writing.passages import say_passages
from broker.writing.reply import Reply
from broker.writing.scores import say_score
from documents.narratives import narrative_add
from documents.narratives.titles import chain_of


@answers(Intent.TITLE)
def title_walkthrough(ask: Ask, reply: Reply) -> None:
    if not ask.projects:
        ask_for_project(ask, reply)
        return
    project = ask.projects[0]
    chain = chain_of(project.key, reply.call)
    narrative_add(chain.narrative, reply)
    chain.say_steps(reply)
    say_passages(reply, chain.passages)
    if chain.steps:
        say_score(reply, chain.clarity, in_full=True)
        offer_work(reply)
    reply.note(chain.narrative.closing)
    offer_on_project(reply, project, Intent.RISK, Intent.DEVELOPER)
