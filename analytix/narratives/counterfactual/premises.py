"""Settle each input: the caller's word first, then the store's, then a labelled assumption."""

from dataclasses import dataclass, field
from datetime import date
from math import inf, log1p
from statistics import median
from typing import Literal

from django.utils import timezone

from analytix.narratives.counterfactual.model import Pace, World
from analytix.narratives.findings import CALLER, day_of, fact_make
from analytix.narratives.shapes import CounterfactualQuery
from canonical.models import Project
from canonical.scoring.records import DAYS_PER_MONTH
from canonical.selectors.areas import Area
from canonical.selectors.market import MarketQuery, Measure, median_fact
from canonical.selectors.sites import Site
from canonical.simulation.evidence import NATIONAL_KEY, trend_at
from proppie import catalogue
from proppie.facts import THIN_SAMPLE, Fact, Passport, Span, Subject, Value
from proppie.finance.growth import Growth
from proppie.formats import SQM_PER_SQFT
from proppie.jsonlines import BadInputError
from proppie.rules import rule, rule_fact, rules_in_force
from proppie.rules.jurisdictions import Location

Origin = Literal["caller", "data", "assumed"]

# Registered prices come first. One basis is never ranked against the other.
MEASURES: tuple[Measure, ...] = ("registered_rate_median", "asking_rate_median")
FEWEST_OWN_PRICES = 5
MOST_COMPARABLES = 2_000
SHORTEST_PACE_MONTHS = 3
# From no response at all to a strong one. Nothing in the store can narrow it.
ELASTICITY = Span(low=0, high=2)
UNMEASURED = Passport(source="PropPie's assumption", locator="not measured", confidence=0.3)


@dataclass(frozen=True)
class Prices:
    median: Fact
    rates: list[float]
    areas: list[float]


@dataclass
class Premises:
    query: CounterfactualQuery
    subject: Subject
    area: Area | None
    project: Project | None = None
    # The project's register values, by attribute.
    filed: dict[str, Fact] = field(default_factory=dict)
    entered: dict[str, tuple[Fact, Origin]] = field(default_factory=dict)
    comparables: Fact | None = None
    declined: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    def world(self) -> World:
        self._levers_enter()
        nearby = {measure: self._prices(measure, own=False) for measure in MEASURES}
        own = next(filter(None, (self._prices(each, own=True) for each in MEASURES)), None)
        basis = own or next(filter(None, nearby.values()), None)
        is_given = self.query.base_price_per_sqft is not None
        alike = next(
            (
                prices
                for measure, prices in nearby.items()
                if prices and basis and (is_given or measure == basis.median.attribute)
            ),
            None,
        )
        if alike:
            self.comparables = alike.median
        else:
            self.declined.append("I don’t have enough comparable prices to give a percentile.")
        slabs = rules_in_force("loan_to_value_limit", on=timezone.localdate())
        return World(
            rate=self._rate(basis, is_own=bool(own)),
            evidence=basis.rates if basis and not is_given else (),
            is_stand_in=bool(self.project and not own),
            comparables=alike.rates if alike else (),
            carpet_sqft=self._carpet(basis),
            growth=self._growth(),
            tenure_months=round(12 * self._default("loan_tenure", "loan_tenure")),
            loan_slabs=[(float(s.amount.value) / 100, float(s.up_to or inf)) for s in slabs],
            income_share=self._income_share(),
            elasticity=self._elasticity(),
            units=self._units(),
            pace=self._pace(),
        )

    def number(self, attribute: str) -> float:
        return self.entered[attribute][0].figure

    def _enter(self, attribute: str, value: Value, passport: Passport, origin: Origin) -> None:
        self.entered[attribute] = fact_make(self.subject, attribute, value, passport), origin

    def _given(self, attribute: str, value: Value | None) -> bool:
        if value is not None:
            self._enter(attribute, value, CALLER, "caller")
        return value is not None

    def _from_data(self, attribute: str, value: Value, formula: str, *inputs: Fact) -> None:
        passport, sample = inputs[0].passport, inputs[0].sample
        sample = sample and sample.model_copy(update={"range": None})
        fact = fact_make(
            self.subject, attribute, value, passport, formula=formula, inputs=inputs, sample=sample
        )
        self.entered[attribute] = fact, "data"

    def _default(self, attribute: str, key: str) -> float:
        default = rule_fact(key)
        self._enter(attribute, default.value, default.passport, "assumed")
        return default.figure

    def _levers_enter(self) -> None:
        self._given("assumed_price_change", self.query.price_change_percent or None)
        self._given("assumed_launch_shift", self.query.launch_shift_months or None)
        self._given("assumed_new_interest", self.query.interest_rate)
        if not self._given("assumed_base_interest", self.query.base_interest_rate):
            self._default("assumed_base_interest", "loan_rate")

    def _prices(self, measure: Measure, *, own: bool) -> Prices | None:
        if own and self.project:
            query = MarketQuery(measure=measure, project_id=self.project.pk)
        elif not own and self.area:
            query = MarketQuery(measure=measure, place_ids=tuple(self.area.place_ids()))
        else:
            return None
        subject = self.area.subject if self.area and not own else self.subject
        fact = median_fact(subject, query.model_copy(update={"known_on": self.query.known_on}))
        fewest = FEWEST_OWN_PRICES if own else THIN_SAMPLE
        if not (fact and fact.sample and fact.passport.pointer) or fact.sample.n < fewest:
            return None
        rows = MarketQuery.model_validate(fact.passport.pointer.args).rows().order_by("-day", "-pk")
        newest = list(rows.values_list("rate", "carpet_sqft")[:MOST_COMPARABLES])
        return Prices(fact, [rate for rate, _area in newest], [a for _rate, a in newest if a])

    def _rate(self, basis: Prices | None, *, is_own: bool) -> float:
        if not self._given("assumed_base_price", self.query.base_price_per_sqft):
            if basis is None:
                raise BadInputError(
                    f"base_price_per_sqft: too few prices are on record for {self.subject.name} "
                    "to start from. Give the price per sq ft of carpet."
                )
            found = basis.median
            formula = f"{catalogue.label(found.attribute)}, {found.subject.name}"
            self._from_data("assumed_base_price", found.value, formula, found)
            self.notes.append("The baseline is as of its records, with no growth assumed since.")
            if found.attribute.startswith("asking"):
                self.notes.append("I have assumed that homes sell at the asking price.")
            if self.project and not is_own:
                self.notes.append(
                    "I don’t have enough prices for this project, so I have assumed the area’s."
                )
        return self.number("assumed_base_price")

    def _carpet(self, basis: Prices | None) -> float:
        if self._given("assumed_home_area", self.query.carpet_sqft):
            pass
        elif basis and basis.areas:
            formula = "median carpet area of the rows behind this price"
            self._from_data("assumed_home_area", round(median(basis.areas)), formula, basis.median)
        else:
            usual = rule_fact("purchase_carpet_area")
            sqft = round(usual.figure / SQM_PER_SQFT)
            self._enter("assumed_home_area", sqft, usual.passport, "assumed")
        return self.number("assumed_home_area")

    def _growth(self) -> Growth | None:
        if not self.query.launch_shift_months:
            return None
        self.notes.append("I have assumed that a different launch date changes prices alone.")
        is_demo = self.project.is_demo if self.project else bool(self.area and self.area.is_demo)
        places = (self.area.place,) if self.area and self.area.place else ()
        site = Site(Location(self.subject.name, (), is_demo=is_demo), places)
        trend = trend_at(site, today=timezone.localdate(), known_on=self.query.known_on)
        usual = rule_fact("assumed_price_volatility").figure
        if trend is None:
            drift = log1p(self._default("assumed_price_growth", "assumed_price_growth") / 100)
            self._default("assumed_price_volatility", "assumed_price_volatility")
            years = self._default("assumed_history_years", "assumed_history_years")
            return Growth(drift, usual / 100, years)
        growth = fact_make(
            self.subject, "assumed_price_growth", trend.percent, trend.passport, sample=trend.sample
        )
        self.entered[growth.attribute] = growth, "data"
        volatility = round(100 * trend.growth.volatility, 2)
        # A whole country's prices move more smoothly than any one city's.
        if trend.series.key == NATIONAL_KEY and volatility < usual:
            volatility = self._default("assumed_price_volatility", "assumed_price_volatility")
        else:
            self._enter("assumed_price_volatility", volatility, trend.passport, "data")
        return Growth(trend.growth.drift, volatility / 100, trend.growth.history_years)

    def _income_share(self) -> tuple[float, float]:
        limit = rule_fact("income_share_limit")
        share = rule("income_share_limit", on=timezone.localdate()).amount
        low, high = float(share.low), float(share.high)
        self._enter(limit.attribute, Span(low=low, high=high), limit.passport, "assumed")
        slabs = rules_in_force("loan_to_value_limit", on=timezone.localdate())
        shares = [float(slab.amount.value) for slab in slabs]
        lent = rule_fact("loan_to_value_limit", size=slabs[0].up_to)
        span = Span(low=min(shares), high=max(shares))
        self._enter(
            lent.attribute, span, lent.passport.model_copy(update={"locator": ""}), "assumed"
        )
        return low / 100, high / 100

    def _elasticity(self) -> tuple[float, float]:
        low, high = self.query.elasticity_low, self.query.elasticity_high
        if low is not None and high is not None:
            self._given("assumed_elasticity", Span(low=low, high=high))
            return low, high
        self._enter("assumed_elasticity", ELASTICITY, UNMEASURED, "assumed")
        self.notes.append(
            "I don’t know how bookings respond to the EMI, so I have assumed a wide range."
        )
        return ELASTICITY.low, ELASTICITY.high

    def _units(self) -> int | None:
        if not self._given("assumed_homes", self.query.units):
            if not ((total := self.filed.get("units_total")) and total.value):
                self.declined.append("I don’t know the number of homes, so I can’t give revenue.")
                return None
            self._from_data("assumed_homes", total.value, "all its apartments, as filed", total)
            self.notes.append("I have assumed the same price for homes that are already booked.")
        return round(self.number("assumed_homes"))

    def _pace(self) -> Pace | None:
        """Deeds are no guide to it, as an imported file may hold any fraction of an area's."""
        if self._given("assumed_booking_pace", self.query.base_monthly_bookings):
            return Pace(self.number("assumed_booking_pace"), 1, is_counted=False)
        booked, registered = self.filed.get("units_booked"), self.filed.get("registration_date")
        if booked and booked.value and registered and "booked_share" in self.filed:
            months = (
                (booked.passport.as_of or date.min) - day_of(registered)
            ).days / DAYS_PER_MONTH
            # One that is fully booked may have been so for years, which would understate its pace.
            if months >= SHORTEST_PACE_MONTHS and self.filed["booked_share"].value != 100:
                pace, formula = booked.figure / months, "bookings ÷ months since registration"
                self._from_data("assumed_booking_pace", round(pace, 2), formula, booked, registered)
                return Pace(booked.figure, months, is_counted=True)
        self.declined.append("I don’t know the pace of bookings, so I can’t give the time to sell.")
        return None
