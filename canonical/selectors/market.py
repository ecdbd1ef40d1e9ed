"""Medians of deeds and listings. Registered and asking figures are never blended."""

from collections.abc import Iterable
from datetime import date
from typing import Any, Literal

from django.db.models import Aggregate, F, FloatField, Func, IntegerField, QuerySet, Value
from django.db.models.functions import Abs
from django.utils import timezone
from django.utils.translation import gettext as _

from canonical.market import slices
from canonical.market.slices import Slice, window
from canonical.market.summary import Summary
from canonical.models import Listing, Transaction
from canonical.selectors.summaries import summary_recent
from proppie import catalogue
from proppie.facts import (
    Derivation,
    Fact,
    Frozen,
    Passport,
    Pointer,
    Sample,
    Span,
    Subject,
)

_REACHES_IN_DAYS = (8, 64, 512)

Measure = Literal[
    "registered_rate_median",
    "registered_price_median",
    "registered_rent_median",
    "asking_rate_median",
    "asking_price_median",
    "asking_rent_median",
]

# For each measure: its table, what a slice calls it, and the column whose median it is.
MEASURES: dict[Measure, tuple[slices.MarketModel, slices.Measure, str]] = {
    "registered_rate_median": (Transaction, "sale_rate", "rate"),
    "registered_price_median": (Transaction, "sale_price", "consideration"),
    "registered_rent_median": (Transaction, "lease_rent", "rent"),
    "asking_rate_median": (Listing, "asking_rate", "rate"),
    "asking_price_median": (Listing, "asking_price", "price"),
    "asking_rent_median": (Listing, "asking_rent", "price"),
}
# Each from the best basis down.
RATES: tuple[Measure, ...] = ("registered_rate_median", "asking_rate_median")
PRICES: tuple[Measure, ...] = ("registered_price_median", "asking_price_median")
# Rents seldom say how large a flat is, so a yield compares flats with as many bedrooms.
USUAL_BEDROOMS = 2


class Median(Aggregate):
    template = "percentile_cont(0.5) WITHIN GROUP (ORDER BY %(expressions)s)"
    output_field = FloatField()


class MarketQuery(Frozen):
    """Enough to find the same rows again, however many are imported later."""

    measure: Measure
    place_ids: tuple[int, ...] = ()
    project_id: int | None = None
    bedrooms: int | None = None
    start: date | None = None
    end: date | None = None
    last_id: int | None = None
    known_on: date | None = None

    @property
    def column(self) -> str:
        return MEASURES[self.measure][2]

    @property
    def slice(self) -> Slice:
        return Slice(
            measure=MEASURES[self.measure][1],
            place_ids=self.place_ids,
            project_ids=(self.project_id,) if self.project_id else None,
            bedrooms=self.bedrooms,
            start=self.start,
            end=self.end,
            known_on=self.known_on,
        )

    def rows(self) -> QuerySet[Any]:
        rows = self.slice.rows()
        return rows.filter(pk__lte=self.last_id) if self.last_id else rows


def market_facts(
    subject: Subject, *, measures: Iterable[Measure] = MEASURES, **scope: Any
) -> list[Fact]:
    medians = (median_fact(subject, MarketQuery(measure=each, **scope)) for each in measures)
    return [fact for fact in medians if fact]


def median_fact(subject: Subject, query: MarketQuery) -> Fact | None:
    piece, summary = summary_recent(query.slice)
    if (spread := summary.spread) is None or summary.last is None:
        return None
    query = query.model_copy(update={"start": piece.start, "last_id": summary.whole.last_id})
    attribute, sources = catalogue.get(query.measure), summary.sources
    lacking = _("no carpet area") if query.column == "rate" else _("no amount")
    sample = Sample(
        n=spread.n,
        start=summary.first,
        end=summary.last,
        range=Span(low=round(spread.low), high=round(spread.high)),
        left_out={
            lacking if why == piece.lacking else why: n for why, n in summary.left_out.items()
        },
    )
    qualifier = _("%d BHK") % query.bedrooms if query.bedrooms else ""
    return Fact(
        subject=subject,
        attribute=attribute.key,
        qualifier=qualifier,
        value=round(spread.median),
        unit=attribute.unit,
        sample=sample,
        derivation=Derivation(formula="median", assumptions=_assumptions(query, summary)),
        passport=Passport(
            source=" and ".join(source.name for source in sources),
            locator=f"{_rows_name(query)}, {subject.name} {qualifier}".strip(),
            as_of=sample.end,
            confidence=summary.confidence,
            stale=attribute.is_stale(summary.last, timezone.localdate()),
            demo=any(source.is_demo for source in sources),
            pointer=Pointer(kind="market", args=query.model_dump(mode="json")),
        ),
    )


def rows_nearest(rows: QuerySet[Any], *, day: date, count: int) -> list[Any]:
    """So many rows, the nearest in time first. Only about as many are read, however many exist."""
    distance = Abs(
        Func(
            F("day"),
            Value(day),
            template="(%(expressions)s)",
            arg_joiner=" - ",
            output_field=IntegerField(),
        )
    )
    nearest = rows.order_by(distance, "pk")
    for reach in _REACHES_IN_DAYS:
        last = date.fromordinal(min(day.toordinal() + reach, date.max.toordinal()))
        first, _day = window(reach + 1, end=day)
        if len(found := list(nearest.filter(day__range=(first, last))[:count])) == count:
            return found
    return list(nearest[:count])


def _assumptions(query: MarketQuery, summary: Summary) -> tuple[str, ...]:
    notes = []
    if query.project_id:
        notes.append(_("Rows are matched to the project by name and place."))
    elif len(ids := summary.whole.locality_row_ids) > 1:
        named = MEASURES[query.measure][0].objects.filter(pk__in=ids).order_by("locality")
        localities = ", ".join(named.values_list("locality", flat=True))
        notes.append(_("It takes in rows filed under: %s.") % localities)
    if query.measure.startswith("asking"):
        notes.append(_("One flat may be listed more than once, so n can overstate the flats."))
    if query.measure == "registered_rate_median" and summary.whole.has_unstated_areas:
        notes.append(_("Where a deed does not say what its area measures, it is taken as carpet."))
    return tuple(notes)


def _rows_name(query: MarketQuery) -> str:
    if query.measure.startswith("asking"):
        return _("rental listings") if "rent" in query.measure else _("sale listings")
    return _("registered leases") if "rent" in query.measure else _("registered sales")
