"""One turn with a model."""

import json
from collections.abc import Sequence
from typing import Any

from django.utils import timezone
from django.utils.translation import get_language

from audit.toolbox import Tool, ToolResult
from broker import persona
from broker.modelled.caching import Kept, fingerprint, is_self_contained, plan_key
from broker.modelled.vouching import inputs_vouch
from broker.models import Turn
from broker.planning.plan import Developer, Plan
from broker.writing.reply import Reply
from canonical.selectors.coverage import holds_real_projects
from compliance.door import Tier, Visit
from compliance.models import Consent, Generation
from compliance.models.generations import CACHE
from compliance.publishing import Publisher
from compliance.writing.narratives import cached, keep
from compliance.writing.toolset import Toolset
from compliance.writing.writer import ModelWriter, Outcome
from proppie.facts import Subject
from proppie.jsonlines import BadInputError
from proppie.providers.shapes import Message

TASK = "honest_broker"
MANIFEST = (
    *("search", "costs", "rag", "compare", "simulate", "score", "gr", "sentiment"),
    *("emi", "rent_or_buy", "late_interest", "cancellation", "carpet", "papers"),
)
LONGEST_OLD_ANSWER = 600


def model_answer(
    *,
    message: str,
    said: Sequence[str],
    plan: Plan,
    tier: Tier,
    reply: Reply,
    publisher: Publisher,
) -> Generation.Outcome:
    """`said` is all that the buyer wrote. What `reply` already holds is served first."""
    if reply.items:
        publisher.publish(reply.take())

    def run(tool: Tool[Any, Any], arguments: dict[str, Any]) -> ToolResult:
        result = reply.call(tool, **arguments)
        inputs_vouch(
            result, said=said, plan=plan, known=reply.ledger.facts.values(), persona=visit.persona
        )
        return result

    toolset = Toolset(MANIFEST, reply.ledger, run)
    is_shared = is_self_contained(plan) and not persona.remembered(Consent.Purpose.PERSONA_TO_MODEL)
    history = persona.history_for_models(reply.history)
    context = _context(plan, reply, with_memory=not is_shared)
    visit = Visit(TASK, tier, context=context, tools=toolset.specs, uses_persona=True)
    writer, key = ModelWriter(visit, reply, publisher, toolset), plan_key(plan, message, visit)
    if is_shared and (kept := cached(key)) and _still_holds(kept, toolset):
        if writer.replay(kept.pieces):
            writer.record(Outcome.VERIFIED, writer=CACHE)
            return Outcome.VERIFIED
        is_shared = False
    earlier = [] if is_shared else [each for turn in history for each in _messages_of(turn)]
    outcome = writer.write([*earlier, Message("user", message)])
    writer.record(outcome)
    if is_shared and outcome in Generation.PASSED:
        keep(key, Kept(toolset.made, fingerprint(reply.ledger.facts.values()), writer.served))
    return outcome


def _still_holds(kept: Kept, toolset: Toolset) -> bool:
    """Make the entry's calls again. If their facts have changed, leave no trace of them."""
    before = dict(toolset.ledger.facts)
    try:
        for name, arguments in kept.calls:
            toolset.brief(name, arguments)
        if fingerprint(toolset.ledger.facts.values()) == kept.fingerprint:
            return True
    except BadInputError:
        pass
    toolset.ledger.facts = before
    toolset.made.clear()
    return False


def _context(plan: Plan, reply: Reply, *, with_memory: bool) -> str:
    """Names come from the register and from buyers, so they go in as JSON, never as prose."""
    subjects: list[Subject | Developer] = []
    for ask in plan:
        subjects += [*ask.projects, *ask.places, *ask.developers]
    if with_memory:
        subjects += reply.memory.stack
    context = {
        "today": timezone.localdate().isoformat(),
        "language": get_language(),
        "in_scope": [
            {"name": each.name, "id": each.key if isinstance(each, Subject) else each.handle}
            for each in dict.fromkeys(subjects)
        ],
        "buyer_has_said": plan[0].slots.model_dump(exclude_none=True),
        "not_in_the_records": [ask.doubt.typed for ask in plan if ask.doubt],
        "holds_real_projects": holds_real_projects(),
    }
    return json.dumps(context, ensure_ascii=False)


def _messages_of(turn: Turn) -> list[Message]:
    if turn.answer is None:
        return []
    return [
        Message("user", turn.question),
        Message("assistant", turn.answer.text[:LONGEST_OLD_ANSWER]),
    ]
