"""Facts about one project, and queries over many."""

from collections.abc import Sequence
from datetime import date
from typing import Any, Literal

from django.db.models import Case, Exists, F, OuterRef, Q, QuerySet, Subquery, When
from django.utils import timezone
from django.utils.translation import gettext as _

from canonical.models import Listing, Project
from canonical.projection import COMPLETION_DATES
from canonical.selectors.areas import area_find, gazetteer_fact, localities_in
from canonical.selectors.market import Median
from canonical.selectors.readings import Dossier
from proppie import catalogue, formats
from proppie.facts import Derivation, Fact, Frozen, Number

# Under any of these, the promoter may not sell.
BARRED_STATUSES = ("lapsed", "abeyance", "deregistered", "revoked")

# These say whose projects are meant. A query's other fields pick some of them.
NAMING_FIELDS = ("entity_ids", "area", "districts", "pincode", "developer_ids")

# What `project_facts` works its other facts out from.
DERIVED_FROM = (*COMPLETION_DATES, "units_booked", "units_total", "pincode")

Order = Literal["completion", "price", "size"]


class ProjectQuery(Frozen):
    entity_ids: tuple[int, ...] | None = None
    area: str = ""
    districts: tuple[str, ...] = ()
    pincode: str = ""
    developer_ids: tuple[int, ...] | None = None
    segment: str = ""
    statuses: tuple[str, ...] = ()
    not_statuses: tuple[str, ...] = ()
    completion_from: date | None = None
    completion_to: date | None = None
    with_complaints: bool | None = None
    bedrooms: int | None = None
    min_price: float | None = None
    max_price: float | None = None
    is_demo: bool | None = None

    @property
    def is_filtered(self) -> bool:
        return bool(self.model_dump(exclude={*NAMING_FIELDS, "is_demo"}, exclude_defaults=True))

    @property
    def needs_listings(self) -> bool:
        return bool(self.min_price or self.max_price or self.bedrooms)

    def rows(self) -> QuerySet[Project]:
        rows = self.rows_at_any_price()
        if not self.needs_listings:
            return rows
        priced = rows.filter(Exists(self._listings())).alias(asking=self._asking_price())
        limits = {"asking__gte": self.min_price, "asking__lte": self.max_price}
        return priced.filter(**{key: limit for key, limit in limits.items() if limit})

    def rows_without_price(self) -> QuerySet[Project]:
        return self.rows_at_any_price().filter(~Exists(self._listings()))

    def rows_at_any_price(self) -> QuerySet[Project]:
        conditions = {
            "entity__in": self.entity_ids,
            "developer__in": self.developer_ids,
            "district__in": self.districts or None,
            "pincode": self.pincode or None,
            "project_type__icontains": self.segment or None,
            "registration_status__in": self.statuses or None,
            "completion_date__gte": self.completion_from,
            "completion_date__lte": self.completion_to,
            "is_demo": self.is_demo,
        }
        rows = Project.objects.filter(**{k: v for k, v in conditions.items() if v is not None})
        rows = rows.exclude(registration_status__in=self.not_statuses)
        if self.area:
            area = area_find(self.area)
            rows = rows.filter(area.projects_filter()) if area else rows.none()
        if self.with_complaints is not None:
            recorded = Q(complaints_count__gt=0)
            rows = rows.filter(recorded) if self.with_complaints else rows.exclude(recorded)
        return rows

    def ordered(self, order: Order) -> QuerySet[Project]:
        """No order is a ranking by merit. Those that a buyer could still book come first."""
        ahead = Q(completion_date__gte=timezone.localdate())
        orders = {
            "completion": [
                Case(When(ahead, then="completion_date")).asc(nulls_last=True),
                F("completion_date").desc(nulls_last=True),
            ],
            "price": [self._asking_price().asc(nulls_last=True)],
            "size": [F("units_total").desc(nulls_last=True)],
        }
        barred = Case(When(registration_status__in=BARRED_STATUSES, then=1), default=0)
        keys: list[Any] = [
            barred,
            *self._named_locality_first(),
            *orders[order],
            "rera_number",
            "entity__key",
        ]
        return self.rows().select_related("entity").order_by(*keys)

    def _named_locality_first(self) -> list[Case]:
        """A pincode spans localities, so a filing or listing that names this one goes first."""
        area = area_find(self.area) if self.area else None
        if not (area and area.place and area.is_micromarket):
            return []
        listed_here = Exists(Listing.objects.filter(project=OuterRef("pk"), place=area.place.pk))
        return [
            Case(
                When(listed_here | Q(place=area.place), then=0), When(place=None, then=1), default=2
            )
        ]

    def _listings(self) -> QuerySet[Listing]:
        listings = Listing.objects.filter(project=OuterRef("pk"), offer="sale", left_out="")
        return listings.filter(bedrooms=self.bedrooms) if self.bedrooms else listings

    def _asking_price(self) -> Subquery:
        medians = self._listings().values("project").annotate(median=Median("price"))
        return Subquery(medians.values("median"))


def project_facts(dossier: Dossier) -> list[Fact]:
    """The register's values, and what follows from them."""
    facts = [*dossier.facts(), *_completion_facts(dossier)]
    booked, total = dossier.fact("units_booked"), dossier.fact("units_total")
    if booked and total and _make_a_share(booked, total):
        share = round(100 * booked.figure / total.figure)
        facts.append(_derived("booked_share", share, _("booked ÷ total"), [booked, total]))
    pincode = dossier.fact("pincode")
    if pincode and (localities := localities_in((str(pincode.value),))):
        entity = dossier.entity
        facts.append(
            gazetteer_fact(
                entity.subject, "pincode_covers", ", ".join(localities), demo=entity.is_demo
            )
        )
    return facts


def _make_a_share(booked: Fact, total: Fact) -> bool:
    """Some filings book more flats than exist; a share of those would be nonsense."""
    same_filing = booked.passport.as_of == total.passport.as_of
    return same_filing and total.figure > 0 and booked.figure <= total.figure


def _completion_facts(dossier: Dossier) -> list[Fact]:
    reading = dossier.completion
    if reading is None:
        return []
    facts = [
        _with_note(fact, catalogue.label(claim.attribute))
        for fact, claim in zip(
            dossier.facts_of(reading, "completion_date"),
            (reading.current, *reading.rivals),
            strict=True,
        )
    ]
    facts += [dossier.fact_of(claim, "completion_date_previous") for claim in reading.earlier]
    current, proposed = facts[0], dossier.fact("completion_date_proposed")
    if proposed and isinstance(proposed.value, date) and isinstance(current.value, date):
        months = formats.months_between(proposed.value, current.value)
        if months > 0:
            formula = _("whole months from the proposed date to the filed date")
            facts.append(_derived("completion_shift", months, formula, [current, proposed]))
    return facts


def _with_note(fact: Fact, column: str) -> Fact:
    notes = (*fact.passport.notes, _("Filed as: %s.") % column)
    return fact.model_copy(update={"passport": fact.passport.model_copy(update={"notes": notes})})


def _derived(attribute: str, value: Number, formula: str, inputs: Sequence[Fact]) -> Fact:
    return Fact(
        subject=inputs[0].subject,
        attribute=attribute,
        value=value,
        unit=catalogue.get(attribute).unit,
        passport=inputs[0].passport,
        derivation=Derivation(formula=formula, inputs=tuple(inputs)),
    )
