"""Each widget's row. The API's schema, CSV headings and chart axes all follow from these."""

import datetime

from analytix.widgets.results import Figure, column
from proppie.facts import Unit


class Dated(Figure):
    period: str = column("Period", description="Like 2026-03, 2026-Q1 or 2026; or `all`.")
    start: datetime.date = column("From", Unit.DATE)
    end: datetime.date = column("To", Unit.DATE)


class Velocity(Dated):
    place_key: str = column("Place key")
    place: str = column("Place")
    latitude: float | None = column("Latitude", Unit.NUMBER)
    longitude: float | None = column("Longitude", Unit.NUMBER)
    sales: int | None = column("Sales", Unit.COUNT, "Arm's-length sales of homes.")
    sales_per_month: float | None = column("Sales a month", Unit.NUMBER, "Over the days covered.")
    partial: bool = column("Part period", Unit.YES_NO, "The window or the files cover only part.")


class Price(Dated):
    median_rate: int | None = column("Median rate", Unit.INR_PER_SQFT, "On carpet area.")
    p25: int | None = column("Lower quartile", Unit.INR_PER_SQFT)
    p75: int | None = column("Upper quartile", Unit.INR_PER_SQFT)


class PriceBand(Figure):
    low: float | None = column("From", Unit.INR_PER_SQFT, "Included. Null for an open end.")
    high: float | None = column("Below", Unit.INR_PER_SQFT, "Not included. Null for an open end.")
    share: float = column("Share", Unit.PERCENT)


class Gap(Dated):
    median_gap: float | None = column(
        "Median gap", Unit.PERCENT, "How far the price is above the deed's ready-reckoner value."
    )
    p25: float | None = column("Lower quartile", Unit.PERCENT)
    p75: float | None = column("Upper quartile", Unit.PERCENT)


class Yield(Figure):
    place_key: str = column("Place key")
    place: str = column("Place")
    gross_yield: float | None = column("Gross yield", Unit.PERCENT, "A year's rent over the price.")
    median_rent: int | None = column("Median rent", Unit.INR_PER_MONTH)
    median_price: int | None = column("Median price", Unit.INR)
    rents: int = column("Rents", Unit.COUNT)
    prices: int = column("Prices", Unit.COUNT)
    rents_as_of: datetime.date | None = column("Newest rent", Unit.DATE, "In the scope.")
    prices_as_of: datetime.date | None = column("Newest price", Unit.DATE, "In the scope.")


class Supply(Figure):
    name: str = column("Name")
    units_total: int = column("Apartments", Unit.COUNT)
    units_booked: int = column("Booked", Unit.COUNT)
    units_unsold: int = column("Not booked", Unit.COUNT)
    booked_share: float = column("Share booked", Unit.PERCENT)
    refiled: int = column("Filed twice", Unit.COUNT, "Projects with an earlier count of bookings.")
    booked_per_month: float | None = column(
        "Bookings a month", Unit.NUMBER, "Net, between the last two filings of those projects."
    )
    months_of_stock: float | None = column(
        "Months of stock", Unit.MONTHS, "Their unbooked apartments over that pace. No forecast."
    )


class Pipeline(Dated):
    projects: int = column("Projects", Unit.COUNT, "By the completion date last filed.")
    units_total: int | None = column("Apartments", Unit.COUNT)
    units_booked: int | None = column("Booked", Unit.COUNT)
    moved_later: int = column("Date moved later", Unit.COUNT, "Than the one first proposed.")
    completed: int = column("Listed as completed", Unit.COUNT)
    active: int = column("Listed as active", Unit.COUNT)
    barred: int = column("Barred from selling", Unit.COUNT, "Lapsed, revoked or the like.")
    status_unknown: int = column("Status unknown", Unit.COUNT)
    is_past: bool = column("Date has passed", Unit.YES_NO, "That does not prove delay.")


class Standing(Figure):
    developer: str = column("Developer")
    percentile: int | None = column("Percentile", Unit.PERCENTILE, "Among its peer group.")
    trust_score: int | None = column("Developer Trust", Unit.SCORE, "Over all its projects.")
    peer_group: str = column("Peer group")
    peer_group_size: int | None = column("Peers", Unit.COUNT)
    projects_in_scope: int = column("Projects here", Unit.COUNT)
    confidence: float = column("Confidence", Unit.NUMBER)


class Comparable(Figure):
    project: str = column("Project")
    similarity: float | None = column("Likeness", Unit.PERCENT, "It is no ranking by merit.")
    developer: str = column("Developer")
    pincode: str = column("Pincode")
    units_total: int | None = column("Apartments", Unit.COUNT)
    units_booked: int | None = column("Booked", Unit.COUNT)
    completion_date: datetime.date | None = column("Filed completion", Unit.DATE)
    registration_status: str = column("Status", description="Empty if unknown.")
    median_rate: int | None = column("Median rate", Unit.INR_PER_SQFT, "Over all its rows.")
    rate_basis: str = column("Rate is", description="`registered`, `asking` or empty.")
    differs_in: str = column("Differs in")
    not_compared: str = column("Not compared")


class Policy(Figure):
    date: datetime.date = column("Date", Unit.DATE)
    title: str = column("Title")
    title_is_machine_made: bool = column("Machine translation", Unit.YES_NO)
    title_mr: str = column("Marathi title")
    department: str = column("Department")
    topic: str = column("Topic")
    impact: str = column("Direction", description="As a classifier or staff read it.")
    matched_by: str = column("Matched by", description="Place, corridor, authority and so on.")
    matched: str = column("Match")
    summary: str = column("In its own words")
    source_url: str = column("Address")


class Tone(Figure):
    topic: str = column("Topic")
    sentiment: float | None = column("Sentiment", Unit.NUMBER, "From -1 (blame) to 1 (praise).")
    praising: int = column("Praising", Unit.COUNT)
    critical: int = column("Critical", Unit.COUNT)


class Count(Figure):
    """A summary that is only its `n`."""
