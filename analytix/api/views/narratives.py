from uuid import UUID

from django.http import Http404
from pydantic import RootModel
from rest_framework.request import Request

from analytix.api.access import key_of
from analytix.narratives.selectors import narration_get
from analytix.narratives.services import counterfactual_narrate, delay_narrate
from analytix.narratives.shapes import (
    CounterfactualFigures,
    CounterfactualQuery,
    DelayFigures,
    DelayQuery,
    Narration,
)
from proppie.api.scopes import Scope
from proppie.api.views import ApiView, operation


class DelayNarrative(Narration[DelayFigures]):
    pass


class CounterfactualNarrative(Narration[CounterfactualFigures]):
    pass


class Narrative(RootModel[DelayNarrative | CounterfactualNarrative]):
    pass


class DelayView(ApiView):
    """How a project's or a developer's dates have moved, as a percentile among its peers."""

    scope = Scope.NARRATIVES

    @operation(
        "Tell delay forensics",
        returns=DelayNarrative,
        body=DelayQuery,
        example={"project": "P00000000001"},
    )
    def post(self, request: Request, body: DelayQuery) -> Narration[DelayFigures]:
        return delay_narrate(query=body, actor=key_of(request).actor, audience=_audience(request))


class CounterfactualView(ApiView):
    """What another price, launch date or loan rate might do, as ranges with their assumptions."""

    scope = Scope.NARRATIVES

    @operation(
        "Tell a counterfactual",
        returns=CounterfactualNarrative,
        body=CounterfactualQuery,
        example={"project": "P00000000001", "price_change_percent": -5},
    )
    def post(self, request: Request, body: CounterfactualQuery) -> Narration[CounterfactualFigures]:
        actor = key_of(request).actor
        return counterfactual_narrate(query=body, actor=actor, audience=_audience(request))


class NarrativeView(ApiView):
    """One of your organisation's narratives, as it was told. Each is kept for 90 days."""

    scope = Scope.NARRATIVES

    @operation("Get a narrative", returns=Narrative)
    def get(self, request: Request, narrative_id: UUID) -> object:
        if not (told := narration_get(id=narrative_id, audience=_audience(request))):
            raise Http404("Your organisation has no such narrative.")
        return told


def _audience(request: Request) -> str:
    return f"organisation:{key_of(request).organisation_id}"
