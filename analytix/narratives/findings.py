"""What the narratives' tools return, and how they make a fact of what they work out."""

from collections.abc import Sequence
from datetime import date

from django.utils import timezone
from pydantic import Field

from analytix.narratives.shapes import CounterfactualFigures, DelayFigures
from audit.toolbox import ToolResult
from proppie import catalogue
from proppie.facts import Derivation, Fact, Passport, Sample, Subject, Value

CALLER = Passport(source="Your query")


class Findings(ToolResult):
    subject: Subject
    # Sentences on how far the figures can be trusted. Like any others, they are verified.
    notes: list[str] = Field(default_factory=list)

    def own(self, attribute: str) -> Fact | None:
        return next((fact for fact in self.every(attribute) if fact.subject == self.subject), None)


class DelayFindings(Findings):
    figures: DelayFigures


class CounterfactualFindings(Findings):
    figures: CounterfactualFigures


def fact_make(
    subject: Subject,
    attribute: str,
    value: Value,
    passport: Passport,
    *,
    formula: str = "",
    inputs: Sequence[Fact] = (),
    qualifier: str = "",
    sample: Sample | None = None,
) -> Fact:
    declared = catalogue.get(attribute)
    if passport.as_of and declared.is_stale(passport.as_of, timezone.localdate()):
        passport = passport.model_copy(update={"stale": True})
    return Fact(
        subject=subject,
        attribute=attribute,
        value=value,
        unit=declared.unit,
        qualifier=qualifier,
        passport=passport,
        sample=sample,
        derivation=Derivation(formula=formula, inputs=tuple(inputs)) if formula else None,
    )


def cutoff_facts(subject: Subject, known_on: date | None) -> list[Fact]:
    return [fact_make(subject, "records_cutoff", known_on, CALLER)] if known_on else []


def day_of(fact: Fact) -> date:
    assert isinstance(fact.value, date)
    return fact.value
