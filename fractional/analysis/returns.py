"""Simulate what a ticket returns after every fee, and list all that the run assumes."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import date

import numpy as np

from fractional.analysis.roll import USUAL_HOLDING_YEARS, Roll
from fractional.models import Asset
from fractional.provenance import fact_worked
from fractional.selectors.assets import FEES, term_facts
from proppie import catalogue, formats
from proppie.facts import Band, Fact, Passport
from proppie.finance.growth import Floats
from proppie.finance.scheme import (
    MODEL_VERSION,
    Fees,
    Outlook,
    Scheme,
    Space,
    futures_draw,
    returns_of,
)

# A fee that is not stated is not nil. These stand in, and the summary says that they do.
STAND_IN_FEES = {
    "acquisition_fee": 2,
    "management_fee": 1,
    "performance_fee": 15,
    "hurdle": 8,
    "exit_fee": 1,
}
STAND_IN_RUNNING_SHARE = 8
STAND_IN_PURCHASE_SHARE = 7
STOOD_IN = "stand-in"
FEE_ATTRIBUTES = {f"asset_{name}" for name in FEES}
_OUTLOOK = {
    "rent_growth": "Market rents grow {:g}% a year",
    "rent_volatility": "Their yearly change has a standard deviation of {:g}%",
    "renewal_chance": "{:g}% of tenants renew at expiry, at the market rent",
    "notice_chance": "{:g}% of tenants give notice each year, once out of lock-in",
    "default_chance": "{:g}% of tenants stop paying each year",
    "void_months": "Empty space takes {:g} months to let, on average",
    "ageing": "The building sells at today’s multiple of market rent, less {:g}% a year for age",
    "sale_spread": "The sale price has a standard deviation of {:g}%",
    "selling_costs": "Selling costs {:g}% of the sale price",
}


@dataclass
class Run:
    """One asset's scheme, with the origin of each number in it."""

    asset: Asset
    today: date
    outlook: Outlook
    # What the law charges on buying it, for when the sponsor states no costs.
    statutory_costs: Fact | None = None
    stand_ins: list[Fact] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.roll, self.terms = Roll(self.asset, self.today), term_facts(self.asset)

    def scheme(self) -> Scheme:
        price, spaces = float(self.asset.price), tuple(self._spaces())
        full_rent = 12 * sum(space.rent for space in spaces)
        duty = self.statutory_costs.figure if self.statutory_costs else None
        fees = {name: self._term(name, STAND_IN_FEES[name]) for name in FEES if name != "hurdle"}
        is_on_rent = "management_fee" in self.terms and self.asset.management_basis == "rent"
        # A performance fee stated with no hurdle is charged on the whole gain.
        hurdle = 0 if "performance_fee" in self.terms else STAND_IN_FEES["hurdle"]
        return Scheme(
            price=price,
            purchase_costs=self._term(
                "purchase_costs", duty or round(price * STAND_IN_PURCHASE_SHARE / 100)
            ),
            running_costs=self._term(
                "running_costs", round(full_rent * STAND_IN_RUNNING_SHARE / 100)
            ),
            years=int(self._term("holding_years", USUAL_HOLDING_YEARS)),
            spaces=spaces,
            fees=Fees(
                acquisition=fees["acquisition_fee"],
                management=fees["management_fee"],
                is_management_on_rent=is_on_rent,
                performance=fees["performance_fee"],
                hurdle=self._term("hurdle", hurdle) if fees["performance_fee"] else 0,
                exit=fees["exit_fee"],
            ),
            outlook=self.outlook,
        )

    def facts(self, scheme: Scheme, *, paths: int, seed: int) -> list[Fact]:
        futures = futures_draw(scheme, paths=paths, seed=seed)
        gross, net, outlay = returns_of(futures.gross), returns_of(futures.net), -futures.net[0, 0]
        proceeds = futures.net[1:].sum(axis=0) / outlay
        values: dict[str, Band | float] = {
            "asset_net_return": _band(net),
            "asset_gross_return": _band(gross),
            "asset_fee_drag": _band(gross - net),
            "asset_payout": _band(100 * futures.payout / outlay),
            "loss_chance": round(100 * float(np.mean(proceeds < 1)), 1),
        }
        if self.asset.ticket:
            values["asset_ticket_proceeds"] = _band(proceeds * float(self.asset.ticket), -3)
        used = ("price", "purchase_costs", "running_costs", "holding_years", *FEES)
        inputs = [self.terms[name] for name in used if name in self.terms]
        inputs += [self.roll.facts()[0], *self.stand_ins]
        assumptions = [text.format(getattr(self.outlook, name)) for name, text in _OUTLOOK.items()]
        assumptions += [
            "A lease with no stated escalation has none, and one with no expiry is up for renewal",
            "Cash is paid at each year’s end, before the investor’s own tax, with no debt",
            "Tenants’ deposits pass with the building, and earn nothing",
        ]
        formula = f"{paths:,} simulated futures, seed {seed}, model version {MODEL_VERSION}"
        subject = self.asset.entity.subject
        found = [
            fact_worked(
                subject,
                attribute,
                value,
                formula,
                inputs,
                locator=f"simulation of {subject.name}",
                assumptions=assumptions,
            )
            for attribute, value in values.items()
        ]
        assumed = {
            "simulation_horizon": scheme.years,
            "assumed_rent_growth": self.outlook.rent_growth,
            "assumed_void_months": self.outlook.void_months,
        }
        return [*found, *(self._assumed(*pair) for pair in assumed.items()), *self.stand_ins]

    def _term(self, name: str, stand_in: float) -> float:
        if name in self.terms:
            return self.terms[name].figure
        fact = self._assumed(f"asset_{name}", stand_in, STOOD_IN)
        if name == "purchase_costs" and self.statutory_costs:
            fact = fact.model_copy(update={"passport": self.statutory_costs.passport})
        self.stand_ins.append(fact)
        return stand_in

    def _assumed(self, attribute: str, value: float, qualifier: str = "") -> Fact:
        return Fact(
            subject=self.asset.entity.subject,
            attribute=attribute,
            value=value,
            unit=catalogue.get(attribute).unit,
            qualifier=qualifier,
            passport=Passport(
                source="PropPie’s assumption",
                confidence=0.5,
                notes=("It has not been tested against what schemes went on to pay.",),
            ),
        )

    def _spaces(self) -> Iterator[Space]:
        roll = self.roll
        tenants = [name.casefold() for name, _rent in roll.tenants]
        for lease in roll.leases:
            every = lease.escalation_months or 12
            run = formats.months_between(lease.start, self.today) if lease.start else 0
            yield Space(
                rent=float(lease.rent),
                escalation=float(lease.escalation or 0),
                escalation_every=every,
                next_escalation=every - run % every,
                lock_in=self._months_to(lease.lock_in_end),
                expiry=self._months_to(lease.expiry),
                tenant=tenants.index(lease.tenant.casefold()),
            )
        if roll.vacant_area and roll.let_area:
            rent = roll.rent * roll.vacant_area / roll.let_area
            yield Space(rent=rent, is_let=False, tenant=len(tenants))

    def _months_to(self, day: date | None) -> int:
        return max(round((day - self.today).days * 12 / 365.25), 0) if day else 0


def _band(values: Floats, places: int = 1) -> Band:
    p20, p50, p80 = (round(float(each), places) + 0 for each in np.percentile(values, (20, 50, 80)))
    return Band(p20=p20, p50=p50, p80=p80)
