"""All that is known of one project, developer, place or GR."""

from collections.abc import Iterable
from datetime import date
from typing import Any, Self

from django.http import Http404
from pydantic import Field

from canonical.models import Entity
from canonical.selectors.names import entity_get
from canonical.tools.search import search
from proppie.api.shapes import Figure, Parameters, Shape
from proppie.facts import Fact, Subject


class AsKnown(Parameters):
    known_on: date | None = Field(None, description="Use only records dated by this day.")


class Profile(Shape):
    id: str
    name: str
    demo: bool = Field(description="Fictional demo data.")
    facts: list[Figure] = Field(description="An attribute that is absent is unknown.")
    notes: list[str]

    @classmethod
    def of(cls, subject: Subject, facts: Iterable[Fact], *, demo: bool, notes: list[str]) -> Self:
        figures = Figure.all_of(facts)
        is_demo = demo or any(each.demo for each in figures)
        return cls(id=subject.key, name=subject.name, demo=is_demo, facts=figures, notes=notes)

    @classmethod
    def searched(cls, kind: str, subject: Subject, *, demo: bool, **filters: Any) -> Self:
        """By the tool that the Broker uses, so that the figures are the same."""
        result = search({"entity_type": kind, "entity_id": [subject.key], "filters": filters})
        return cls.of(subject, result.facts, demo=demo, notes=result.notes)


def entity_or_404(key: str, *, kind: str) -> Entity:
    if entity := entity_get(key=key, kind=kind):
        return entity
    raise Http404(f"No {kind} has the id {key!r}. /api/v1/{kind}s/?name= finds one by name.")
