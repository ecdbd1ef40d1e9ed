from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, model_validator

from audit.toolbox import ToolResult, tool
from fractional.agent import fit_tell
from fractional.holdings import Investor
from fractional.selectors.assets import asset_find
from fractional.services.summaries import summary_get
from fractional.shapes import AssetSummary
from fractional.tools.assets import AssetInput


def _spelt(value: Any) -> Any:
    return "_".join(value.lower().replace("-", " ").split()) if isinstance(value, str) else value


class SummaryInput(AssetInput, Investor):
    summary_type: Annotated[Literal["alpha", "risk", "portfolio_fit"], BeforeValidator(_spelt)]

    @model_validator(mode="after")
    def _is_personal_only_for_fit(self) -> Self:
        if self.summary_type != "portfolio_fit" and (self.holdings or self.persona or self.amount):
            raise ValueError("holdings, persona and amount are only for portfolio_fit")
        return self


class SummaryResult(AssetSummary, ToolResult):
    pass


@tool
def asset_summary(request: SummaryInput) -> SummaryResult:
    """A cited summary of a fractional asset: its `alpha`, its `risk` or its `portfolio_fit`.

    Portfolio fit reads only the holdings and persona given here, and keeps neither.
    """
    found = asset_find(request.asset_id)
    if request.summary_type == "portfolio_fit":
        told = fit_tell(asset=found, investor=request, may_use_model=True)
    else:
        told = summary_get(asset=found, type=request.summary_type, is_fresh_wanted=True)
    facts = [citation.fact for citation in told.answer.citations.values()]
    return SummaryResult.of_told(told, facts=facts)
