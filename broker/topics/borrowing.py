"""EMI, what a buyer can afford, and renting against buying."""

from functools import partial

from django.utils.translation import gettext as _

from audit.toolbox import ToolResult
from broker.planning.plan import Ask, Intent
from broker.topics import answers
from broker.writing.calculations import (
    ask_once,
    remembered,
    say_if_any,
    say_small_print,
    with_loose,
)
from broker.writing.offers import offer_work
from broker.writing.reply import Reply
from canonical.tools.emi import emi
from canonical.tools.rent_or_buy import rent_or_buy


@answers(Intent.EMI)
def loan_repayment(ask: Ask, reply: Reply) -> None:
    ask = with_loose(ask, reply, percent="interest_rate", months="tenure")
    slots = ask.slots
    is_sum_a_loan = slots.loose and slots.loose.money == slots.price and not slots.loose.is_price
    if slots.price and not slots.loan and is_sum_a_loan:
        # "EMI on 60 lakh" names a loan. "EMI on a 60 lakh flat" names a price.
        slots = slots.model_copy(update={"loan": slots.price, "price": None})
        ask = remembered(ask, reply, slots)
    if not (slots.loan or slots.purchase_price):
        if slots.income or slots.emi_budget:
            what_fits(ask, reply)
            return
        question = _("How much would you borrow? The interest rate and the years help too.")
        ask_once(ask, reply, question, "loan")
        return
    result = _worked_out(ask, reply, price=slots.purchase_price, loan_amount=slots.loan)
    _say_repayment(reply, result)
    reply.start()
    _say_cash(reply, result)
    say_small_print(reply, result)
    reply.offer(_("redo it over a shorter term"), _("What is the EMI over 15 years?"))
    reply.offer(_("work out what you can afford"), _("How much can I afford?"))
    offer_work(reply)


@answers(Intent.AFFORD)
def what_fits(ask: Ask, reply: Reply) -> None:
    ask = with_loose(ask, reply, percent="interest_rate", months="tenure")
    slots = ask.slots
    if not (slots.income or slots.emi_budget):
        question = _(
            "What is your household’s take-home income each month? Tell me your savings and any "
            "EMIs that you already pay too."
        )
        ask_once(ask, reply, question, "income")
        return
    price = slots.purchase_price
    result = _worked_out(ask, reply, price=price, loan_amount=slots.loan if price else None)
    say = partial(say_if_any, reply, result)
    say(
        _("With savings of {savings}, the highest price within reach is about {price}."),
        savings="buyer_savings",
        price="reachable_price",
    )
    say(_("By lender, that price within reach could be {ends}."), ends="reachable_price__range")
    say(
        _("An income of {income} supports a loan of about {loan}."),
        income="buyer_income",
        loan="loan_by_income",
    )
    say(_("An EMI of {emi} repays a loan of about {loan}."), emi="emi_budget", loan="loan_by_emi")
    say(_("By lender, the income could support {ends}."), ends="loan_by_income__range")
    say(_("The room for a new EMI is about {room}."), room="emi_room")
    reply.start()
    _say_cash(reply, result)
    _say_repayment(reply, result)
    say_small_print(reply, result)
    if slots.savings is None:
        question = _("How much have you saved? With that I can work out the price within reach.")
        ask_once(ask, reply, question, "savings")
    else:
        reply.offer(_("compare owning with renting"), _("Compare renting and buying"))
        offer_work(reply)


@answers(Intent.RENT_OR_BUY)
def owning_against_renting(ask: Ask, reply: Reply) -> None:
    slots = ask.slots
    if not (price := slots.purchase_price):
        reply.say(_("That choice is yours, but I can show a range for owning against renting."))
        question = _("What is the home’s price? Tell me the rent of one like it, and any loan too.")
        ask_once(ask, reply, question, "price")
        return
    loan = {"amount": slots.loan, "rate": slots.interest_rate, "tenure": slots.tenure}
    home = _purchase(ask) | {
        "price": price,
        "rent": slots.rent,
        "bedrooms": slots.bedrooms,
        "loan_details": loan if slots.loan else None,
    }
    years = max(1, round(slots.years)) if slots.years else None
    result = reply.call(rent_or_buy, home=home, horizon_years=years)
    leads = result.every("owning_lead")
    say = partial(say_if_any, reply, result)
    say(
        _("The choice is yours; here is a range, assuming a price of {price} and rent of {rent}."),
        price="purchase_price",
        rent="assumed_rent",
    )
    say(
        _("Over a horizon of {years}, the owner’s lead over a tenant could be {lead}."),
        years="simulation_horizon",
        lead=f"owning_lead__{leads[-1].qualifier}",
    )
    reply.say(_("A minus sign means that the tenant is ahead."))
    say(
        _("On the assumptions below, the chance that owning leads is {chance}."),
        chance="owning_lead_chance",
    )
    reply.fan(leads)
    say_small_print(reply, result)
    reply.offer(_("redo it for a longer stay"), _("Renting against buying over 20 years"))
    offer_work(reply)


def _purchase(ask: Ask) -> dict[str, object]:
    said = {"buyer_type": ask.slots.buyer_type, "under_construction": ask.slots.under_construction}
    if ask.projects:
        return said | {"entity_id": ask.projects[0].key}
    return said | {"city": ask.places[0].name if ask.places else None}


def _worked_out(ask: Ask, reply: Reply, **sums: float | None) -> ToolResult:
    slots = ask.slots
    return reply.call(
        emi,
        **sums,
        **_purchase(ask),
        rate=slots.interest_rate,
        tenure_years=slots.tenure,
        monthly_income=slots.income,
        existing_emis=slots.existing_emis,
        emi_budget=slots.emi_budget,
        savings=slots.savings,
    )


def _say_repayment(reply: Reply, result: ToolResult) -> None:
    say = partial(say_if_any, reply, result)
    if not say(_("The EMI is {emi}, on a loan of {loan}."), emi="emi", loan="loan_amount"):
        return
    say(
        _("That is at a loan rate of {rate}, for a tenure of {years}."),
        rate="loan_rate",
        years="loan_tenure",
    )
    say(
        _("Interest over the loan comes to {interest}, so the total repaid is {total}."),
        interest="loan_interest",
        total="loan_repaid",
    )
    say(_("The share of your income that goes in EMIs is {share}."), share="income_share")


def _say_cash(reply: Reply, result: ToolResult) -> None:
    say = partial(say_if_any, reply, result)
    say(
        _("At a price of {price}, the down payment is {down}."),
        price="purchase_price",
        down="down_payment",
    ) or say(_("At the price within reach, the down payment is {down}."), down="down_payment")
    say(_("With the costs of buying, the cash needed is about {cash}."), cash="cash_needed")
    say(_("That leaves a shortfall in your savings of {gap}."), gap="cash_shortfall")
