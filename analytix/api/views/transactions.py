from datetime import date
from typing import Any

from django.db.models import Case, F, Q, When
from django_filters import CharFilter, ChoiceFilter, DateFilter, NumberFilter
from pydantic import Field
from rest_framework.request import Request

from analytix.api.filters import AreaFilters, entities_named
from canonical.models import Entity, Transaction
from canonical.purchase_input import LARGEST_AMOUNT
from canonical.selectors.areas import Area
from canonical.selectors.readings import record_passport
from proppie.api.filters import FlagFilter, Rows
from proppie.api.lists import ListView, Paging, page_of
from proppie.api.scopes import Scope
from proppie.api.shapes import Shape
from proppie.api.views import operation
from proppie.jsonlines import BadInputError

RUPEES = {"min_value": 0, "max_value": LARGEST_AMOUNT}


class TransactionRow(Shape):
    """A registered document. No party is ever named. Amounts are in rupees."""

    id: int
    day: date | None = Field(description="When it was executed, or else registered.")
    deed: Transaction.Deed
    locality: str | None = Field(description="As the file names it.")
    micromarket_id: str | None
    project_name: str | None
    project_id: str | None = Field(description="Set only on a unique match of name and place.")
    consideration: float | None
    market_value: float | None = Field(description="By the ready reckoner, as the deed states it.")
    stamp_duty: float | None
    rent: float | None = Field(description="A month's.")
    area_sqm: float | None
    area_basis: Transaction.AreaBasis
    carpet_sqft: float | None
    rate: float | None = Field(description="Per sq ft of carpet, on a sale.")
    left_out: str | None = Field(description="Why figures for homes skip it; null if they use it.")
    source: str
    locator: str
    as_of: date = Field(description="The date of the file that it came in.")
    demo: bool


class TransactionFilters(AreaFilters):
    naming = ("micromarket", "city", "district", "project")

    project = CharFilter(method="by_project", help_text="A RERA number, or a name that one has.")
    deed = ChoiceFilter(choices=Transaction.Deed.choices)
    date_from = DateFilter("day", "gte")
    date_to = DateFilter("day", "lte")
    min_price = NumberFilter("consideration", "gte", **RUPEES)
    max_price = NumberFilter("consideration", "lte", **RUPEES)
    known_on = DateFilter(method="by_known_on", help_text="Only files dated by this day.")
    counted = FlagFilter(
        method="by_counted",
        help_text="True keeps the rows that figures for homes use, and drops repeats, part "
        "shares and the like.",
    )

    def within(self, area: Area) -> Q:
        return Q(place__in=area.place_ids())

    def by_project(self, rows: Rows, name: str, value: str) -> Rows:
        project, *namesakes = entities_named(value, kind=Entity.Kind.PROJECT)
        if namesakes:
            raise BadInputError(f"{len(namesakes) + 1} projects match. Give a RERA number.")
        return rows.filter(project=project)

    def by_known_on(self, rows: Rows, name: str, value: date) -> Rows:
        """A row that a later file repeats was not yet a repeat."""
        reason = Case(When(repeat_from__gt=value, then="flaw"), default="left_out")
        return rows.filter(known_from__lte=value).annotate(reason=reason)

    def by_counted(self, rows: Rows, name: str, value: bool) -> Rows:
        return (rows.filter if value else rows.exclude)(reason="")


class TransactionsView(ListView):
    """Registered deeds, newest first. Filter by `counted` before you add them up."""

    scope, row, filterset_class = Scope.RECORDS, TransactionRow, TransactionFilters
    dated_by = "day"

    @operation(
        "List transactions",
        returns=page_of(TransactionRow),
        query=Paging,
        csv=True,
        example={"micromarket": "Rupakwadi"},
    )
    def get(self, request: Request, query: Paging) -> Any:
        deeds = Transaction.objects.select_related("source", "record__file", "place", "project")
        rows = deeds.defer("record__cells").annotate(reason=F("left_out"))
        return self.listed(request, rows, query, name="transactions")

    def rows_of(self, objects: list[Transaction]) -> list[TransactionRow]:
        return list(map(_row, objects))


def _row(deed: Any) -> TransactionRow:
    as_of = deed.record.file.as_of
    passport = record_passport(deed.record, deed.source, as_of=as_of)
    amounts = ("consideration", "market_value", "stamp_duty", "rent")
    figures = {name: getattr(deed, name) for name in (*amounts, "area_sqm", "carpet_sqft", "rate")}
    return TransactionRow(
        id=deed.pk,
        day=deed.day,
        deed=Transaction.Deed(deed.deed),
        locality=deed.locality or None,
        micromarket_id=deed.place.key if deed.place else None,
        project_name=deed.project_name or None,
        project_id=deed.project.key if deed.project else None,
        area_basis=Transaction.AreaBasis(deed.area_basis),
        # The registry writes 0 where a deed states no amount.
        **{name: round(value, 2) if value else None for name, value in figures.items()},
        left_out=deed.reason or None,
        source=passport.source,
        locator=passport.locator,
        as_of=as_of,
        demo=deed.is_demo,
    )
