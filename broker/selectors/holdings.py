"""What this install holds, and first questions that it can answer from that."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import date
from typing import Any

from django.db.models import Count, Max, Min, QuerySet
from django.utils.translation import gettext as _

from canonical.models import Entity, Listing, Project, Transaction
from canonical.stamps import until_changed
from documents.models.library import Document
from proppie.answers import Offer


@dataclass(frozen=True)
class Holding:
    label: str
    count: int
    start: date | None
    end: date | None


def holdings_count(*, is_demo: bool) -> list[Holding]:
    tables = [
        (_("Projects"), _projects_span),
        (_("Registered deeds"), _deeds_span),
        (_("Listings"), _listings_span),
        (_("Public documents"), _documents_span),
    ]
    holdings = [Holding(label, **span(is_demo)) for label, span in tables]
    return [holding for holding in holdings if holding.count]


def _span_of(rows: QuerySet[Any], dated_by: str) -> Callable[[bool], dict[str, Any]]:
    @until_changed(rows.model, size=4)
    def span(is_demo: bool) -> dict[str, Any]:
        return rows.filter(is_demo=is_demo).aggregate(
            count=Count("*"), start=Min(dated_by), end=Max(dated_by)
        )

    return span


_projects_span = _span_of(Project.objects.all(), "as_of")
_deeds_span = _span_of(Transaction.objects.all(), "day")
_listings_span = _span_of(Listing.objects.all(), "day")
_documents_span = _span_of(Document.objects.visible_to(None), "date")


def starters_list() -> list[Offer]:
    """Each has its topic as a label. Real records come before demo data."""
    cost = _("What will an ₹80 lakh flat in Pune cost me in all?")
    return [*(_starters(**_most_held()) or _demo_starters()), Offer(label=_("Costs"), message=cost)]


@until_changed(Project, Entity, Transaction, Listing)
def _most_held() -> dict[str, str | None]:
    projects = Project.objects.filter(is_demo=False)
    largest = (
        projects.exclude(rera_number="")
        .filter(units_total__isnull=False, completion_date__isnull=False)
        .order_by("-as_of", "-units_total", "pk")
        .values_list("rera_number", flat=True)
        .first()
    )
    priced = {"is_demo": False, "left_out": "", "rate__isnull": False}
    busy_place = _commonest(projects, "place__entity__name") or _commonest(projects, "district")
    return {
        "project": largest,
        "developer": _commonest(projects, "developer__name"),
        "busy_place": busy_place,
        "priced_place": _commonest(Transaction.objects.filter(**priced), "place__name")
        or _commonest(Listing.objects.filter(**priced), "place__name"),
    }


def _demo_starters() -> list[Offer]:
    if not Project.objects.filter(is_demo=True).exists():
        return []
    return _starters(
        project="Kalpit Greens",
        developer="Mrugjal Realty",
        busy_place="Chitravadi",
        priced_place="Rupakwadi",
    )


def _starters(
    *, project: str | None, developer: str | None, busy_place: str | None, priced_place: str | None
) -> list[Offer]:
    questions = [
        (_("Possession"), _("When will %s be ready?"), project),
        (_("Builder"), _("What else has %s built?"), developer),
        (_("Prices"), _("What do flats sell for in %s?"), priced_place),
        (_("Projects"), _("Show me projects in %s"), busy_place),
    ]
    return [Offer(label=topic, message=text % name) for topic, text, name in questions if name]


def _commonest(rows: QuerySet[Any], column: str) -> str | None:
    counted = rows.filter(**{f"{column}__gt": ""}).values(column).annotate(rows=Count("*"))
    return counted.order_by("-rows", column).values_list(column, flat=True).first()
