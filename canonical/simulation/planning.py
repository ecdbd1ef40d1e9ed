"""Turn a request into a scenario in which every number is settled and accounted for."""

from dataclasses import replace
from datetime import date
from decimal import Decimal
from typing import Any

from django.utils import timezone
from django.utils.translation import gettext as _

from canonical.selectors.projects import BARRED_STATUSES
from canonical.selectors.readings import Dossier, dossier_of
from canonical.selectors.sites import Site
from canonical.simulation.ledger import AssumptionLedger
from canonical.simulation.market import growth_settle, price_settle, rent_settle
from canonical.simulation.shapes import Asset, Assumptions, Plan, SimulateInput
from proppie import formats
from proppie.facts import Passport
from proppie.finance.costs import costs_of
from proppie.finance.holding import Scenario
from proppie.finance.purchase import Loan
from proppie.jsonlines import BadInputError
from proppie.rules import rule, rule_if_any, rules_in_force
from proppie.rules.jurisdictions import STATEWIDE


def plan_of(request: SimulateInput, asset: Asset) -> Plan:
    is_placed = asset.city or asset.entity_id or asset.jurisdiction
    site, today = asset.site() if is_placed else Site(STATEWIDE), timezone.localdate()
    said = _said(asset, request.assumptions or Assumptions())
    ledger = AssumptionLedger(site.subject, today, site.location.is_demo, said)
    price_settle(ledger, site, asset)
    growth_settle(ledger, site)
    _use_settle(ledger, site, asset)
    loan = _loan_settle(ledger)
    is_unbuilt = _possession_settle(ledger, site, asset)
    _entry_costs_settle(ledger, site, asset, loan=loan, is_unbuilt=is_unbuilt)
    ledger.settle("flat_volatility", "sale_spread", "income_tax_rate")
    _exit_settle(ledger)
    _limits_warn(ledger, asset)
    values: dict[str, Any] = {name: each.value for name, each in ledger.assumed.items()}
    values.pop("rental_yield", None)
    slabs = rules_in_force("tax_surcharge_rate", on=today)
    scenario = Scenario(
        seed=request.seed,
        n_paths=request.n_paths,
        horizon_years=request.horizon_years,
        rent_deduction=float(rule("rent_deduction_rate", on=today).amount.value),
        long_term_months=float(rule("long_term_months", on=today).amount.value),
        surcharges=tuple((float(slab.above or 0), float(slab.amount.value)) for slab in slabs),
        **values,
    )
    return Plan(
        scenario=scenario,
        subject=site.subject,
        is_demo=site.location.is_demo,
        assumed=ledger.assumed,
        facts=tuple(ledger.facts),
    )


def _said(asset: Asset, assumptions: Assumptions) -> dict[str, Any]:
    """Everything that the user gave. An assumption overrules the same thing said of the asset."""
    loan = asset.loan_details.loan if asset.loan_details else None
    said = {
        "price": asset.property_value,
        "rent": asset.rent if assumptions.rental_yield is None else None,
        "months_to_possession": asset.months_to_possession,
        "loan_amount": loan and loan.amount,
        "loan_rate": loan and loan.rate,
        "loan_tenure": loan and loan.years,
    } | {name: value for name, value in assumptions if value is not None}
    return {name: value for name, value in said.items() if value is not None}


def _use_settle(ledger: AssumptionLedger, site: Site, asset: Asset) -> None:
    is_plot = asset.property_type == "plot"
    if not ledger.from_user("use"):
        earns = not is_plot or {"rent", "rental_yield"} & ledger.said.keys()
        passport = Passport(source=_("PropPie's default"), as_of=ledger.today)
        ledger.enter("use", "let" if earns else "empty", "default", passport)
    use = str(ledger.assumed["use"].value)
    texts = {
        "let": _("The property is let, and the rent is taxed."),
        "self": _("You live in it, and the rent that you save counts as a return."),
        "empty": _("The property earns no rent."),
    }
    ledger.explain("use", texts[use])
    if use != "empty":
        rent_settle(ledger, site, asset)
    ledger.settle("rent_growth", "property_tax")
    if use == "let":
        ledger.settle("vacancy")
    if not is_plot or "upkeep" in ledger.said:
        ledger.settle("upkeep")


def _loan_settle(ledger: AssumptionLedger) -> Loan | None:
    amount = ledger.said.get("loan_amount")
    if not (ledger.from_user("loan_amount") and amount):
        return None
    if amount >= ledger["price"]:
        raise BadInputError(_("The loan must be less than the price."))
    ledger.settle("loan_rate", "loan_tenure")
    text = _("The loan of %(amount)s runs for %(years)s years at a fixed %(rate)s%%.") % {
        "amount": formats.rupees(amount),
        "years": formats.number(ledger["loan_tenure"]),
        "rate": formats.number(ledger["loan_rate"]),
    }
    ledger.explain("loan_amount", text)
    return Loan(amount)


def _possession_settle(ledger: AssumptionLedger, site: Site, asset: Asset) -> bool:
    """Whether the property is still to be built."""
    dossier = dossier_of(site.project) if site.project else None
    is_stopped = _status_warn(ledger, dossier) if dossier else False
    filed = _filed_possession(ledger, dossier) if dossier and not is_stopped else None
    is_unbuilt = asset.under_construction
    if is_unbuilt is None:
        is_unbuilt = bool(ledger.said.get("months_to_possession", filed or is_stopped))
        if not is_unbuilt and asset.property_type != "plot":
            passport = Passport(source=_("PropPie's default"), as_of=ledger.today)
            text = _("I took the property to be complete, with no GST and no wait for possession.")
            ledger.fact_add("simulation_assumption", text, passport, qualifier="possession")
    if not is_unbuilt:
        return False
    if filed and "months_to_possession" not in ledger.said:
        ledger.enter("months_to_possession", filed[0], "data", filed[1])
    else:
        ledger.settle("months_to_possession")
    ledger.settle("delay_chance", "delay_months", "stall_chance", "stall_recovery")
    text = _(
        "The whole price is paid at the start, and there is no rent until possession. The chances "
        "of delay and of stalling are general assumptions, not findings about any project."
    )
    ledger.explain("delay_chance", text)
    return True


def _status_warn(ledger: AssumptionLedger, dossier: Dossier) -> bool:
    """Whether the project's registration ended before it was finished."""
    status = dossier.fact("registration_status")
    if status is None or status.value not in BARRED_STATUSES:
        return False
    meaning = rule_if_any("registration_status_rule", str(status.value), on=ledger.today)
    text = _(
        "MahaRERA's status for this project is “%s”. These figures carry only the usual risks, so "
        "they leave that out."
    )
    text = f"{text % status.value} {meaning.statement if meaning else ''}".strip()
    ledger.warn("registration status", text, status.passport)
    return True


def _filed_possession(ledger: AssumptionLedger, dossier: Dossier) -> tuple[int, Passport] | None:
    """Months to a project's filed date, if that is still ahead."""
    status = dossier.fact("registration_status")
    if dossier.completion is None or (status and status.value == "completed"):
        return None
    due = dossier.fact_of(dossier.completion.current)
    if not isinstance(due.value, date) or due.value <= ledger.today:
        text = _("The filed completion date has passed, and the data does not say if it was met.")
        ledger.warn("completion date", text, due.passport)
        return None
    return max(1, formats.months_between(ledger.today, due.value)), due.passport


def _entry_costs_settle(
    ledger: AssumptionLedger, site: Site, asset: Asset, *, loan: Loan | None, is_unbuilt: bool
) -> None:
    purchase = asset.purchase(Decimal(str(ledger["price"])), site.location, ledger.today)
    costs = costs_of(
        replace(purchase, loan=loan, under_construction=is_unbuilt), subject=site.subject
    )
    ledger.facts += [fact for fact in costs.sheet.facts if fact.attribute == "cost_warning"]
    if not ledger.from_user("entry_costs"):
        all_in = next(fact for fact in costs.sheet.facts if fact.attribute == "costs_all_in")
        amount = costs.all_in.value + purchase.builder_extras
        ledger.enter("entry_costs", amount, "default", all_in.passport)
        text = _("Buying in %(place)s is taken to cost %(amount)s on top of the price.")
        figures = {"place": site.location.name, "amount": formats.rupees(amount)}
        ledger.explain("entry_costs", text % figures)


def _exit_settle(ledger: AssumptionLedger) -> None:
    fee, gst = (
        rule("brokerage_rate", on=ledger.today),
        rule("gst_rate", "services", on=ledger.today),
    )
    ledger.from_rules("exit_costs", fee.amount.plus_percent(gst.amount).value, fee, gst)
    tax, cess = (rule(key, on=ledger.today) for key in ("capital_gains_rate", "tax_cess_rate"))
    ledger.from_rules("capital_gains_tax", tax.amount.plus_percent(cess.amount).value, tax, cess)
    text = _(
        "Figures are after the costs of buying and selling and after tax, with no relief for "
        "reinvesting. They are in rupees of the day, not adjusted for inflation."
    )
    ledger.explain("capital_gains_tax", text)


def _limits_warn(ledger: AssumptionLedger, asset: Asset) -> None:
    if asset.property_type != "residential":
        text = _(
            "The price series and default yields are for homes, and may not suit this property."
        )
        ledger.warn("property type", text)
    unused = [*(asset.model_extra or {}), *sorted(ledger.said.keys() - ledger.assumed.keys())]
    if unused:
        names = ", ".join(name[:40] for name in unused[:20])
        ledger.warn("unused", _("These inputs had no bearing on this run: %s.") % names)
