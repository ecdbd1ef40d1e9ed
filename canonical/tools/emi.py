from dataclasses import replace
from decimal import Decimal
from typing import Annotated, Self

from django.utils import timezone
from django.utils.translation import gettext as _
from pydantic import AliasChoices, Field, model_validator

from audit.toolbox import ToolInput, tool
from canonical.calculations import Calculation
from canonical.purchase_input import Buyer, Figure, Interest, Price, Rupees
from canonical.selectors.sites import Site, site_find
from proppie.finance.affordability import (
    cash_for,
    financed,
    loan_by_emi,
    loan_by_income,
    price_within_reach,
)
from proppie.finance.amounts import Amount
from proppie.finance.costs import costs_of
from proppie.finance.loans import repayment
from proppie.finance.purchase import Loan, Purchase
from proppie.finance.sheet import Sheet
from proppie.rules.jurisdictions import STATEWIDE

# Of all that `costs` finds, what bears on a loan.
FROM_COSTS = {"costs_total", "costs_all_in", "loan_to_value", "loan_to_value_limit", "loan_limit"}
COSTS_TOPICS = {"loan to value", "construction status", "jurisdiction"}


class EmiInput(ToolInput):
    loan_amount: Price | None = Field(
        default=None, validation_alias=AliasChoices("loan_amount", "loan", "principal", "amount")
    )
    rate: Interest | None = Field(
        default=None,
        validation_alias=AliasChoices("rate", "interest_rate", "annual_rate"),
        description="Percent a year.",
    )
    tenure_years: Annotated[Figure, Field(ge=Decimal("0.25"), le=40)] | None = Field(
        default=None, validation_alias=AliasChoices("tenure_years", "tenure", "years")
    )
    price: Price | None = Field(default=None, description="Without a loan, the largest is taken.")
    monthly_income: Price | None = Field(default=None, description="The household's take-home.")
    existing_emis: Rupees | None = Field(default=None, description="A month.")
    emi_budget: Price | None = Field(default=None, description="The most they would pay a month.")
    savings: Rupees | None = Field(default=None, description="Cash for the purchase.")
    city: str | None = Field(default=None, description="For stamp duty.")
    entity_id: str | None = Field(default=None, description="A project, in place of `city`.")
    buyer_type: Buyer | None = None
    under_construction: bool | None = None

    @model_validator(mode="after")
    def _has_a_start(self) -> Self:
        if not (self.loan_amount or self.price or self.monthly_income or self.emi_budget):
            raise ValueError("give loan_amount, price, monthly_income or emi_budget")
        if self.loan_amount and self.price and self.loan_amount > self.price:
            raise ValueError("the loan is more than the price")
        return self


@tool
def emi(request: EmiInput) -> Calculation:
    """A home loan's EMI and total interest, and what a buyer can afford.

    From income: the loan that lenders' usual share of it supports. With savings too: the highest
    price within the RBI's loan-to-value limit, after the costs of buying.
    """
    is_placed = request.city or request.entity_id
    where = {"city": request.city or "", "entity_id": request.entity_id or ""}
    site = site_find(**where) if is_placed else Site(STATEWIDE)
    sheet = Sheet(site.subject, timezone.localdate(), site.location.is_demo)
    terms = Loan(request.loan_amount or Decimal(0), request.rate, request.tenure_years)
    income, existing = request.monthly_income, request.existing_emis or Decimal(0)
    sheet.given("buyer_income", income)
    sheet.given("existing_emis", request.existing_emis)
    sheet.given("buyer_savings", request.savings)
    sheet.given("purchase_price", request.price)
    sheet.given("loan_amount", request.loan_amount)
    if income and request.existing_emis is None:
        sheet.assume("other loans", _("I took it that you pay no other EMI."))
    most = loan_by_income(sheet, income, existing, terms) if income else None
    if request.emi_budget:
        chosen = loan_by_emi(sheet, request.emi_budget, terms)
        most = most.capped(chosen) if most else chosen
    purchase = Purchase(
        request.price or Decimal(0),
        site.location,
        sheet.on,
        buyer_type=request.buyer_type,
        under_construction=request.under_construction,
    )
    if most and request.savings is not None:
        reach = _reach_enter(sheet, purchase, terms, most, request.savings)
        if not (request.price or request.loan_amount):
            purchase = financed(replace(purchase, price=reach), terms, most=most.value)
    loan = terms if request.loan_amount else purchase.loan
    if request.price and not loan:
        loan = financed(purchase, terms, most=None).loan
        sheet.assume("loan", _("I took the largest loan that the RBI's limit allows."))
    if purchase.price:
        _purchase_enter(sheet, replace(purchase, loan=loan), request.savings)
    if loan:
        payment = repayment(sheet, loan)
        if income:
            share = Amount.of(100 * (payment + existing) / income).rounded(Decimal("0.1"))
            formula = _("(this EMI + existing EMIs) ÷ income")
            sheet.worked("income_share", share, formula, "emi", "existing_emis", "buyer_income")
    return Calculation.of(sheet)


def _reach_enter(
    sheet: Sheet, like: Purchase, terms: Loan, most: Amount, savings: Decimal
) -> Decimal:
    ends = (most.value, most.low, most.high)
    reach = Amount(*(price_within_reach(like, terms, most=end, savings=savings) for end in ends))
    rules = [sheet.rule("income_share_limit"), sheet.rule("loan_to_value_limit", size=most.value)]
    formula = _(
        "the highest price whose down payment and costs of buying fit the savings, with the loan "
        "held to both the income and the RBI's limit"
    )
    inputs = ["loan_by_income", "loan_by_emi", "buyer_savings"]
    sheet.figure("reachable_price", reach, formula, rules, inputs=inputs, has_middle=True)
    text = _("All the savings go into the purchase, with nothing kept back for emergencies.")
    sheet.assume("savings", text)
    return reach.value


def _purchase_enter(sheet: Sheet, purchase: Purchase, savings: Decimal | None) -> None:
    borrowed = purchase.loan.amount if purchase.loan else Decimal(0)
    sheet.facts += [
        fact
        for fact in costs_of(purchase, subject=sheet.subject).sheet.facts
        if (fact.attribute in FROM_COSTS or fact.qualifier in COSTS_TOPICS)
        and fact not in sheet.facts
    ]
    if borrowed and not any(fact.attribute == "loan_amount" for fact in sheet.facts):
        formula = _("the largest loan within the limits")
        sheet.worked("loan_amount", borrowed, formula, "loan_limit", "loan_by_income")
    prices = ("purchase_price", "reachable_price", "loan_amount")
    sheet.worked("down_payment", purchase.price - borrowed, _("price − loan"), *prices)
    cash = Amount.of(cash_for(purchase)).rounded()
    formula = _("down payment + statutory costs + the middle of each market charge")
    sheet.worked("cash_needed", cash, formula, "down_payment", "costs_total", "costs_all_in")
    if savings is not None and cash.value > savings:
        formula = _("cash needed − savings")
        sheet.worked("cash_shortfall", cash - savings, formula, "cash_needed", "buyer_savings")
