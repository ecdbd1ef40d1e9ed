"""A result's summary as facts, under the attributes by which the Broker gives the same figures."""

from typing import Any

from analytix.widgets.results import WidgetResult
from proppie import catalogue
from proppie.facts import Fact, Passport, Sample, Subject

# By basis, then by the summary's column.
ATTRIBUTES = {
    "registered": {
        "median_rate": "registered_rate_median",
        "median_rent": "registered_rent_median",
        "median_price": "registered_price_median",
    },
    "asking": {
        "median_rate": "asking_rate_median",
        "median_rent": "asking_rent_median",
        "median_price": "asking_price_median",
    },
    "register": {
        "projects": "projects_count",
        "moved_later": "projects_extended",
        "units_total": "portfolio_units_total",
        "units_booked": "portfolio_units_booked",
    },
    "resolutions": {"n": "gr_count"},
    "mentions": {"n": "mention_count", "sentiment": "sentiment_score"},
}
_SAMPLE_SIZES = {"median_rent": "rents", "median_price": "prices"}


def summary_facts(result: WidgetResult[Any, Any]) -> list[Fact]:
    about = result.metadata
    # That summary is one project's own filing, and no tally.
    if result.summary is None or about.widget_type == "comparables":
        return []
    named, figures = about.scope[-1], dict(result.summary)
    companies = [each.name for each in about.scope if each.kind == "developer"]
    name = ", ".join(companies) if named.kind == "developer" else named.name
    kind = named.kind if named.kind in ("developer", "project") else "place"
    passport = Passport(
        source=about.source,
        locator=f"{about.widget_type.replace('_', ' ')}, {name}",
        as_of=about.as_of,
        confidence=about.confidence,
        stale=about.stale,
        demo=about.demo,
        notes=tuple(about.notes),
    )
    days = dict(about.window or {})
    return [
        Fact(
            subject=Subject(name=name, kind=kind, key=named.key),
            attribute=attribute,
            value=figures[column],
            unit=catalogue.get(attribute).unit,
            passport=passport,
            sample=Sample(n=figures[_SAMPLE_SIZES.get(column, "n")], **days),
        )
        for column, attribute in ATTRIBUTES.get(about.basis or "", {}).items()
        if figures.get(column) is not None
    ]
