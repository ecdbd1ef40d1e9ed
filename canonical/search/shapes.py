from collections.abc import Collection, Iterable
from datetime import date
from typing import Annotated, Any, Literal

from django.db.models import Q
from pydantic import AliasChoices, BaseModel, BeforeValidator, Field, field_validator
from rapidfuzz import process

from audit.toolbox import ToolInput, ToolResult
from canonical.selectors.projects import Order
from proppie import catalogue
from proppie.facts import Fact, Passport, Subject, Value

_SYNONYMS = {"promoter": "developer", "builder": "developer", "place": "micromarket"}
_SYNONYMS |= {"locality": "micromarket", "city": "micromarket", "district": "micromarket"}


def _listed(value: Any) -> Any:
    return [value] if isinstance(value, str) else value or []


def _lower(value: Any) -> Any:
    return value.strip().lower() if isinstance(value, str) else value


def _entity_type(value: Any) -> Any:
    return _SYNONYMS.get(_lower(value), _lower(value)) if isinstance(value, str) else value


Status = Annotated[
    Literal["active", "completed", "lapsed", "abeyance", "deregistered", "revoked"],
    BeforeValidator(_lower),
]


def _either(*names: str, **options: Any) -> Any:
    return Field(validation_alias=AliasChoices(*names), **options)


class Filters(ToolInput):
    name: str = Field("", description="A project's, developer's or place's name; may be misspelt.")
    micromarket: str = _either(
        "micromarket", "micromarket_id", "place", "locality", "city",
        default="", description="A locality, city or district, by name or key.",
    )  # fmt: skip
    district: str = ""
    pincode: str = Field("", pattern=r"^(\d{6})?$", coerce_numbers_to_str=True)
    developer: str = _either("developer", "promoter", default="")
    segment: str = _either(
        "segment", "project_type", default="", description="residential, commercial or plots"
    )
    status: Annotated[list[Status], BeforeValidator(_listed)] = []
    not_status: Annotated[list[Status], BeforeValidator(_listed)] = []
    completion_from: date | None = None
    completion_to: date | None = None
    date_from: date | None = Field(None, description="For deeds and listings.")
    date_to: date | None = None
    with_complaints: bool | None = None
    bedrooms: int | None = Field(None, ge=1, le=20)
    min_price: float | None = Field(None, gt=0, description="Rupees, by linked asking prices.")
    max_price: float | None = Field(None, gt=0)

    def on_deeds(self) -> Q:
        limits = {
            "day__gte": self.date_from,
            "day__lte": self.date_to,
            "consideration__gte": self.min_price,
            "consideration__lte": self.max_price,
        }
        return Q(**{key: limit for key, limit in limits.items() if limit})


class SearchInput(ToolInput):
    entity_type: Annotated[
        Literal["project", "developer", "micromarket", "transaction"], BeforeValidator(_entity_type)
    ]
    entity_id: Annotated[list[str], BeforeValidator(_listed)] = Field(
        [],
        max_length=200,
        description="A RERA number, or an id from an earlier result; or several.",
    )
    filters: Filters = Filters()
    attributes_requested: list[str] = Field([], max_length=200, description="Empty means all.")
    order: Order = "completion"
    limit: int = Field(10, ge=0, le=100)
    offset: int = Field(0, ge=0, le=100_000)

    @field_validator("attributes_requested")
    @classmethod
    def _are_catalogued(cls, keys: list[str]) -> list[str]:
        for key in keys:
            if key not in catalogue.attributes():
                nearest = process.extract(key, list(catalogue.attributes()), limit=3)
                raise ValueError(
                    f"no attribute {key!r}; nearest: {', '.join(n[0] for n in nearest)}"
                )
        return keys

    def wanted(self, attributes: Iterable[Any]) -> list[Any]:
        return [key for key in attributes if self.wants(key)]

    def wants(self, attribute: str) -> bool:
        return not self.attributes_requested or attribute in self.attributes_requested


class Found(BaseModel):
    entity_id: str
    name: str
    attributes: dict[str, Value]
    quality_passport: dict[str, Passport]

    @classmethod
    def of(cls, subject: Subject, facts: Collection[Fact]) -> "Found":
        """Where sources disagree this holds the preferred value, and `facts` holds them all."""
        by_name: dict[str, Fact] = {}
        for fact in facts:
            name = f"{fact.attribute} ({fact.qualifier})" if fact.qualifier else fact.attribute
            by_name.setdefault(name, fact)
        return cls(
            entity_id=subject.key,
            name=subject.name,
            attributes={name: fact.value for name, fact in by_name.items()},
            quality_passport={name: fact.passport for name, fact in by_name.items()},
        )


class SearchResult(ToolResult):
    results: list[Found] = Field(default_factory=list)
    total: int = 0
    notes: list[str] = Field(default_factory=list)
    # Names that are only similar to the one asked for. They are suggestions, never results.
    similar: list[Subject] = Field(default_factory=list)

    def add(self, subject: Subject, facts: Collection[Fact]) -> None:
        self.results.append(Found.of(subject, facts))
        self.facts += facts

    def about(self, key: str) -> ToolResult:
        return ToolResult(facts=[fact for fact in self.facts if fact.subject.key == key])
