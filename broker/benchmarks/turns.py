"""How long a built-in turn takes, and what the same turn would cost with a model."""

import random
import statistics
from collections.abc import Iterator
from decimal import Decimal
from functools import partial
from uuid import uuid4

from django.core.management import call_command
from django.test.utils import override_settings

from audit.models import Entry
from broker.modelled.turn import MANIFEST, TASK
from broker.models import Conversation, Turn
from broker.services.turns import turn_take
from canonical.models import Project
from canonical.services.imports import locations_import
from canonical.tools.search import search
from compliance.door.spending import request_tokens, rupees_for, tokens_estimate
from compliance.services.prompts import prompts_shipped
from compliance.writing.briefing import facts_brief
from compliance.writing.toolset import Toolset
from proppie.facts import Fact
from proppie.providers.shapes import Request, Usage
from proppie.references import Ledger
from proppie.reports import Measure, ReportOptions, p95, scratch_store, timings_ms

NO_MODELS: dict[str, list[str]] = {"frontier": [], "cheap": []}
LOOKUPS = (
    "When will {number} be ready?",
    "Tell me about {name} in {pincode}",
    "How many flats are booked in {name}, {district}?",
    "Who is the builder of {number}?",
)
COMPLEX = (
    "Show projects similar to {number}",
    "What is the 5-year outlook for an 80 lakh flat in {number}?",
    "What are the risks of {number}?",
    "How is the market in {pincode}?",
)
# A tenth of the three and eight seconds that a buyer is promised.
TARGET_MS = {"lookup": 300, "complex": 800}
BUDGET_RUPEES = {"lookup": ("cheap", 0.5), "complex": ("frontier", 5.0)}


def settings_for_timing() -> override_settings:
    """No model is called, and one client may ask as fast as it can."""
    unlimited = dict.fromkeys(("CHAT_VISITOR_RATE", "CHAT_ADDRESS_RATE"), 1_000_000)
    return override_settings(
        MODEL_TIERS=NO_MODELS, ALLOWED_HOSTS=["testserver"], SECURE_SSL_REDIRECT=False, **unlimited
    )


def turns(options: ReportOptions) -> Iterator[Measure]:
    with scratch_store(), settings_for_timing():
        if options.data:
            folders = [options.data / name for name in ("maharera", "market")]
            list(locations_import(locations=[str(f) for f in folders if f.is_dir()], actor="bench"))
        else:
            call_command("demo", verbosity=0)
        projects = list(Project.objects.exclude(rera_number="").exclude(pincode="").order_by("pk"))
        count = 8 if options.quick else 200
        drawn = random.Random(7).choices(projects, k=count)
        lookup = partial(search, {"entity_type": "project", "entity_id": drawn[0].rera_number})
        baseline = p95(timings_ms([lookup] * count))
        for kind, wordings, some in (("lookup", LOOKUPS, drawn), ("complex", COMPLEX, drawn[::2])):
            questions = [_question(wordings[n % 4], project) for n, project in enumerate(some)]
            # The first of each kind loads classifiers and builds scores, once for the process.
            taken = [turn_taken(question) for question in questions[:4]]
            slow = p95(timings_ms(partial(turn_taken, question) for question in questions))
            yield Measure(
                f"{kind.capitalize()} turn, p95 of {len(questions)}, {len(projects):,} projects",
                f"{slow:.0f} ms ({slow / baseline:.1f}×)",
                f"one logged search by number: {baseline:.0f} ms",
                f"{TARGET_MS[kind]} ms",
                slow <= TARGET_MS[kind],
            )
            yield _cost_estimate(kind, taken)


def _question(wording: str, project: Project) -> str:
    fields = {"pincode": project.pincode, "district": project.district}
    return wording.format(number=project.rera_number, name=project.entity.name, **fields)


def turn_taken(question: str) -> Turn:
    turn = turn_take(conversation=Conversation.objects.create(owner=uuid4()), message=question)
    if turn.answer is None:
        raise RuntimeError(f"The turn failed: {question}")
    return turn


def _cost_estimate(kind: str, taken: list[Turn]) -> Measure:
    tier, budget = BUDGET_RUPEES[kind]
    warm, cold = (
        statistics.mean(_rupees(turn, tier, is_warm=is_warm) for turn in taken)
        for is_warm in (True, False)
    )
    return Measure(
        f"The same on the {tier} tier, estimated from token counts",
        f"₹{warm:.2f} with the prompt cached, ₹{cold:.2f} without",
        "₹0 built in",
        f"up to ₹{budget:g}",
        warm <= budget,
    )


def _rupees(turn: Turn, tier: str, *, is_warm: bool) -> Decimal:
    """Two calls: one that chooses the same tools, and one that writes as much from their facts."""
    assert turn.answer and turn.trace_id
    ledger = Ledger()
    shared = request_tokens(
        Request(prompts_shipped()[TASK], (), tools=Toolset(MANIFEST, ledger).specs)
    )
    calls = Entry.objects.filter(trace_id=turn.trace_id, action="tool.called", ok=True)
    results = (call.payload.content["outputs"]["facts"] for call in calls)
    briefs = "".join(facts_brief(map(Fact.model_validate, facts), ledger) for facts in results)
    usage = Usage(
        input=tokens_estimate(2 * turn.question + briefs),
        cache_read=shared * (2 if is_warm else 1),
        cache_write=0 if is_warm else shared,
        output=tokens_estimate(turn.answer.text),
    )
    return rupees_for(usage, model="", tier=tier)


REPORTS = [turns]
