"""A turn's trace, told so that a buyer can follow it."""

import json
import re
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from django.utils.translation import gettext_lazy as _

from audit.models import Entry
from proppie import formats
from proppie.facts import Fact, Unit

MOST_FACTS = 12
LONGEST_RECORD = 20_000

TITLES = {
    "broker.asked": _("Received your question"),
    "broker.planned": _("Worked out what you asked"),
    "compliance.drafted": _("Drafted the answer"),
    "model.called": _("Asked a language model"),
    "compliance.verified": _("Checked the wording"),
    "broker.answered": _("Gave the answer"),
}
# Any other step can hold words that were never verified, so its payload is not shown.
OPEN_ACTIONS = {"broker.asked", "broker.planned", "tool.called", "broker.answered"}
TOOL_TITLES = {
    "search": _("Searched the records"),
    "costs": _("Worked out the costs"),
    "score": _("Looked up a score"),
    "compare": _("Compared like with like"),
    "emi": _("Worked out the loan"),
    "rent_or_buy": _("Compared owning with renting"),
    "late_interest": _("Worked out the interest for delay"),
    "cancellation": _("Worked out the deduction"),
    "papers": _("Read your paper"),
    "carpet": _("Worked out the areas"),
    "simulate": _("Simulated possible outcomes"),
    "rag": _("Read the documents"),
    "gr": _("Searched government resolutions"),
    "sentiment": _("Read what people say"),
}


@dataclass
class StepView:
    entry: Entry

    @property
    def tool(self) -> str:
        return self.entry.details.get("tool", "") if self.entry.action == "tool.called" else ""

    @property
    def title(self) -> str:
        if self.tool:
            return str(TOOL_TITLES.get(self.tool, self.tool))
        return str(TITLES.get(self.entry.action, self.entry.action))

    @property
    def is_check(self) -> bool:
        return self.entry.action == "compliance.verified"

    @property
    def is_erased(self) -> bool:
        return not hasattr(self.entry, "payload")

    @cached_property
    def payload(self) -> dict[str, Any]:
        is_open = self.entry.ok and self.entry.action in OPEN_ACTIONS and not self.is_erased
        return self.entry.payload.content if is_open else {}

    @property
    def given(self) -> list[tuple[str, str]]:
        if self.entry.action == "broker.planned":
            return _fields(self.entry.details.get("intents"), str(_("Topics")))
        shown = self.tool or self.entry.action == "broker.asked"
        return _fields(self.payload.get("inputs")) if shown else []

    @cached_property
    def facts(self) -> list[Fact]:
        return [Fact.model_validate(fact) for fact in self._raw_facts[:MOST_FACTS]]

    @property
    def fact_count(self) -> int:
        return len(self._raw_facts)

    @property
    def record(self) -> dict[str, Any]:
        fields = ("action", "ok", "latency_ms", "details", "digest")
        entry = {name: getattr(self.entry, name) for name in fields}
        return {"at": self.entry.at.isoformat(), **entry, **self.payload}

    @property
    def record_text(self) -> str:
        text = json.dumps(self.record, indent=1, ensure_ascii=False)
        return text if len(text) <= LONGEST_RECORD else f"{text[:LONGEST_RECORD]}\n…"

    @property
    def _raw_facts(self) -> list[dict[str, Any]]:
        return (self.payload.get("outputs") or {}).get("facts", []) if self.tool else []


def _fields(value: Any, name: str = "") -> list[tuple[str, str]]:
    """Nested inputs as labelled values, without the empty ones."""
    if isinstance(value, dict):
        return [field for key, item in value.items() for field in _fields(item, key)]
    if isinstance(value, list):
        value = ", ".join(text for item in value for _name, text in _fields(item))
    if value is None or value == "":
        return []
    if isinstance(value, str) and re.fullmatch(r"\d{1,15}\.\d+", value):
        value = float(value)  # How a Decimal is logged.
    # A small number may be a year, which takes no comma.
    is_year_like = isinstance(value, int) and not isinstance(value, bool) and value < 10_000
    text = str(value) if is_year_like else formats.value_text(value, Unit.NUMBER)
    return [(name.replace("_", " ").capitalize(), text)]
