"""Serve a narrative: a model's words if they pass the verifier, and else the built-in ones."""

from collections.abc import Callable, Sequence
from contextlib import nullcontext
from dataclasses import dataclass
from functools import partial

from django.utils.translation import gettext as _

from audit.log import trace_active, trace_open
from compliance.door import tier_is_configured
from compliance.models import Generation
from compliance.publishing import Publisher, Rejection
from compliance.writing.narratives import built_in_publish, narrative_write
from proppie.answers import Answer
from proppie.drafts import Draft, Item, Sentence, Style, Table
from proppie.facts import Fact
from proppie.references import REFERENCE, Ledger

FAILED = (Generation.Outcome.UNVERIFIED, Generation.Outcome.UNAVAILABLE)


@dataclass(frozen=True)
class Narrative:
    # It names the prompt too.
    task: str
    facts: Sequence[Fact]
    built_in: Callable[[Draft], None]
    # A status that bars the project from sale. Saying it first is never left to a model.
    bar: Fact | None = None
    # With nothing to tell, the built-in writer says so and no model is paid to.
    is_empty: bool = False
    closing: str = ""
    # What must come first, whoever writes the text.
    preface: Callable[[Draft], None] | None = None
    # Tables and warnings that follow the text, whoever wrote it.
    appendix: Callable[[Draft], None] | None = None

    @property
    def is_private(self) -> bool:
        pointers = (fact.passport.pointer for fact in self.facts)
        return any(pointer and "owner" in pointer.args for pointer in pointers)


class _Recorder(Publisher):
    """Keeps what passed, still as references, for another draft to take."""

    def __init__(self, ledger: Ledger) -> None:
        super().__init__(ledger)
        self.passed: list[Item] = []

    def publish(self, items: Sequence[Item], *, all_or_nothing: bool = False) -> list[Rejection]:
        rejections = super().publish(items, all_or_nothing=all_or_nothing)
        self.passed += [] if rejections else items
        return rejections


def narrative_answer(narrative: Narrative) -> Answer:
    """A whole verified answer, with the warnings that must go with it."""
    draft = Draft()
    publisher = Publisher(draft.ledger)
    with nullcontext() if trace_active() else trace_open(actor="system"):
        if narrative.bar:
            wording = _("{bar.subject} is listed as {bar} in the register, as of {bar.as_of}.")
            draft.say_apart(Style.WARNING, wording, bar=narrative.bar)
        if narrative.preface:
            narrative.preface(draft)
        is_modelled = narrative_add(narrative, draft)

        def write() -> None:
            if not is_modelled:
                narrative.built_in(draft)
            _cautions_add(narrative, draft)

        # A model's attempt, good or bad, has recorded its own generation.
        task = "" if is_modelled or _a_model_has_failed() else narrative.task
        built_in_publish(task=task, draft=draft, publisher=publisher, write=write)
    return Answer(parts=tuple(publisher.parts), citations=publisher.citations)


def narrative_add(narrative: Narrative, draft: Draft) -> bool:
    """Draft a model's version, whole or not at all. False leaves the draft as it was.

    It is written against a ledger of its own, so that its cached text fits any surface's draft.
    """
    if narrative.is_empty or not tier_is_configured("frontier") or _a_model_has_failed():
        return False
    own = Draft()
    recorder, failures = _Recorder(own.ledger), []
    narrative_write(
        task=narrative.task,
        facts=narrative.facts,
        draft=own,
        publisher=recorder,
        built_in=lambda: failures.append(own.take()),
        is_private=narrative.is_private,
    )
    if not failures:
        _carry_over(recorder.passed, own.ledger, draft)
    return not failures


def _a_model_has_failed() -> bool:
    """A reader who has waited on a failing model once in this request does not wait again."""
    trace = trace_active()
    return bool(trace and Generation.objects.filter(trace_id=trace.id, outcome__in=FAILED).exists())


def _carry_over(items: Sequence[Item], ledger: Ledger, draft: Draft) -> None:
    # All of them, since a sentence may rest on a fact that it does not refer to.
    refs = {ref: draft.ledger.add(each) for ref, each in (ledger.facts | ledger.names).items()}

    def renumbered(text: str) -> str:
        return REFERENCE.sub(lambda ref: ref[0].replace(ref[1], refs[ref[1]], 1), text)

    paragraph = None
    for item in items:
        if isinstance(item, Sentence):
            if item.paragraph != paragraph:
                draft.start(item.style)
            paragraph = item.paragraph
            draft.say("{text}", text=renumbered(item.text))
        elif isinstance(item, Table):
            draft.table(map(renumbered, item.columns), (map(renumbered, row) for row in item.rows))
    draft.start()


def _cautions_add(narrative: Narrative, draft: Draft) -> None:
    note = partial(draft.say_apart, Style.NOTE)
    if narrative.appendix:
        narrative.appendix(draft)
    if narrative.closing:
        note(narrative.closing)
    for fact in narrative.facts:
        if fact.passport.disputed:
            note(_("{f.label} of {f.subject} is disputed: {f.source} gives {f}."), f=fact)
    if old := [fact for fact in narrative.facts if fact.passport.stale]:
        oldest = min(old, key=lambda fact: str(fact.passport.as_of))
        note(_("This data is old: some of it is from {fact.as_of}, {fact.age} ago."), fact=oldest)
    if any(fact.passport.demo for fact in narrative.facts):
        note(_("This uses fictional demo data. It describes no real project or place."))
