"""The draft of one turn's answer, with the tools called for it and the offers that end it."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from string import ascii_lowercase
from typing import Any, TypeVar

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from audit.toolbox import Tool, ToolResult
from broker.events import Listener, Progress, ignore
from broker.memory import Memory
from broker.models import Turn
from broker.planning.plan import Ask
from canonical.identity import UNNUMBERED
from proppie.answers import Offer
from proppie.drafts import Draft, Style, Wording
from proppie.facts import Fact, Subject
from proppie.jsonlines import BadInputError
from proppie.text import name_key

MOST_OFFERS = 3
PROGRESS_LABELS = {
    "search": gettext_lazy("Searching the records"),
    "costs": gettext_lazy("Working out the costs"),
    "rag": gettext_lazy("Reading the documents"),
    "gr": gettext_lazy("Checking Government Resolutions"),
    "sentiment": gettext_lazy("Gathering what people have said"),
    "score": gettext_lazy("Looking up the scores"),
    "compare": gettext_lazy("Finding comparables"),
    "emi": gettext_lazy("Working out the loan"),
    "rent_or_buy": gettext_lazy("Comparing owning with renting"),
    "late_interest": gettext_lazy("Working out the interest"),
    "cancellation": gettext_lazy("Working out the deduction"),
    "papers": gettext_lazy("Reading your paper"),
    "carpet": gettext_lazy("Working out the areas"),
    "simulate": gettext_lazy("Running the scenarios"),
}

Result = TypeVar("Result", bound=ToolResult)


@dataclass
class Reply(Draft):
    memory: Memory = field(default_factory=Memory)
    listen: Listener = ignore
    tools: list[str] = field(default_factory=list)
    # Every fact that a tool returned, whether or not the draft uses it.
    seen: list[Fact] = field(default_factory=list)
    # The question, as a key, so that it is not offered back.
    asked: str = ""
    history: Sequence[Turn] = ()
    # Projects whose status has already led this answer.
    warned_of: list[Subject] = field(default_factory=list)
    has_warned_of_thin: bool = False
    # Follow-ups, which the closing sentence lists.
    offers: list[Offer] = field(default_factory=list)
    # Answers to a question of ours, which replace the follow-ups.
    choices: list[Offer] = field(default_factory=list)

    def call(self, tool: Tool[Any, Result], /, **inputs: Any) -> Result:
        self.listen(Progress(tool.name, str(PROGRESS_LABELS.get(tool.name, _("Working")))))
        if tool.name not in self.tools:
            self.tools.append(tool.name)
        result = tool(_without_blanks(inputs))
        self.seen += result.facts
        return result

    def bullet(self, template: str, /, **parts: Wording) -> None:
        self.say_apart(Style.BULLET, template, **parts)

    def note(self, template: str, /, **parts: Wording) -> None:
        self.say_apart(Style.NOTE, template, **parts)

    def say_failure(self, error: BadInputError) -> None:
        self.say(_("I could not work that out: {cause}"), cause=cause_of(error))

    def offer(self, label: str, message: str, about: Subject | None = None) -> None:
        """`message` names its subject in full, so it means the same when tapped much later."""
        offer = Offer(label=label, message=message % handle(about) if about else message)
        is_new = all(each.label != label for each in self.offers)
        if len(self.offers) < MOST_OFFERS and is_new and name_key(offer.message) != self.asked:
            self.offers.append(offer)

    def wait_for(self, ask: Ask) -> None:
        self.memory.waiting = ask

    def close(self) -> list[Offer]:
        if self.choices or not self.offers:
            return self.choices
        lettered = [f"({ascii_lowercase[n]}) {offer.label}" for n, offer in enumerate(self.offers)]
        options = self.listing(lettered, either=True) if lettered[1:] else self.offers[0].label
        self.say_apart(Style.OFFER, _("Want me to {options}?"), options=options)
        return [
            Offer(label=offer.label[0].upper() + offer.label[1:], message=offer.message)
            for offer in self.offers
        ]


def handle(subject: Subject) -> str:
    """How to name a subject in a question so that it is found again."""
    is_numbered = subject.kind == "project" and not subject.key.startswith(UNNUMBERED)
    return f"{subject.name} ({subject.key})" if is_numbered else subject.name


def quoted(text: str) -> Subject:
    """The buyer's own words, to be shown as a name and never read as our claim."""
    return Subject(name=f"“{text}”", kind="quoted")


def cause_of(error: BadInputError) -> Subject:
    """A tool names its fields as a programmer would."""
    return quoted(str(error).replace("_", " "))


def _without_blanks(inputs: dict[str, Any]) -> dict[str, Any]:
    return {
        key: _without_blanks(value) if isinstance(value, dict) else value
        for key, value in inputs.items()
        if value is not None
    }
