"""The shapes that responses are built from. Each is also its own OpenAPI schema."""

from collections.abc import Iterable
from datetime import date
from typing import Any, Self

from pydantic import BaseModel, ConfigDict, Field

from proppie import catalogue
from proppie.answers import Answer
from proppie.facts import Fact, Number, Sample, Value


class Shape(BaseModel):
    """Part of a response. Every field is always sent, and null means unknown."""

    model_config = ConfigDict(json_schema_serialization_defaults_required=True)


class Parameters(BaseModel):
    """A query string or a request body."""

    model_config = ConfigDict(
        extra="forbid",
        frozen=True,
        allow_inf_nan=False,
        str_strip_whitespace=True,
        str_max_length=2_000,
    )


class Figure(Shape):
    """One value, with its source."""

    subject: str
    entity_id: str
    attribute: str
    label: str
    qualifier: str = Field(description="Which of several values: a size, a year, a wing.")
    value: Value = Field(description="A forecast is a band; a value known roughly is a span.")
    unit: str
    source: str
    locator: str = Field(description="Where in the source: a file and row, a page, a rule.")
    url: str
    as_of: date | None
    confidence: float
    stale: bool
    disputed: bool = Field(description="Sources disagree, and each side is given.")
    demo: bool = Field(description="Fictional demo data.")
    notes: list[str]
    sample: Sample | None = Field(description="For an aggregate: the rows behind it.")
    formula: str | None = Field(description="For a derived value.")
    assumptions: list[str]

    @classmethod
    def of(cls, fact: Fact, **more: Any) -> Self:
        passport, derivation = fact.passport, fact.derivation
        return cls(
            subject=fact.subject.name,
            entity_id=fact.subject.key,
            attribute=fact.attribute,
            label=catalogue.label(fact.attribute),
            qualifier=fact.qualifier,
            value=fact.value,
            unit=fact.unit,
            **passport.model_dump(exclude={"pointer"}),
            sample=fact.sample,
            formula=derivation.formula if derivation else None,
            assumptions=list(derivation.assumptions) if derivation else [],
            **more,
        )

    @classmethod
    def all_of(cls, facts: Iterable[Fact]) -> list[Self]:
        return [cls.of(fact) for fact in facts]


class Sourced(Shape):
    """One cell of a list, with its source. A subclass gives `value` its type."""

    value: Any
    source: str
    locator: str
    as_of: date | None
    stale: bool
    disputed: bool

    @classmethod
    def of(cls, fact: Fact | None) -> Self | None:
        return cls(value=fact.value, **dict(fact.passport)) if fact else None


class SourcedText(Sourced):
    value: str


class SourcedNumber(Sourced):
    value: Number


class SourcedDate(Sourced):
    value: date


class CitedFigure(Figure):
    """A figure that a narrative uses."""

    mark: int = Field(description="The number in square brackets after the sentence.")


class Prose(Shape):
    narrative: str = Field(description="Verified Markdown. [1] is the `mark` of a citation.")
    citations: list[CitedFigure]

    @classmethod
    def of(cls, answer: Answer, **more: Any) -> Self:
        cited = [CitedFigure.of(each.fact, mark=each.mark) for each in answer.citations.values()]
        return cls(narrative=answer.text, citations=cited, **more)
