from decimal import Decimal
from typing import Self

from django.utils import timezone
from django.utils.translation import gettext as _
from pydantic import AliasChoices, Field, model_validator

from audit.toolbox import ToolInput, tool
from canonical.calculations import Calculation, Day
from canonical.purchase_input import Interest, Price
from proppie.facts import Subject
from proppie.finance.lateness import Payment, late_interest_enter, mclr_enter
from proppie.finance.sheet import Sheet
from proppie.jsonlines import BadInputError

MOST_PAYMENTS = 100


class Instalment(ToolInput):
    amount: Price
    date: Day | None = None


class LateInterestInput(ToolInput):
    possession_date: Day = Field(description="The date in the agreement, not MahaRERA's.")
    amount_paid: Price | None = Field(
        default=None, validation_alias=AliasChoices("amount_paid", "paid", "amount")
    )
    payments: list[Instalment] = Field(
        default=[], max_length=MOST_PAYMENTS, description="In place of `amount_paid`."
    )
    until: Day | None = Field(default=None, description="When possession was given; else today.")
    mclr: Interest | None = Field(
        default=None, description="SBI's highest MCLR, only if the user gave it. Never guess it."
    )

    @model_validator(mode="after")
    def _is_paid_one_way(self) -> Self:
        if bool(self.amount_paid) == bool(self.payments):
            raise ValueError("give amount_paid, or else payments")
        return self


@tool
def late_interest(request: LateInterestInput) -> Calculation:
    """Interest that section 18 of the RERA Act sets for late possession.

    Simple interest at SBI's highest MCLR plus 2%, from the agreement's date. If `needs` lists
    `mclr`, ask the user for that rate. Dated payments also give the refund on withdrawing.
    """
    today = timezone.localdate()
    sheet = Sheet(Subject(name=_("Your purchase"), kind="purchase"), today)
    due, until = request.possession_date, request.until or today
    payments = _payments(request)
    if any(payment.on and payment.on > until for payment in payments):
        raise BadInputError(_("A payment is dated after the day that interest is counted to."))
    sheet.rule("delay_interest_margin")
    sheet.given("promised_possession", due)
    sheet.given("amount_paid", sum((each.amount for each in payments), Decimal(0)))
    if request.until:
        sheet.given("interest_until", until)
    else:
        sheet.worked("interest_until", until, _("today"))
        sheet.assume("possession", _("I took it that you do not have possession yet."))
    days = max(0, (until - due).days)
    formula = _("days from the agreed date")
    sheet.worked("days_late", Decimal(days), formula, "promised_possession", "interest_until")
    if not days:
        return Calculation.of(sheet)
    if (mclr := mclr_enter(sheet, request.mclr, on=until)) is None:
        return Calculation.of(sheet, needs=("mclr",))
    late_interest_enter(sheet, payments, due=due, until=until, mclr=mclr)
    text = _("I allowed for no grace period or extension. Your agreement may have one.")
    sheet.assume("grace period", text)
    return Calculation.of(sheet)


def _payments(request: LateInterestInput) -> list[Payment]:
    """One for each day, in order."""
    if request.amount_paid:
        return [Payment(request.amount_paid)]
    days = sorted({each.date for each in request.payments}, key=str)
    return [
        Payment(sum((p.amount for p in request.payments if p.date == day), Decimal(0)), day)
        for day in days
    ]
