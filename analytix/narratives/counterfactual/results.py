"""Run a counterfactual, and give its ranges as facts that open on their assumptions."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from analytix.narratives.counterfactual.model import DRAWS, Levers, outcomes_simulate
from analytix.narratives.counterfactual.premises import Premises
from analytix.narratives.findings import CounterfactualFindings, cutoff_facts, fact_make
from analytix.narratives.shapes import (
    Assumption,
    CounterfactualFigures,
    CounterfactualQuery,
    Outcome,
)
from analytix.narratives.subjects import (
    area_named,
    dossier_known,
    facts_by_attribute,
    project_named,
)
from canonical.selectors.targets import project_area
from proppie import catalogue
from proppie.facts import Band, Fact, Passport, Unit, plain_number
from proppie.finance.growth import Floats

SIDES = ("baseline", "scenario", "difference")
RATE = (
    *("assumed_base_price", "assumed_price_change", "assumed_launch_shift"),
    *("assumed_price_growth", "assumed_price_volatility"),
)
PRICE = (*RATE, "assumed_home_area")
INTEREST = ("assumed_base_interest", "assumed_new_interest", "loan_tenure")
DEMAND = ("assumed_price_change", *INTEREST, "assumed_elasticity")
SELLING = (*DEMAND, "assumed_homes", "assumed_booking_pace")


class Method(NamedTuple):
    formula: str
    inputs: tuple[str, ...]
    # Decimal places, so that a range does not look more exact than it is.
    places: int


METHODS = {
    "rate": Method("baseline price × the change × the market's move by launch", RATE, -1),
    "price": Method("price per sq ft × carpet area", PRICE, -3),
    "percentile": Method("comparables priced lower; ties count half", RATE[:2], 0),
    "emi": Method("on the largest loan that the RBI's limit allows", (*PRICE, *INTEREST), -1),
    "income": Method(
        "EMI ÷ lenders' share of income", (*PRICE, *INTEREST, "income_share_limit"), -2
    ),
    "demand": Method("(EMI ÷ baseline EMI) to the power of −elasticity", DEMAND, 1),
    "revenue": Method("homes × price of one, before any cost", (*PRICE, "assumed_homes"), -4),
    "months": Method("homes ÷ bookings a month", SELLING, 1),
    "first_year": Method("twelve months' bookings × price of one", (*PRICE, *SELLING), -4),
}


def counterfactual_run(query: CounterfactualQuery) -> CounterfactualFindings:
    premises = _premises(query)
    world, subject = premises.world(), premises.subject
    base_interest = premises.number("assumed_base_interest")
    interest = base_interest if query.interest_rate is None else query.interest_rate
    levers = Levers(interest, query.price_change_percent, query.launch_shift_months)
    paired = outcomes_simulate(world, levers, base_interest=base_interest, seed=query.seed)
    outcomes = [_outcome(name, *draws) for name, draws in paired.items()]
    facts = [
        *filter(None, [premises.filed.get("registration_status"), premises.comparables]),
        *cutoff_facts(subject, query.known_on),
        *(fact for fact, _origin in premises.entered.values()),
        *(fact for outcome in outcomes for fact in _outcome_facts(outcome, premises)),
    ]
    figures = CounterfactualFigures(
        subject=subject.name,
        key=subject.key,
        outcomes=outcomes,
        assumptions=list(_assumptions(premises)),
        declined=premises.declined,
        seed=query.seed,
        draws=DRAWS,
    )
    return CounterfactualFindings(
        subject=subject, facts=facts, notes=premises.notes, figures=figures
    )


def _premises(query: CounterfactualQuery) -> Premises:
    if not query.project:
        area = area_named(query.micromarket or "")
        return Premises(query, area.subject, area)
    project = project_named(query.project)
    filed = facts_by_attribute(dossier_known(project, query.known_on))
    return Premises(query, project.entity.subject, project_area(project), project, filed)


def _outcome(name: str, before: Floats, after: Floats) -> Outcome:
    def band(draws: Floats) -> Band:
        points = np.round(np.percentile(draws, [20, 50, 80]), METHODS[name].places)
        p20, p50, p80 = (plain_number(float(point)) for point in points)
        return Band(p20=p20, p50=p50, p80=p80)

    declared = catalogue.get(f"scenario_{name}")
    return Outcome(
        name=name,
        label=declared.label,
        unit=declared.unit,
        baseline=band(before),
        scenario=band(after),
        difference=band(after - before),
    )


def _outcome_facts(outcome: Outcome, premises: Premises) -> Iterator[Fact]:
    method, entered = METHODS[outcome.name], premises.entered
    inputs = [entered[key][0] for key in dict.fromkeys(method.inputs) if key in entered]
    if outcome.name == "percentile" and premises.comparables:
        inputs.append(premises.comparables)
    # Their own workings open from the table of assumptions, and would be repeated in every range.
    inputs = [fact.model_copy(update={"derivation": None}) for fact in inputs]
    owner = premises.project or premises.area
    passport = Passport(
        source="PropPie's counterfactual model",
        locator=f"{DRAWS:,} draws, seed {premises.query.seed}",
        confidence=min(fact.passport.confidence for fact in inputs),
        demo=bool(owner and owner.is_demo),
    )
    for side in SIDES:
        made = (premises.subject, f"scenario_{outcome.name}", getattr(outcome, side), passport)
        fact = fact_make(*made, formula=method.formula, inputs=inputs, qualifier=side)
        is_in_points = side == "difference" and fact.unit == Unit.PERCENTILE
        yield fact.model_copy(update={"unit": Unit.NUMBER}) if is_in_points else fact


def _assumptions(premises: Premises) -> Iterator[Assumption]:
    for attribute, (fact, origin) in premises.entered.items():
        yield Assumption(
            name=attribute.removeprefix("assumed_"),
            label=catalogue.label(attribute),
            value=fact.value,
            unit=fact.unit,
            origin=origin,
            source=", ".join(filter(None, [fact.passport.source, fact.passport.locator])),
            n=fact.sample.n if fact.sample else None,
        )
