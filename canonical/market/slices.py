"""Which deeds or listings a figure is about. Deeds and listings are never blended."""

from dataclasses import dataclass, replace
from datetime import date, timedelta
from typing import Any, Literal, NamedTuple, Self
from uuid import UUID

from django.db.models import Case, F, FloatField, Q, QuerySet, When
from django.db.models.functions import Cast, NullIf
from django.utils import timezone

from canonical.market.columns import fingerprint
from canonical.models.market import Listing, Segment, Transaction
from proppie.formats import SQM_PER_SQFT

STANDARD_DAYS = (30, 90, 180, 365, 730)
# A deed that needs no valuation often bears a market value of ₹1.
LEAST_MARKET_VALUE = 1_000

MarketModel = type[Transaction] | type[Listing]
Column = Literal["amount", "rate", "area", "gap"]
Measure = Literal[
    "sale_price",
    "sale_rate",
    "sale_area",
    "reckoner_gap",
    "lease_rent",
    "lease_rate",
    "asking_price",
    "asking_rate",
    "asking_rent",
    "asking_rent_rate",
]


class Measured(NamedTuple):
    model: MarketModel
    kind: str
    column: Column

    @property
    def table(self) -> str:
        return str(self.model._meta.model_name)


MEASURES: dict[Measure, Measured] = {
    "sale_price": Measured(Transaction, "sale", "amount"),
    "sale_rate": Measured(Transaction, "sale", "rate"),
    "sale_area": Measured(Transaction, "sale", "area"),
    "reckoner_gap": Measured(Transaction, "sale", "gap"),
    "lease_rent": Measured(Transaction, "lease", "amount"),
    "lease_rate": Measured(Transaction, "lease", "rate"),
    "asking_price": Measured(Listing, "sale", "amount"),
    "asking_rate": Measured(Listing, "sale", "rate"),
    "asking_rent": Measured(Listing, "rent", "amount"),
    "asking_rent_rate": Measured(Listing, "rent", "rate"),
}
KIND_FIELDS: dict[MarketModel, str] = {Transaction: "deed", Listing: "offer"}


def _number(value: Any) -> NullIf:
    return NullIf(Cast(value, FloatField()), 0.0, output_field=FloatField())


def _deed_columns() -> dict[Column, Any]:
    amount = _number(Case(When(deed="lease", then="rent"), default="consideration"))
    land = When(segment=Segment.LAND, then=F("area_sqm") / SQM_PER_SQFT)
    area = _number(Case(land, default="carpet_sqft"))
    built = When(Q(deed="sale") & ~Q(segment=Segment.LAND), then=_number("rate"))
    gap = (amount / _number("market_value") - 1.0) * 100.0
    return {
        "amount": amount,
        "rate": Case(built, default=amount / area),
        "area": area,
        "gap": Case(When(market_value__gte=LEAST_MARKET_VALUE, then=gap)),
    }


def _listing_columns() -> dict[Column, Any]:
    amount, area = _number("price"), _number("carpet_sqft")
    rate = Case(When(offer="sale", then=_number("rate")), default=amount / area)
    return {"amount": amount, "rate": rate}


# Each is null where a row does not give it. Summaries and drill-downs both read these.
COLUMNS: dict[MarketModel, dict[Column, Any]] = {
    Transaction: _deed_columns(),
    Listing: _listing_columns(),
}


def window(days: int, *, end: date | None = None) -> tuple[date, date]:
    """The first and last of so many days, which end today unless told otherwise."""
    end = end or timezone.localdate()
    return _days_before(end, days - 1), end


def _days_before(day: date, days: int) -> date:
    return date.fromordinal(max(1, day.toordinal() - days))


@dataclass(frozen=True, kw_only=True)
class Slice:
    measure: Measure
    # Figures for homes consider every row, and so can say how many were shops or land.
    segment: str = Segment.RESIDENTIAL.value
    # None is the whole state, real or fictional as `is_demo` says.
    place_ids: tuple[int, ...] | None = None
    is_demo: bool = False
    # These take the place of `place_ids`.
    project_ids: tuple[int, ...] | None = None
    bedrooms: int | None = None
    start: date | None = None
    end: date | None = None
    # Only rows from files dated by then, each counting unless a better copy was known by then.
    known_on: date | None = None

    @property
    def measured(self) -> Measured:
        return MEASURES[self.measure]

    @property
    def is_of_homes(self) -> bool:
        return self.segment == Segment.RESIDENTIAL

    @property
    def key(self) -> UUID:
        """Equal for slices that hold the same rows for the same reason."""
        where = self.is_demo if self.place_ids is None else sorted(set(self.place_ids))
        narrowing = (self.project_ids, self.bedrooms, self.start, self.end, self.known_on)
        return fingerprint(self.measure, str(self.segment), where, *narrowing)

    @property
    def lacking(self) -> str:
        """Why a row with nothing else against it is left out."""
        area = "no area" if self.segment == Segment.LAND else "no carpet area"
        return {"amount": "no amount", "gap": "no market value"}.get(self.measured.column, area)

    def before(self) -> Self:
        """The equally long window that ends the day before this one starts."""
        if not (self.start and self.end):
            raise ValueError("Only a slice with both dates has a window before it.")
        length = self.end - self.start + timedelta(days=1)
        start, end = window(length.days, end=_days_before(self.start, 1))
        return replace(self, start=start, end=end)

    def rows(self) -> QuerySet[Any]:
        """Exactly the rows that the slice's summary counts, each with its `value`."""
        usable = Q(place__isnull=False, value__isnull=False) & ~self._is_repeat
        return self.rows_considered().filter(usable, **{self._flaw: ""})

    def rows_considered(self) -> QuerySet[Any]:
        model, kind, column = self.measured
        limits = {"day__gte": self.start, "day__lte": self.end, "known_from__lte": self.known_on}
        where = Q(**{KIND_FIELDS[model]: kind}, **{key: day for key, day in limits.items() if day})
        if self.project_ids is not None:
            where &= Q(project__in=self.project_ids)
        elif self.place_ids is not None:
            where &= Q(place__in=self.place_ids)
        else:
            where &= Q(is_demo=self.is_demo)
        if not self.is_of_homes:
            where &= Q(segment=self.segment)
        rows: QuerySet[Any] = model.objects.filter(where).annotate(value=COLUMNS[model][column])
        if self.bedrooms is None:
            return rows
        # A deed does not say how many bedrooms a flat has.
        if model is Transaction:
            return rows.none()
        return rows.filter(bedrooms=self.bedrooms).exclude(layout="RK")

    @property
    def _flaw(self) -> str:
        return "flaw" if self.is_of_homes else "segment_flaw"

    @property
    def _is_repeat(self) -> Q:
        return Q(repeat_from__lte=self.known_on) if self.known_on else Q(repeat_from__isnull=False)
