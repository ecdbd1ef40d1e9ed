"""Scores and costs. Each answers as its tool does, with the facts restated as figures."""

from typing import Literal, Self

from django.http import Http404
from pydantic import Field
from rest_framework.request import Request

from analytix.api.views.profiles import AsKnown
from analytix.services.past_scores import scores_known
from canonical.scoring.shapes import Scored, ScoreInput, ScoreResult
from canonical.selectors.targets import target_find
from canonical.tools.costs import CostsInput, CostsResult, costs
from canonical.tools.score import score
from proppie.api.scopes import Scope
from proppie.api.shapes import Figure, Shape
from proppie.api.views import ApiView, operation
from proppie.jsonlines import BadInputError


class ScoreDetail(Shape, Scored):
    inputs: list[Figure]  # type: ignore[assignment]


class ScoreSheet(Shape):
    scores: dict[str, ScoreDetail]
    notes: list[str]
    facts: list[Figure]

    @classmethod
    def of(cls, result: ScoreResult) -> Self:
        scores = {
            str(name): ScoreDetail(**dict(each) | {"inputs": Figure.all_of(each.inputs)})
            for name, each in result.scores.items()
        }
        return cls(scores=scores, notes=result.notes, facts=Figure.all_of(result.facts))


class ScoreChoice(AsKnown):
    score_ids: list[Literal["developer_trust", "title_clarity", "zone_risk"]] = Field(
        [], max_length=20, description="By default, all that apply."
    )


class ScoresView(ApiView):
    """Scores out of 100 for a project, developer or place, with inputs and percentiles.

    A null value means not enough data, which is neither good nor bad news. With `known_on`,
    it gives one company's Developer Trust and a project's Title Clarity, and no Zone Risk.
    """

    scope = Scope.SCORES

    @operation("Get scores", returns=ScoreSheet, query=ScoreChoice, example={"id": "P00000000001"})
    def get(self, request: Request, id: str, query: ScoreChoice) -> ScoreSheet:
        try:
            if query.known_on is None:
                return ScoreSheet.of(score({"entity_id": id, "score_ids": query.score_ids}))
            target = target_find(id, developers_first=query.score_ids == ["developer_trust"])
        except BadInputError as error:
            raise Http404(str(error)) from None
        result = scores_known(target=target, known_on=query.known_on)
        if wanted := query.score_ids:
            result.scores = {name: each for name, each in result.scores.items() if name in wanted}
        return ScoreSheet.of(result)


class PersonaScoresView(ApiView):
    """The same scores, and `persona_fit` for a buyer whom you describe."""

    scope = Scope.SCORES

    @operation(
        "Score for a persona",
        returns=ScoreSheet,
        body=ScoreInput,
        example={"entity_id": "P00000000001", "persona": {"goal": "live", "budget": 9_000_000}},
    )
    def post(self, request: Request, body: ScoreInput) -> ScoreSheet:
        return ScoreSheet.of(score(body))


class CostSheet(Shape, CostsResult):
    facts: list[Figure]  # type: ignore[assignment]


class CostsView(ApiView):
    """What a purchase costs on top of its price.

    `total` is the sum that the law sets. `all_in` is a range that adds what is customary.
    """

    scope = Scope.COSTS

    @operation(
        "Work out costs",
        returns=CostSheet,
        body=CostsInput,
        example={"property_value": 8_000_000, "city": "Pune", "buyer_type": "female"},
    )
    def post(self, request: Request, body: CostsInput) -> CostSheet:
        result = costs(body)
        return CostSheet(**dict(result) | {"facts": Figure.all_of(result.facts)})
