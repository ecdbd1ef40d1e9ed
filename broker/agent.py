"""The Honest Broker: plan, choose a writer, and close with caveats and offers."""

from collections.abc import Sequence
from functools import partial

from django.utils.translation import gettext as _

from audit.log import step_logged
from broker import persona
from broker.events import Listener, parts_tell
from broker.language import question_in
from broker.memory import Memory
from broker.modelled.route import tier_for
from broker.modelled.turn import TASK, model_answer
from broker.models import Turn
from broker.planning.plan import Ask, Intent, Plan
from broker.planning.planner import plan_make
from broker.topics import answerers
from broker.writing.caveats import caveats_add
from broker.writing.doubts import doubt_explain
from broker.writing.lookups import statuses_lead
from broker.writing.offers import offer_on_subject
from broker.writing.reply import Reply, quoted
from compliance.models import Generation
from compliance.publishing import Publisher
from compliance.writing.narratives import built_in_publish, hand_over
from proppie.answers import Answer
from proppie.drafts import Style
from proppie.jsonlines import BadInputError
from proppie.text import name_key


def answer_write(
    *, message: str, memory: Memory, listen: Listener, history: Sequence[Turn] = ()
) -> Answer:
    """Answer a redacted message, and update `memory` in place. `history` is oldest first."""
    with step_logged("broker.planned", inputs={"message": message}) as step:
        step.outputs = memory.plan = plan = _plan_of(message, memory)
        tier = None if persona.is_kept_from_models(plan) else tier_for(plan)
        step.details = {
            "intents": [str(ask.intent) for ask in plan],
            "tier": tier,
            "state": str(memory.state),
        }
    memory.waiting = None
    reply = Reply(memory=memory, listen=listen, asked=name_key(message), history=history)
    said = [*(turn.question for turn in history), message]
    publisher = Publisher(reply.ledger, user_text=said, deliver=partial(parts_tell, listen))
    statuses_lead(reply, [project for ask in plan for project in ask.projects])
    outcome = tier and model_answer(
        message=message, said=said, plan=plan, tier=tier, reply=reply, publisher=publisher
    )
    if outcome in Generation.PASSED:
        for ask in plan:
            memory.note(ask)
            offer_on_subject(reply, ask)
        cited = (citation.fact.subject for citation in publisher.citations.values())
        memory.shown = [each for each in dict.fromkeys(cited) if each.kind == "project"]
        persona.say_shown_to_model(reply)
    else:
        hand_over(reply, outcome or "")
        write = partial(_built_in, plan, reply)
        built_in_publish(task="" if tier else TASK, draft=reply, publisher=publisher, write=write)
    _close(plan, reply, publisher)
    return Answer(
        parts=tuple(publisher.parts),
        citations=publisher.citations,
        offers=tuple(memory.offers),
        tools=tuple(reply.tools),
    )


def _plan_of(message: str, memory: Memory) -> Plan:
    """A message that only asks for a language gets the last answer again, in that language."""
    if question := question_in(message):
        return plan_make(question, memory)
    return memory.plan or [Ask(intent=Intent.GREETING, text=message, slots=memory.slots)]


def _built_in(plan: Plan, reply: Reply) -> None:
    for ask in plan:
        reply.memory.note(ask)
        reply.start()
        _draft(ask, reply)


def _draft(ask: Ask, reply: Reply) -> None:
    if ask.doubt and ask.intent is not Intent.ADVICE:
        doubt_explain(ask, ask.doubt, reply)
        return
    try:
        with persona.fitted(ask, reply) as own:
            answerers()[ask.intent](own, reply)
    except BadInputError as error:
        reply.say_failure(error)


def _close(plan: Plan, reply: Reply, publisher: Publisher) -> None:
    for typed, subject in dict.fromkeys(pair for ask in plan for pair in ask.read_as):
        wording = _("I read {typed} as {name}; tell me if you meant another.")
        reply.say_apart(Style.NOTE, wording, typed=quoted(typed), name=subject)
    caveats_add(reply, publisher)
    reply.memory.offers = reply.close()
    if reply.items:
        publisher.publish(reply.take())
