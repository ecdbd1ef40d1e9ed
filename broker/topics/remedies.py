"""After paying: interest for late possession, and cancelling a booking."""

from datetime import timedelta
from functools import partial

from django.utils import timezone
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
from broker.writing.passages import say_law
from broker.writing.reply import Reply
from canonical.tools.cancellation import cancellation
from canonical.tools.late_interest import late_interest
from proppie.rules import rule_statement

DAYS_A_MONTH = 365.25 / 12


@answers(Intent.LATE_INTEREST)
def interest_for_delay(ask: Ask, reply: Reply) -> None:
    ask = with_loose(ask, reply, day="promised_on")
    slots, loose = ask.slots, ask.slots.loose
    if not slots.paid:
        ask = with_loose(ask, reply, money="paid")
    if loose and loose.months and not (slots.promised_on or slots.handed_over_on):
        # "It is 18 months late."
        due = timezone.localdate() - timedelta(round(loose.months * DAYS_A_MONTH))
        ask = remembered(ask, reply, ask.slots.model_copy(update={"promised_on": due}))
    slots = ask.slots
    if not (slots.paid and slots.promised_on):
        _say_rule(ask, reply)
        _ask_for_terms(ask, reply)
        _hand_to_lawyer(reply)
        return
    result = reply.call(
        late_interest,
        possession_date=slots.promised_on,
        amount_paid=None if slots.payments else slots.paid,
        payments=slots.payments and [{"amount": p.amount, "date": p.on} for p in slots.payments],
        until=slots.handed_over_on,
        mclr=slots.mclr,
    )
    _say_interest(reply, result, is_waiting=not slots.handed_over_on)
    reply.start()
    reply.say("{rule}", rule=rule_statement("delay_interest_margin"))
    if result.needs:
        question = _(
            "What is SBI’s highest MCLR now? It changes often and I do not hold it. Look under "
            "Interest Rates, then MCLR, on SBI’s website, and take the highest in the table."
        )
        ask_once(ask, reply, question, "mclr")
    else:
        say_small_print(reply, result)
        offer_work(reply)
    _hand_to_lawyer(reply)


@answers(Intent.CANCELLATION)
def deduction_on_cancelling(ask: Ask, reply: Reply) -> None:
    ask = with_loose(ask, reply, day="allotted_on")
    slots = ask.slots
    if slots.loose and slots.loose.months is not None:
        issued = timezone.localdate() - timedelta(round(slots.loose.months * DAYS_A_MONTH))
        ask = remembered(ask, reply, slots := slots.model_copy(update={"allotted_on": issued}))
    result = reply.call(
        cancellation,
        price=slots.purchase_price,
        allotment_date=slots.allotted_on,
        amount_paid=slots.paid,
        agreement_signed=slots.agreement_signed,
    )
    rates = result.every("cancellation_rate")
    say = partial(say_if_any, reply, result)
    say(_("The deduction on cancelling is at most {cut}."), cut="cancellation_deduction")
    if len(rates) == 1:
        say(_("That goes by {days} since the allotment letter."), days="days_since_allotment")
        reply.say(_("The deduction rate then is {rate} of the unit’s cost."), rate=rates[0])
    elif rates:
        reply.say(_("The deduction goes by the days since the allotment letter."))
        columns = [_("Time since the letter"), _("Most deducted, of the unit’s cost")]
        reply.table(columns, [[reply.phrase("{r.qualifier}", r=rate), rate] for rate in rates])
        say_law(ask, reply)
    say(
        _("You paid {paid}, so the refund is {refund}."),
        paid="amount_paid",
        refund="cancellation_refund",
    )
    say_small_print(reply, result)
    if "price" in result.needs:
        ask_once(ask, reply, _("What is the price of the flat, before taxes?"), "price")
    elif result.needs:
        question = _("What is the date on your allotment letter?")
        if not slots.purchase_price:
            question += " " + _("Tell me the price of the flat too.")
        ask_once(ask, reply, question, "allotted_on", "price")
    else:
        offer_work(reply)
    _hand_to_lawyer(reply)


def _say_rule(ask: Ask, reply: Reply) -> None:
    reply.say("{rule}", rule=rule_statement("delay_interest_margin"))
    if not (ask.slots.paid or ask.slots.promised_on):
        say_law(ask, reply)


def _ask_for_terms(ask: Ask, reply: Reply) -> None:
    questions = {
        "promised_on": _("What is the possession date in your agreement?"),
        "paid": _("How much have you paid? A total will do, or each payment with its date."),
    }
    wanted = [slot for slot in questions if not getattr(ask.slots, slot)]
    ask_once(ask, reply, " ".join(questions[slot] for slot in wanted), *wanted)


def _say_interest(reply: Reply, result: ToolResult, *, is_waiting: bool) -> None:
    say = partial(say_if_any, reply, result)
    days = result.fact("days_late")
    if not (days and days.value):
        wording = _("No interest is due by this rule, since the agreement allows until {due}.")
        say(wording, due="promised_possession")
        return
    say(
        _("The interest for delay comes to {interest}, on the {paid} that you paid."),
        interest="late_interest",
        paid="amount_paid",
    )
    say(
        _("From the agreement’s date of {due}, counted until {until}, there are {days}."),
        due="promised_possession",
        until="interest_until",
        days="days_late",
    )
    say(
        _("SBI’s highest MCLR is {mclr}, so the interest rate for delay is {rate}."),
        mclr="sbi_mclr",
        rate="late_interest_rate",
    )
    if is_waiting:
        say(_("Further interest runs at {more} until possession."), more="late_interest_monthly")
        say(
            _("Counted from each payment, the refund on withdrawing is {refund}, with interest."),
            refund="withdrawal_refund",
        )
    rows = [
        [reply.phrase("{f.qualifier}", f=fact), result.fact("amount_paid", fact.qualifier), fact]
        for fact in result.facts
        if fact.attribute == "late_interest" and fact.qualifier
    ]
    if rows[1:]:
        reply.table([_("Paid on"), _("Amount paid"), _("Interest for delay")], rows)


def _hand_to_lawyer(reply: Reply) -> None:
    reply.note(
        _(
            "What you can claim is a question for a lawyer, who will want your allotment letter, "
            "agreement and receipts."
        )
    )
