"""Why this project: its price against its area and its comparables, and the yield nearby."""

from dataclasses import dataclass

from django.utils.translation import gettext as _

from audit.toolbox import ToolResult
from canonical.selectors.market import RATES, USUAL_BEDROOMS
from canonical.selectors.targets import area_around
from canonical.tools.compare import compare
from canonical.tools.search import search
from documents.narratives.gathering import Caller, bar_in, call_plainly, project_record
from documents.narratives.telling import Narrative
from proppie.drafts import Draft
from proppie.facts import Derivation, Fact, Subject, Unit

# Registered figures come first. One basis is never set against the other.
BASES = ("registered", "asking")
COMPARABLES = 5


@dataclass(frozen=True)
class Case:
    project: Subject
    rate: Fact | None
    area_rate: Fact | None
    gap: Fact | None
    comparables: list[Fact]
    gross_yield: Fact | None

    @property
    def facts(self) -> list[Fact]:
        behind = self.gross_yield and self.gross_yield.derivation
        own = (self.rate, self.area_rate, self.gap, *self.comparables, self.gross_yield)
        return [*filter(None, own), *(behind.inputs if behind else ())]

    def write(self, draft: Draft) -> None:
        if self.rate is None:
            draft.say(_("I don’t have a price for {project}."), project=self.project)
        for rate in filter(None, (self.rate, self.area_rate)):
            draft.say(_("{f.label} for {f.subject}: {f} (n={f.n}, {f.window})."), f=rate)
            if rate.sample and rate.sample.is_thin:
                draft.say(_("That is limited data (n={f.n})."), f=rate)
        if self.gap:
            draft.say(_("{f.label} for {f.subject}: {f} {f.qualifier}."), f=self.gap)
        if self.comparables:
            rows = [(f.subject, f, draft.phrase("{f.n}", f=f)) for f in self.comparables]
            label = draft.phrase("{f.label}", f=self.comparables[0])
            draft.table([_("Comparable project"), label, _("Sample size")], rows)
        draft.start()
        if self.gross_yield:
            wording = _("{f.label} in {f.subject}, for a {f.qualifier}: {f}.")
            draft.say(wording, f=self.gross_yield)
            draft.say(_("Gross yield means rent before tax, upkeep and empty months."))
        else:
            draft.say(
                _("I don’t have both rents and prices for the area, so I don’t know the yield.")
            )


def alpha_narrative(named: str, call: Caller = call_plainly) -> Narrative:
    project, record = project_record(call, named, RATES)
    area = area_around(project.key)
    market, sized = ToolResult(), ToolResult()
    if area:
        where = {"entity_type": "micromarket", "entity_id": area.subject.key}
        market = call(search, **where, attributes_requested=RATES)
        medians = [f"{basis}_{of}_median" for basis in BASES for of in ("rent", "price")]
        sized = call(
            search, **where, attributes_requested=medians, filters={"bedrooms": USUAL_BEDROOMS}
        )
    rate = _first(record)
    area_rate = market.fact(rate.attribute) if rate else _first(market)
    alike = call(compare, entity_id=project.key, k=COMPARABLES)
    basis = next((fact.attribute for fact in (rate, area_rate) if fact), RATES[0])
    others = [alike.about(each.entity_id).fact(basis) for each in alike.comparables]
    gap = _gap(rate, area_rate) if rate and area_rate else None
    case = Case(project, rate, area_rate, gap, list(filter(None, others)), gross_yield_of(sized))
    return Narrative(
        "alpha_narrative",
        case.facts,
        case.write,
        bar=bar_in(record),
        is_empty=not case.facts,
        closing=_("Floor, age and finish all move a price, and these rows do not allow for them."),
    )


def _first(result: ToolResult) -> Fact | None:
    return next(filter(None, map(result.fact, RATES)), None)


def _gap(rate: Fact, area_rate: Fact) -> Fact | None:
    percent = round(100 * (rate.figure / area_rate.figure - 1), 1)
    side = _("above") if percent > 0 else _("below")
    formula = "the project's median rate ÷ the area's − 1"
    return (
        _derived("area_rate_gap", abs(percent), side, formula, rate, area_rate) if percent else None
    )


def gross_yield_of(sized: ToolResult) -> Fact | None:
    for basis in BASES:
        rent, price = sized.fact(f"{basis}_rent_median"), sized.fact(f"{basis}_price_median")
        if rent and price and rent.qualifier and rent.qualifier == price.qualifier:
            percent = round(100 * 12 * (rent.figure / price.figure), 1)
            formula = f"12 × median {basis} rent ÷ median {basis} price"
            return _derived("gross_yield", percent, rent.qualifier, formula, rent, price)
    return None


def _derived(attribute: str, percent: float, qualifier: str, formula: str, *inputs: Fact) -> Fact:
    """It is no surer than the thinnest sample behind it."""
    thinnest = min(inputs, key=lambda fact: fact.sample.n if fact.sample else 0)
    return Fact(
        subject=inputs[0].subject,
        attribute=attribute,
        value=percent,
        unit=Unit.PERCENT,
        qualifier=qualifier,
        passport=thinnest.passport,
        sample=thinnest.sample and thinnest.sample.model_copy(update={"range": None}),
        derivation=Derivation(formula=formula, inputs=inputs),
    )
