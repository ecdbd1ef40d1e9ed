"""A short text about facts that are already in hand, kept for a week or until they change."""

import hashlib
import time
from collections.abc import Callable, Sequence
from datetime import timedelta
from typing import Any

from django.core.cache import cache
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from audit.log import step_logged
from compliance.door import Tier, Visit, tier_is_configured
from compliance.models import Generation
from compliance.models.generations import BUILT_IN, CACHE
from compliance.publishing import Publisher
from compliance.services.generations import generation_record
from compliance.writing.briefing import facts_brief
from compliance.writing.writer import ModelWriter, Outcome
from proppie.drafts import Draft, Sentence, Style
from proppie.facts import Fact
from proppie.providers.shapes import Message

KEPT_FOR = timedelta(days=7)


def narrative_write(
    *,
    task: str,
    facts: Sequence[Fact],
    draft: Draft,
    publisher: Publisher,
    built_in: Callable[[], None],
    tier: Tier = "frontier",
    is_private: bool = False,
) -> None:
    """Publish what the prompt `task` asks for. `built_in` drafts it where a model cannot."""
    if not tier_is_configured(tier):
        built_in_publish(task=task, draft=draft, publisher=publisher, write=built_in)
        return
    brief = facts_brief(facts, draft.ledger)
    writer = ModelWriter(Visit(task, tier, context=f"Language: {get_language()}"), draft, publisher)
    key = cache_key("narrative", writer.visit.prompt, get_language(), brief)
    if not is_private and (kept := cached(key)) and writer.replay(kept):
        writer.record(Outcome.VERIFIED, writer=CACHE)
        return
    outcome = writer.write([Message("user", brief)])
    writer.record(outcome)
    if outcome not in Generation.PASSED:
        hand_over(draft, outcome)
        built_in_publish(task="", draft=draft, publisher=publisher, write=built_in)
    elif not is_private:
        keep(key, writer.served)


def built_in_publish(
    *, task: str, draft: Draft, publisher: Publisher, write: Callable[[], None]
) -> None:
    """The built-in writer passes the same verifier. With no `task` it finishes a model's work."""
    started = time.monotonic()
    with step_logged("compliance.drafted", writer=BUILT_IN) as step:
        write()
        step.outputs = [item.text for item in draft.items if isinstance(item, Sentence)]
    if rejections := publisher.publish(draft.take()):
        draft.say_apart(Style.NOTE, _("I couldn’t verify some details, so I have left them out."))
        publisher.publish(draft.take())
    if task or rejections:
        generation_record(
            task=task or "fallback",
            writer=BUILT_IN,
            outcome=Outcome.UNVERIFIED if rejections else Outcome.VERIFIED,
            latency_ms=round(1000 * (time.monotonic() - started)),
            passed=max(len(step.outputs) - len(rejections), 0),
            rejections=rejections,
        )


def hand_over(draft: Draft, outcome: str) -> None:
    draft.start()
    if outcome == Outcome.UNVERIFIED:
        draft.say_apart(Style.NOTE, _("I couldn’t verify some details. Here’s what I can confirm."))


def cache_key(kind: str, *parts: object) -> str:
    text = "\0".join(map(str, parts))
    return f"{kind}:{hashlib.sha256(text.encode(errors='replace')).hexdigest()}"


def cached(key: str) -> Any:
    return cache.get(key)


def keep(key: str, value: object) -> None:
    cache.set(key, value, KEPT_FOR.total_seconds())
