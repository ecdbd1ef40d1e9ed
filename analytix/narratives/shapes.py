"""What a narrative is asked, and what it gives back."""

from datetime import date, datetime
from typing import Any, Generic, Literal, Self, TypeVar
from uuid import UUID

from django.utils import timezone
from pydantic import BaseModel, ConfigDict, Field, JsonValue, field_validator, model_validator

from audit.toolbox import ToolInput
from proppie.answers import Answer
from proppie.facts import Band, Sample, Value

Kind = Literal["delay", "counterfactual"]


class Query(ToolInput):
    project: str | None = Field(None, max_length=200, description="A RERA number or a name.")
    known_on: date | None = Field(
        None, ge=date(2000, 1, 1), description="Use only records dated on or before this day."
    )

    @model_validator(mode="before")
    @classmethod
    def _without_blanks(cls, given: Any) -> Any:
        """A form sends the fields that were left empty."""
        if not isinstance(given, dict):
            return given
        return {k: v for k, v in given.items() if v is not None and str(v).strip()}

    @field_validator("known_on")
    @classmethod
    def _is_not_ahead(cls, day: date | None) -> date | None:
        if day and day > timezone.localdate():
            raise ValueError("it cannot be in the future")
        return day


class DelayQuery(Query):
    developer: str | None = Field(
        None, max_length=200, description="A company's name or key, or a brand that several share."
    )

    @model_validator(mode="after")
    def _has_one_subject(self) -> Self:
        if bool(self.project) == bool(self.developer):
            raise ValueError("give a project or a developer, and not both")
        return self


class CounterfactualQuery(Query):
    micromarket: str | None = Field(None, max_length=200, description="A locality or a city.")
    price_change_percent: float = Field(0, ge=-50, le=100, description="-5 is 5% cheaper.")
    launch_shift_months: int = Field(0, ge=-60, le=60, description="Negative is earlier.")
    interest_rate: float | None = Field(
        None, ge=0, le=30, description="Buyers' home loan rate in the scenario, % a year."
    )
    base_interest_rate: float | None = Field(
        None, ge=0, le=30, description="The baseline's loan rate. Default: PropPie's assumption."
    )
    base_price_per_sqft: float | None = Field(
        None, ge=100, le=500_000, description="On carpet area. Default: the median on record."
    )
    carpet_sqft: float | None = Field(
        None, ge=100, le=20_000, description="Of one home. Default: the median on record."
    )
    units: int | None = Field(
        None, ge=1, le=100_000, description="Homes to sell. Default: the project's, as filed."
    )
    base_monthly_bookings: float | None = Field(
        None, ge=0.01, le=10_000, description="Default: the pace that the filings show."
    )
    elasticity_low: float | None = Field(
        None, ge=0, le=5, description="Bookings fall by at least this % when the EMI rises 1%."
    )
    elasticity_high: float | None = Field(
        None, ge=0, le=5, description="And by at most this. Default: a wide assumed range."
    )
    seed: int = Field(0, ge=0, lt=2**32, description="The same seed gives the same ranges.")

    @model_validator(mode="after")
    def _is_whole(self) -> Self:
        if bool(self.project) == bool(self.micromarket):
            raise ValueError("give a project or a micromarket, and not both")
        low, high = self.elasticity_low, self.elasticity_high
        if (low is None) != (high is None) or (low or 0) > (high or 0):
            raise ValueError("give both elasticity_low and elasticity_high, the lower first")
        return self


class FiledDate(BaseModel):
    attribute: str
    as_of: date
    date: date
    source: str
    locator: str


class Slippage(BaseModel):
    """Months from the date promised at registration to the last one filed."""

    months: float = Field(description="For a developer, the mean over its measured projects.")
    blanket_months: float = Field(description="The part that blanket extensions cover.")
    net_months: float
    projects: int


class PeerStanding(BaseModel):
    percentile: int = Field(description="Higher means more slippage. Ties count half.")
    peers: str
    n: int
    median_months: float
    unslipped_percent: int = Field(description="The share of the peers with no net slippage.")


class DelayFigures(BaseModel):
    """None is unknown, and never zero."""

    subject: str
    key: str
    status: str | None = None
    statuses: dict[str, int] = Field(default_factory=dict, description="A developer's projects.")
    companies: list[str] = Field(default_factory=list)
    projects: int = 1
    timeline: list[FiledDate] = Field(default_factory=list)
    slippage: Slippage | None = None
    standing: PeerStanding | None = None
    booked_percent: float | None = None
    progress_percent: float | None = None
    elapsed_percent: float | None = Field(None, description="When the bookings were reported.")
    complaints: int | None = None
    unknown: list[str] = Field(default_factory=list)


class Assumption(BaseModel):
    name: str
    label: str
    value: Value
    unit: str
    origin: Literal["caller", "data", "assumed"]
    source: str
    n: int | None = None


class Outcome(BaseModel):
    name: str
    label: str
    unit: str
    baseline: Band
    scenario: Band
    difference: Band = Field(description="Taken draw by draw, so not the two bands subtracted.")


class CounterfactualFigures(BaseModel):
    subject: str
    key: str
    outcomes: list[Outcome]
    assumptions: list[Assumption]
    declined: list[str] = Field(description="What could not be estimated, and what it needs.")
    seed: int
    draws: int


class Cited(BaseModel):
    ref: str = Field(description="The path at which its source opens.")
    mark: int = Field(description="The number that the text gives its source.")
    subject: str
    entity_id: str
    label: str
    attribute: str
    qualifier: str
    value: Value
    unit: str
    sample: Sample | None
    source: str
    locator: str
    url: str
    as_of: date | None
    confidence: float
    stale: bool
    disputed: bool
    demo: bool
    notes: list[str]


Figures = TypeVar("Figures", DelayFigures, CounterfactualFigures)


class Narration(BaseModel, Generic[Figures]):
    # Sent under the names that an asset's summary has.
    model_config = ConfigDict(serialize_by_alias=True)

    id: UUID
    kind: Kind
    title: str
    query: dict[str, JsonValue]
    text: str = Field(
        serialization_alias="narrative",
        description="Markdown, with each source's number in square brackets.",
    )
    citations: list[Cited]
    figures: Figures
    is_demo: bool = Field(serialization_alias="demo")
    trace_id: UUID
    made_at: datetime
    answer: Answer = Field(exclude=True)
