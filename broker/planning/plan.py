"""A plan says what was asked, of what, with everything resolved. Equal plans get equal answers."""

from datetime import date
from enum import StrEnum, auto
from typing import Any, Literal

from proppie.amounts import SIZES
from proppie.facts import Frozen, Subject
from proppie.formats import SQM_PER_SQFT

# A larger percentage is a share of something, not a rate of interest.
HIGHEST_INTEREST = 20


class Intent(StrEnum):
    OVERVIEW = auto()
    COMPLETION = auto()
    STATUS = auto()
    BOOKINGS = auto()
    COMPLAINTS = auto()
    PROMOTER = auto()
    LOCATION = auto()
    NUMBER = auto()
    SIZE = auto()
    PROJECT_DETAIL = auto()
    FIND = auto()
    DEVELOPER = auto()
    PRICES = auto()
    RENTS = auto()
    MARKET = auto()
    PRICE_CHECK = auto()
    COSTS = auto()
    EMI = auto()
    AFFORD = auto()
    RENT_OR_BUY = auto()
    LATE_INTEREST = auto()
    CANCELLATION = auto()
    CARPET = auto()
    CHECK_PAPER = auto()
    ASK_PAPER = auto()
    COMPARE = auto()
    OUTLOOK = auto()
    TITLE = auto()
    POLICY = auto()
    SENTIMENT = auto()
    RISK = auto()
    FIT = auto()
    LAW = auto()
    DEFINE = auto()
    ADVICE = auto()
    LEGAL = auto()
    TAX = auto()
    BOOKING = auto()
    GREETING = auto()
    THANKS = auto()
    WORK = auto()
    FOLLOW_UP = auto()
    STORY = auto()
    OTHER = auto()


class Paid(Frozen):
    amount: float
    on: date | None = None


class Loose(Frozen):
    """Figures in the latest message that no word explains. The question decides what they are."""

    money: float | None = None
    # Whether the message speaks of the money as a home's.
    is_price: bool = False
    percent: float | None = None
    months: float | None = None
    day: date | None = None
    area: tuple[float, str] | None = None


# The kind of loose figure that can fill each slot.
FILLED_BY = {
    **dict.fromkeys(["price", "loan", "income", "savings", "paid"], "money"),
    **dict.fromkeys(["mclr", "loading"], "percent"),
    **dict.fromkeys(["promised_on", "allotted_on"], "day"),
    **dict.fromkeys(["carpet_sqft", "saleable_sqft"], "area"),
}


class Slots(Frozen):
    """What the buyer has said of their purchase and their search. None means not said."""

    price: float | None = None
    rate: float | None = None
    min_price: float | None = None
    max_price: float | None = None
    loan: float | None = None
    interest_rate: float | None = None
    reckoner_value: float | None = None
    rent: float | None = None
    bedrooms: int | None = None
    carpet_sqm: float | None = None
    years: float | None = None
    days: int | None = None
    buyer_type: Literal["male", "female", "joint", "company"] | None = None
    property_type: Literal["residential", "commercial", "plot"] | None = None
    under_construction: bool | None = None
    seller_is_nri: bool | None = None
    jurisdiction: str | None = None
    goal: Literal["self_use", "investment"] | None = None
    risk_tolerance: Literal["low", "medium", "high"] | None = None
    residency: Literal["resident", "nri"] | None = None
    status: str | None = None
    not_status: str | None = None
    with_complaints: bool | None = None
    due_from_year: int | None = None
    due_to_year: int | None = None
    order: Literal["price", "size"] | None = None
    offset: int | None = None
    tenure: float | None = None
    income: float | None = None
    savings: float | None = None
    existing_emis: float | None = None
    emi_budget: float | None = None
    paid: float | None = None
    payments: tuple[Paid, ...] | None = None
    promised_on: date | None = None
    handed_over_on: date | None = None
    allotted_on: date | None = None
    agreement_signed: bool | None = None
    mclr: float | None = None
    carpet_sqft: float | None = None
    built_up_sqft: float | None = None
    saleable_sqft: float | None = None
    loading: float | None = None
    loose: Loose | None = None
    # The slots that the Broker has just asked for.
    awaited: tuple[str, ...] | None = None

    @property
    def purchase_price(self) -> float | None:
        """The price as given, or else from the rate and the area, or else the budget."""
        if self.rate and self.carpet_sqm and not self.price:
            return round(self.rate * self.carpet_sqm / SQM_PER_SQFT)
        return self.price or self.max_price

    def updated(self, newer: "Slots") -> "Slots":
        wanted = [slot for slot in self.awaited or () if getattr(newer, slot) is None]
        newer = newer.adopting(**{FILLED_BY[slot]: slot for slot in wanted})
        said = {slot: value for slot, value in newer if value is not None}
        passing: dict[str, Any] = {"loose": None, "awaited": None}
        if newer.paid:
            passing["payments"] = None
        if not self.awaited and (newer.saleable_sqft or newer.built_up_sqft):
            # Another flat, so the last one's areas do not belong to it.
            passing |= dict.fromkeys(["saleable_sqft", "built_up_sqft", "loading"])
            if self.saleable_sqft or self.built_up_sqft:
                passing["carpet_sqft"] = None
        return self.model_copy(update=passing | said)

    def adopting(self, **slots: str) -> "Slots":
        """Move loose figures into slots, by their kind: `adopting(money="paid")`."""
        update: dict[str, Any] = {}
        for kind, slot in slots.items():
            if (value := getattr(self.loose, kind, None)) is None:
                continue
            if kind == "money" and slot != "price" and self.loose and self.loose.is_price:
                continue
            if kind == "money":
                update |= {each: None for each in ("price", "rate") if getattr(self, each) == value}
            elif kind == "area":
                value = round(value[0] * SIZES[value[1]] / SIZES["sqft"], 2)
            elif kind == "months":
                value /= 12
            elif slot == "interest_rate" and value > HIGHEST_INTEREST:
                continue
            update[slot] = value
        if self.loose and update:
            update["loose"] = self.loose.model_copy(update=dict.fromkeys(slots))
        return self.model_copy(update=update)


class Developer(Frozen):
    """One company, or all that share a brand."""

    name: str
    keys: tuple[str, ...]

    @property
    def handle(self) -> str:
        """How a tool is told of it: one company by its key, and several by their brand."""
        return self.name if self.keys[1:] else self.keys[0]


class Doubt(Frozen):
    """Why a name could not be settled. The Broker asks or says so, and never guesses."""

    kind: Literal["shared", "unknown", "elsewhere", "outside", "unknown_place"]
    typed: str
    options: tuple[Subject, ...] = ()
    # For "elsewhere": the place or developer that none of the options belongs to.
    not_in: str = ""


class Ask(Frozen):
    intent: Intent
    text: str = ""
    projects: tuple[Subject, ...] = ()
    developers: tuple[Developer, ...] = ()
    places: tuple[Subject, ...] = ()
    slots: Slots = Slots()
    doubt: Doubt | None = None
    # Names that were taken for a slightly different one, which the answer must say.
    read_as: tuple[tuple[str, Subject], ...] = ()


Plan = list[Ask]
