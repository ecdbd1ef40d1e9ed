"""A summary as the agent hands it over, and as the API and the command line give it."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any, Literal, Self
from uuid import UUID

from pydantic import Field

from fractional.analysis.scores import AssetScore
from proppie.answers import Answer
from proppie.api.shapes import Prose

SummaryType = Literal["alpha", "risk", "portfolio_fit"]


@dataclass(frozen=True)
class Told:
    asset_id: str
    type: str
    answer: Answer
    scores: dict[str, AssetScore]
    made_at: datetime
    trace_id: UUID
    is_out_of_date: bool = False

    @property
    def score(self) -> AssetScore:
        return self.scores[self.type]


class AssetSummary(Prose):
    asset_id: str
    summary_type: SummaryType
    scores: dict[str, AssetScore] = Field(description="By name. One is named as the summary is.")
    demo: bool = Field(description="It rests on fictional demo data.")
    made_at: datetime
    out_of_date: bool = Field(description="Its data has changed, and a newer one is on its way.")
    made_in_trace: UUID = Field(description="The audit trace of the run that wrote it.")

    @classmethod
    def of_told(cls, told: Told, **more: Any) -> Self:
        return cls.of(
            told.answer,
            asset_id=told.asset_id,
            summary_type=told.type,
            scores=told.scores,
            demo=any(each.fact.passport.demo for each in told.answer.citations.values()),
            made_at=told.made_at,
            out_of_date=told.is_out_of_date,
            made_in_trace=told.trace_id,
            **more,
        )
