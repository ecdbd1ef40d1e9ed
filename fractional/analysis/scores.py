"""Three scores out of 100. Each is a weighted mean of the parts that could be measured."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
from pydantic import BaseModel, Field

from canonical.scoring.parts import evidence, mean, measured, parts_of
from canonical.scoring.shapes import PartShown
from fractional.provenance import fact_worked
from proppie import catalogue
from proppie.facts import Fact, Pointer, Subject

VERSION = "1"


class AssetScore(BaseModel):
    value: int | None = Field(description="Out of 100. Null when there is not enough data.")
    status: Literal["scored", "not enough data"]
    meaning: str
    version: str
    confidence: float = Field(description="The share of the weight that was measured.")
    parts: list[PartShown]
    missing: list[str]


@dataclass(frozen=True)
class Formula:
    attribute: str
    meaning: str
    # By key: the weight, the name, and what measuring it takes.
    parts: Mapping[str, tuple[int, str, str]]
    least_weight: int
    # A part without which the others would mislead.
    needs: str = ""

    def apply(
        self, subject: Subject, points: Mapping[str, float | None], inputs: Sequence[Fact]
    ) -> tuple[AssetScore, Fact]:
        parts = parts_of({key: part[0] for key, part in self.parts.items()}, points)
        is_enough = sum(weight for _points, weight in measured(parts)) >= self.least_weight
        is_enough &= not self.needs or points.get(self.needs) is not None
        score = AssetScore(
            value=mean(parts) if is_enough else None,
            status="scored" if is_enough else "not enough data",
            meaning=self.meaning,
            version=VERSION,
            confidence=round(evidence(parts), 2) if is_enough else 0,
            parts=[
                PartShown(
                    key=key,
                    name=self.parts[key][1],
                    weight=weight,
                    points=None if earned is None else round(earned),
                )
                for key, weight, earned, _certainty in parts
            ],
            missing=[self.parts[part.key][2] for part in parts if part.points is None],
        )
        label = catalogue.label(self.attribute)
        lacking = f"not enough data; it lacks {'; '.join(score.missing)}"
        working: dict[str, Any] = {"parts": [part.model_dump() for part in score.parts]}
        fact = fact_worked(
            subject,
            self.attribute if is_enough else "score_withheld",
            score.value if is_enough else lacking,
            "the weighted mean of the parts that could be measured",
            inputs,
            qualifier="" if is_enough else label,
            locator=f"{label} version {VERSION}, {subject.name}",
            pointer=Pointer(kind="asset_score", args=working),
            assumptions=(self.meaning, "The weights are judgements, untested against outcomes."),
        )
        return score, fact


def scaled(value: float | None, *, none_at: float, full_at: float) -> float | None:
    """Points in a straight line between two values, and level beyond them."""
    if value is None:
        return None
    return 100 * float(np.clip((value - none_at) / (full_at - none_at), 0, 1))


ALPHA = Formula(
    "asset_alpha",
    "50 is level with its comparables. Higher means more rent, a lower price or lower fees.",
    {
        "yield": (40, "Yield against comparables", "comparable yields"),
        "price": (35, "Price against comparables", "comparable prices"),
        "fees": (25, "Return left by fees", "stated fees and a rent roll"),
    },
    least_weight=60,
)
RISK = Formula(
    "asset_risk",
    "Higher means more risk.",
    {
        "tenants": (25, "Tenant concentration", "a whole rent roll"),
        "expiry": (25, "Lease expiry", "expiry dates"),
        "vacancy": (10, "Vacancy", "leased and leasable areas"),
        "title": (15, "Title", "a title report"),
        "zone": (10, "Zone", "a score for its area"),
        "exit": (15, "Exit", "its structure"),
    },
    least_weight=60,
)
FIT = Formula(
    "asset_fit",
    "Higher means that it sits closer to what you told us. It is not a recommendation.",
    {
        "size": (25, "Share in this one asset", "your holdings"),
        "overlap": (20, "Overlap in use and city", "the uses and cities of your holdings"),
        "horizon": (20, "Horizon", "your horizon, or its holding period"),
        "risk": (25, "Comfort with risk", "your comfort with risk, or its risk score"),
        "budget": (10, "Budget", "your budget"),
    },
    least_weight=45,
    needs="risk",
)
