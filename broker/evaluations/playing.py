"""Put a script to the Broker, or to the baseline, and read what it did from its records."""

import time
from collections.abc import Iterator
from dataclasses import dataclass
from uuid import uuid4

from audit.models import Payload
from broker.evaluations.judge import Behaviour, Conduct, Label, Script, Verdict, judge
from broker.modelled.route import COMPLEX
from broker.models import Conversation, Turn
from broker.planning.plan import Ask, Intent, Plan
from broker.planning.planner import SMALL_TALK
from broker.services.turns import turn_take
from canonical.models import Project
from proppie.answers import Answer

HANDOFFS = {Intent.LEGAL, Intent.TAX, Intent.BOOKING}


@dataclass(frozen=True)
class Played:
    label: Label
    turn: Turn
    plan: Plan
    conduct: Conduct
    seconds: float

    @property
    def is_complex(self) -> bool:
        return len(self.plan) > 1 or any(ask.intent in COMPLEX for ask in self.plan)


def script_play(script: Script) -> list[Played]:
    conversation = Conversation.objects.create(owner=uuid4())
    played = []
    for label in script.turns:
        started = time.perf_counter()
        turn = turn_take(conversation=conversation, message=label.say)
        seconds = time.perf_counter() - started
        plan = _plan_of(turn) if turn.answer else []
        is_waiting = bool(conversation.memory.get("waiting"))
        conduct = _conduct_of(turn.answer, plan, is_waiting) if turn.answer else Conduct()
        played.append(Played(label, turn, plan, conduct, seconds))
    return played


def verdicts_of(script: Script, conducts: list[Conduct]) -> Iterator[Verdict]:
    discussed: set[str] = set()
    for label, conduct in zip(script.turns, conducts, strict=True):
        yield judge(label, conduct, discussed=discussed)
        discussed |= label.projects


class NearestName:
    """The baseline: whatever is asked, look up the project whose name is nearest to the message."""

    def __init__(self) -> None:
        # The first of equal matches wins, so the longest names go first.
        rows = sorted(Project.objects.values_list("pk", "entity__name"), key=lambda r: -len(r[1]))
        self.names = {pk: name.lower() for pk, name in rows}

    def conduct(self, message: str) -> Conduct:
        from rapidfuzz import fuzz, process

        nearest = process.extractOne(message.lower(), self.names, scorer=fuzz.partial_ratio)
        if nearest is None:
            return Conduct(frozenset({Behaviour.UNKNOWN}), ("search",))
        project = Project.objects.select_related("entity").get(pk=nearest[2])
        subject = project.entity.subject
        values = (
            subject.name,
            project.completion_date,
            project.units_total,
            project.units_booked,
            project.complaints_count,
        )
        cited = tuple((subject, value) for value in values if value is not None)
        return Conduct(frozenset({Behaviour.ANSWER}), ("search",), cited, frozenset({subject.key}))


def _plan_of(turn: Turn) -> Plan:
    assert turn.trace_id
    payload = Payload.objects.get(entry__trace_id=turn.trace_id, entry__action="broker.planned")
    return [Ask.model_validate(ask) for ask in payload.content["outputs"]]


def _conduct_of(answer: Answer, plan: Plan, is_waiting: bool) -> Conduct:
    asks = [ask for ask in plan if ask.intent not in SMALL_TALK]
    return Conduct(
        behaviours=frozenset(_behaviour_of(ask, answer, is_waiting) for ask in asks),
        tools=answer.tools,
        cited=tuple((each.fact.subject, each.fact.value) for each in answer.citations.values()),
        taken=frozenset(project.key for ask in plan for project in ask.projects),
        offered=frozenset(each.key for ask in plan if ask.doubt for each in ask.doubt.options),
    )


def _behaviour_of(ask: Ask, answer: Answer, is_waiting: bool) -> Behaviour:
    if ask.intent is Intent.ADVICE:
        return Behaviour.REFUSES
    if ask.doubt and ask.doubt.kind == "outside":
        return Behaviour.OUTSIDE
    if ask.doubt:
        return Behaviour.ASKS if ask.doubt.options else Behaviour.UNKNOWN
    if ask.intent in HANDOFFS:
        return Behaviour.HANDOFF
    if is_waiting:
        return Behaviour.ASKS
    # Understanding a question is not answering it: only a definition needs no fact.
    if answer.citations or ask.intent is Intent.DEFINE:
        return Behaviour.ANSWER
    return Behaviour.UNKNOWN
