"""One structured question. Every widget takes the same one."""

from datetime import date
from enum import StrEnum
from typing import Annotated, Any, Literal, Self

from pydantic import Field, model_validator

from audit.toolbox import ToolInput

MOST_DAYS = 36_500
MOST_ROWS = 500


class WidgetType(StrEnum):
    VELOCITY_HEATMAP = "velocity_heatmap"
    PRICE_TREND = "price_trend"
    PRICE_DISTRIBUTION = "price_distribution"
    SUPPLY_ABSORPTION = "supply_absorption"
    COMPLETION_PIPELINE = "completion_pipeline"
    RECKONER_GAP = "reckoner_gap"
    RENTAL_YIELD = "rental_yield"
    DEVELOPER_LEAGUE = "developer_league"
    COMPARABLES = "comparables"
    POLICY_FEED = "policy_feed"
    SENTIMENT = "sentiment"


Segment = Literal["residential", "commercial", "industrial", "plots", "mixed"]
Period = Literal["month", "quarter", "year", "all"]
Grouping = Literal["district", "pincode", "developer", "project"]
PriceBasis = Literal["registered", "asking", "city_series"]

Name = Annotated[str, Field(max_length=255)]
Day = Annotated[date, Field(ge=date(1960, 5, 1), le=date(2099, 12, 31))]

_CHOICES = ("widget_type", "segment", "anchor", "period", "group_by", "basis")


class WidgetQuery(ToolInput):
    widget_type: WidgetType
    micromarket: Name = Field(
        default="", description="A locality, in either script; its key; or a pincode."
    )
    city: Name = Field(default="", description="Pune takes in its whole district.")
    district: Name = Field(default="", description="With no place, the scope is the state.")
    developer: Name = Field(
        default="", description="A company's key or name. A brand covers all its companies."
    )
    project: Name = Field(default="", description="A RERA number, or a name that only one has.")
    segment: Segment | None = Field(
        default=None, description="Without one, deeds and listings are those of homes."
    )
    days: int | None = Field(
        default=None,
        ge=1,
        le=MOST_DAYS,
        description="The window's length. It ends on `end`, else `known_on`, else today.",
    )
    anchor: Literal["today", "latest"] = Field(
        default="today", description="With `latest`, `days` counts back from the newest row held."
    )
    start: Day | None = Field(default=None, description="The window's first day.")
    end: Day | None = Field(default=None, description="The window's last day.")
    known_on: Day | None = Field(
        default=None, description="Leave out every file, GR and mention dated after this day."
    )
    period: Period | None = Field(
        default=None, description="The step of a series. By default it suits the window."
    )
    group_by: Grouping | None = Field(
        default=None, description="The rows of supply. By default, the next level down."
    )
    basis: PriceBasis | None = Field(
        default=None, description="By default, the first of these that has enough rows."
    )
    bedrooms: int | None = Field(
        default=None, ge=1, le=10, description="Only listings say how many a flat has."
    )
    limit: int | None = Field(
        default=None, ge=1, le=MOST_ROWS, description="The most places, developers or items."
    )
    offset: int = Field(default=0, ge=0, le=1_000_000, description="How many of them to skip.")
    demo: bool = Field(
        default=False, description="Read the fictional data where no name says which is meant."
    )

    @model_validator(mode="before")
    @classmethod
    def _read_as_a_form_sends_it(cls, given: Any) -> Any:
        """A blank is no filter, and neither is the segment "all"."""
        if not isinstance(given, dict):
            return given
        if any(isinstance(value, str) and "\0" in value for value in given.values()):
            raise ValueError("the query holds a NUL character")
        tidy = {
            key: value.strip().lower() if key in _CHOICES and isinstance(value, str) else value
            for key, value in given.items()
            if value not in ("", None)
        }
        if tidy.get("segment") == "all":
            del tidy["segment"]
        return tidy

    @model_validator(mode="after")
    def _is_one_window(self) -> Self:
        if self.days and self.start and self.end:
            raise ValueError("give at most two of days, start and end")
        if self.start and self.end and self.start > self.end:
            raise ValueError("start is after end")
        return self
