"""A fact is one typed value about one subject, with its passport.

Tools return facts, writers refer to them, and only the renderer turns them into text.
"""

from datetime import date
from decimal import Decimal
from enum import StrEnum
from typing import Any, Self

from pydantic import BaseModel, ConfigDict, Field, JsonValue, model_validator

Number = int | float

# Below this many rows an aggregate is shown with a warning.
THIN_SAMPLE = 10


class Unit(StrEnum):
    INR = "INR"
    INR_PER_SQFT = "INR/sqft"
    INR_PER_SQM = "INR/sqm"
    INR_PER_MONTH = "INR/month"
    PERCENT = "%"
    COUNT = "count"
    NUMBER = "number"
    SQM = "sqm"
    SQFT = "sqft"
    KM = "km"
    DAYS = "days"
    MONTHS = "months"
    YEARS = "years"
    SCORE = "score"
    PERCENTILE = "percentile"
    DATE = "date"
    TEXT = "text"
    YES_NO = "yes/no"
    PASSAGE = "passage"


class Frozen(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)


class Subject(Frozen):
    """What a fact is about: a project, developer, place, document, rule or purchase."""

    name: str
    kind: str = ""
    key: str = ""
    aliases: tuple[str, ...] = ()


class Band(Frozen):
    """A forecast: three outcomes in five are expected between p20 and p80."""

    p20: Number
    p50: Number
    p80: Number

    @model_validator(mode="after")
    def _is_ordered(self) -> Self:
        if not self.p20 <= self.p50 <= self.p80:
            raise ValueError("a band needs p20 <= p50 <= p80")
        return self


class Span(Frozen):
    """A value known only to lie between two ends, such as a fee that varies."""

    low: Number
    high: Number

    @model_validator(mode="after")
    def _is_ordered(self) -> Self:
        if self.low > self.high:
            raise ValueError("a span needs low <= high")
        return self


Value = bool | int | float | str | date | Band | Span


class Pointer(Frozen):
    """How to fetch what lies behind a fact. `kind` names an opener in `proppie.exhibits`."""

    kind: str
    args: dict[str, JsonValue] = Field(default_factory=dict)


class Passport(Frozen):
    source: str
    locator: str = ""
    url: str = ""
    as_of: date | None = None
    confidence: float = Field(default=1.0, ge=0, le=1)
    stale: bool = False
    disputed: bool = False
    demo: bool = False
    notes: tuple[str, ...] = ()
    pointer: Pointer | None = None


class Sample(Frozen):
    """The rows behind an aggregate: how many, from when, how spread, and which were left out."""

    n: int
    start: date | None = None
    end: date | None = None
    range: Span | None = None
    left_out: dict[str, int] = Field(default_factory=dict)

    @property
    def is_thin(self) -> bool:
        return self.n < THIN_SAMPLE


class Derivation(Frozen):
    formula: str
    version: str = "1"
    inputs: tuple["Fact", ...] = ()
    assumptions: tuple[str, ...] = ()


class Fact(Frozen):
    subject: Subject
    attribute: str
    value: Value
    # Usually a `Unit`; facts handed to the verifier from outside may name any other.
    unit: str
    passport: Passport
    # Narrows the attribute where one subject has several values: "2 BHK", "year 5", "Wing D".
    qualifier: str = ""
    sample: Sample | None = None
    derivation: Derivation | None = None

    @model_validator(mode="before")
    @classmethod
    def _restore_value_type(cls, data: Any) -> Any:
        if not isinstance(data, dict):
            return data
        value = data.get("value")
        if isinstance(value, Decimal):
            return {**data, "value": plain_number(value)}
        if isinstance(value, str) and data.get("unit") == Unit.DATE:
            return {**data, "value": date.fromisoformat(value)}
        return data

    @property
    def figure(self) -> Number:
        """The value, where the attribute is known to be a number."""
        assert isinstance(self.value, int | float), self.attribute
        return self.value


def plain_number(value: Decimal | Number) -> Number:
    return int(value) if value == int(value) else float(value)
