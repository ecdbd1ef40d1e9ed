"""Decide whether a deed or a listing says anything about prices, and in which segment."""

from decimal import Decimal

import regex

from canonical.deeds.descriptions import Description
from canonical.models.market import LeftOut, Listing, Segment, Transaction
from proppie.formats import SQM_PER_SQFT

# Wide on purpose: these catch wrong units and token amounts, not cheap or dear homes.
RATES_PER_SQFT = (1_500, 300_000)
LAND_RATES_PER_SQFT = (1, 300_000)
PRICES = (100_000, 10_000_000_000)
RENTS = (1_000, 5_000_000)
LARGEST_HOME_SQM = 1_000
LOWEST_SHARE_OF_MARKET_VALUE = Decimal("0.7")
# Duty is paid on the agreement, so the deed that follows it bears only a token stamp.
TOKEN_STAMP_DUTY = 1_000

_LAND = regex.compile(r"\b(?:plot|land)", regex.I)
_BUSINESS = regex.compile(r"\b(?:office|shop|commercial|showroom|warehouse)", regex.I)


def transaction_segment(deed: Transaction, about: Description) -> str:
    if about.use == "business":
        return Segment.COMMERCIAL.value
    is_plot = deed.area_basis == Transaction.AreaBasis.LAND and about.use != "home"
    return (Segment.LAND if about.use == "land" or is_plot else Segment.RESIDENTIAL).value


def transaction_flaw(
    deed: Transaction, about: Description, *, among: str = Segment.RESIDENTIAL
) -> str:
    """The first reason to leave it out, or an empty string for an arm's-length sale or lease."""
    is_sale = deed.deed == Transaction.Deed.SALE
    price = deed.consideration or 0
    is_home = among == Segment.RESIDENTIAL
    is_plot = about.use == "land" or deed.area_basis == Transaction.AreaBasis.LAND
    rate = deed.rate
    if among == Segment.LAND:
        rate = float(price) / deed.area_sqm * SQM_PER_SQFT if is_sale and deed.area_sqm else None
    reasons = {
        LeftOut.NO_TYPE: not deed.deed_label,
        LeftOut.NOT_A_SALE: not is_sale and deed.deed != Transaction.Deed.LEASE,
        LeftOut.NOT_A_HOME: is_home and about.use == "business",
        LeftOut.LAND: (is_plot and among != Segment.LAND)
        or (is_home and (deed.area_sqm or 0) > LARGEST_HOME_SQM),
        LeftOut.PART_SHARE: about.share is not None,
        LeftOut.SEVERAL_UNITS: about.has_several_units,
        LeftOut.NO_PRICE: is_sale and not price,
        LeftOut.NO_RENT: not is_sale and not deed.rent,
        LeftOut.NO_DATE: deed.day is None,
        LeftOut.AFTER_AGREEMENT: is_sale
        and (about.repeats_agreement or 0 < (deed.stamp_duty or 0) <= TOKEN_STAMP_DUTY),
        LeftOut.BELOW_MARKET: is_sale
        and price < LOWEST_SHARE_OF_MARKET_VALUE * (deed.market_value or 0),
        LeftOut.IMPLAUSIBLE: _is_outside(rate, _rates(among))
        or (_is_outside(price, PRICES) if is_sale else _is_outside(deed.rent, RENTS)),
    }
    return next((reason.value for reason, applies in reasons.items() if applies), "")


def listing_segment(property_type: str) -> str:
    if _LAND.search(property_type):
        return Segment.LAND.value
    return (Segment.COMMERCIAL if _BUSINESS.search(property_type) else Segment.RESIDENTIAL).value


def listing_flaw(*, offer: str, price: Decimal, rate: float | None, segment: str) -> str:
    """Why figures for its own segment leave it out, if they do."""
    limits = PRICES if offer == Listing.Offer.SALE else RENTS
    is_implausible = _is_outside(price, limits) or _is_outside(rate, _rates(segment))
    return LeftOut.IMPLAUSIBLE.value if is_implausible else ""


def _rates(segment: str) -> tuple[int, int]:
    return LAND_RATES_PER_SQFT if segment == Segment.LAND else RATES_PER_SQFT


def _is_outside(value: Decimal | float | None, limits: tuple[int, int]) -> bool:
    return value is not None and not limits[0] <= value <= limits[1]
