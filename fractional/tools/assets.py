from django.utils import timezone
from pydantic import Field

from audit.toolbox import ToolInput, ToolResult, tool
from canonical.scoring import formulas, inputs
from canonical.scoring.reporting import scored
from canonical.selectors.readings import dossier_of
from canonical.tools.costs import costs
from fractional.analysis.comparables import peer_facts, premises_facts, rate_facts
from fractional.analysis.returns import Run
from fractional.analysis.roll import Roll
from fractional.models import Asset, Use
from fractional.selectors.assets import asset_area, asset_find, term_facts
from proppie.facts import Fact
from proppie.finance.scheme import Outlook, Scheme
from proppie.jsonlines import BadInputError


class AssetInput(ToolInput):
    asset_id: str = Field(
        min_length=1, max_length=200, coerce_numbers_to_str=True, description="Its id or name."
    )


class ReturnsInput(AssetInput):
    rent_growth: float = Field(Outlook.rent_growth, ge=-20, le=20, description="Percent a year.")
    void_months: float = Field(Outlook.void_months, ge=0, le=60)
    renewal_chance: float = Field(Outlook.renewal_chance, ge=0, le=100, description="Percent.")
    n_paths: int = Field(4_000, ge=100, le=20_000)
    seed: int = Field(1, ge=0, lt=2**53)


class ReturnsResult(ToolResult):
    # Every number that the run depends on. None where there is no whole rent roll to run.
    scheme: Scheme | None = None


@tool
def asset(request: AssetInput) -> ToolResult:
    """A fractional asset's stated terms, what its rent roll shows, and its own title report."""
    found = asset_find(request.asset_id)
    roll = Roll(found, timezone.localdate()).facts()
    terms = term_facts(found).values()
    return ToolResult(facts=[*terms, *roll, *rate_facts(found), *_title_facts(found)])


@tool
def asset_comparables(request: AssetInput) -> ToolResult:
    """Assets of the same use in the same city, and deeds and listings of like premises nearby."""
    found, today = asset_find(request.asset_id), timezone.localdate()
    area = asset_area(found)
    premises = premises_facts(found, area, today=today) if area else []
    return ToolResult(facts=[*premises, *peer_facts(found, today=today)])


@tool
def asset_returns(request: ReturnsInput) -> ReturnsResult:
    """The range of a fractional asset's returns, before and after every fee, with assumptions."""
    found, today = asset_find(request.asset_id), timezone.localdate()
    if Roll(found, today).gross_yield is None:
        return ReturnsResult()
    outlook = Outlook(
        **request.model_dump(include={"rent_growth", "void_months", "renewal_chance"})
    )
    run = Run(found, today, outlook, _statutory_costs(found))
    scheme = run.scheme()
    facts = run.facts(scheme, paths=request.n_paths, seed=request.seed)
    return ReturnsResult(facts=facts, scheme=scheme)


def _title_facts(found: Asset) -> list[Fact]:
    dossier = dossier_of(found.entity, attributes=formulas.TITLE_INPUTS)
    if not (findings := inputs.facts_held(dossier, formulas.TITLE_INPUTS)):
        return []
    outcome, subject = inputs.title_outcome(findings), found.entity.subject
    clarity = scored("title_clarity", subject, outcome, inputs=findings, is_demo=found.is_demo)
    return [*findings, *clarity.facts]


def _statutory_costs(found: Asset) -> Fact | None:
    if found.purchase_costs is not None or found.place is None:
        return None
    kind = "residential" if found.use == Use.RESIDENTIAL else "commercial"
    purchase = {"property_value": float(found.price), "property_type": kind}
    try:
        charged = costs(purchase | {"city": found.place.name, "buyer_type": "company"})
    except BadInputError:
        return None
    return next((fact for fact in charged.facts if fact.value == charged.total), None)
