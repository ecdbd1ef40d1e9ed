"""Write narratives ahead of time for what buyers have lately asked about, the most asked first."""

from collections import Counter
from contextlib import suppress
from datetime import timedelta

from django.core.cache import cache
from django.utils import timezone

from audit.log import trace_open
from broker.memory import Memory
from broker.models import Conversation
from broker.planning.plan import Developer
from compliance.batching.jobs import Job, Run
from compliance.door import ModelUnavailableError
from compliance.models import Generation
from compliance.models.generations import CACHE
from compliance.writing.narratives import KEPT_FOR, cache_key
from documents.narratives import NARRATIVES, narrative_add
from documents.narratives.gathering import call_plainly
from proppie.drafts import Draft
from proppie.jsonlines import BadInputError

MOST_CONVERSATIONS = 5_000
# How soon a subject's facts are looked at again. A look that finds them unchanged costs nothing.
LOOK_AGAIN = timedelta(days=1)


def _asked_lately() -> list[tuple[str, str]]:
    recent = Conversation.objects.filter(updated_at__gte=timezone.now() - KEPT_FOR)
    memories = recent.order_by("-updated_at").values_list("memory", flat=True)
    wanted: Counter[tuple[str, str]] = Counter()
    for memory in memories[:MOST_CONVERSATIONS]:
        for each in Memory.model_validate(memory).stack:
            if isinstance(each, Developer):
                wanted["developer", each.handle] += 1
            elif each.kind == "project":
                wanted.update((kind, each.key) for kind in ("risk", "alpha", "title"))
    return [pair for pair, _count in wanted.most_common()]


def _precompute(run: Run) -> None:
    for kind, named in _asked_lately():
        looked_at = cache_key("precomputed", kind, named)
        if cache.get(looked_at):
            continue
        if run.is_full(run.asked):
            return
        run.before_request()
        # The trace has no owner, so no buyer's private papers can be among the facts.
        with trace_open(actor="system") as trace, suppress(BadInputError):
            narrative_add(NARRATIVES[kind](named, call_plainly), Draft())
        for generation in Generation.objects.filter(trace_id=trace.id).exclude(writer=CACHE):
            run.rupees += generation.rupees
            if generation.outcome == Generation.Outcome.UNAVAILABLE and not generation.tokens:
                raise ModelUnavailableError("no model answered")
            is_kept = generation.outcome in Generation.PASSED
            run.asked += 1
            run.stored += is_kept
            run.refused += not is_kept
        cache.set(looked_at, True, LOOK_AGAIN.total_seconds())


JOBS = [Job("narratives", "frontier", _precompute)]
