"""What the store says of growth, price and rent at a site."""

from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from math import expm1

from django.utils.translation import gettext as _

from canonical.models import Place, Source
from canonical.selectors.areas import area_of
from canonical.selectors.growth import Series, price_panel
from canonical.selectors.market import PRICES, RATES, MarketQuery, Measure, median_fact
from canonical.selectors.series import city_price_facts
from canonical.selectors.sites import Site
from proppie import catalogue, formats
from proppie.facts import THIN_SAMPLE, Fact, Passport, Pointer, Sample
from proppie.finance.growth import Growth, growth_fit
from proppie.formats import SQM_PER_SQFT

NATIONAL_KEY = "place:india"


@dataclass(frozen=True)
class Trend:
    growth: Growth
    series: Series
    attribute: str
    passport: Passport

    @property
    def percent(self) -> float:
        return round(100 * expm1(self.growth.drift), 2)

    @property
    def sample(self) -> Sample:
        return Sample(n=self.series.count, start=self.series.start, end=self.series.end)


def trend_at(site: Site, *, today: date, known_on: date | None = None) -> Trend | None:
    """From the city's prices, or else its index, or else the country's."""
    city, is_demo = _city_of(site), site.location.is_demo
    own = [city.entity.key] if city else []
    for attribute, keys in (("city_price", own), ("price_index", [*own, NATIONAL_KEY])):
        if not keys:
            continue
        panel = price_panel(attribute, is_demo=is_demo, known_on=known_on)
        fits = zip(panel.series, growth_fit(panel.log_prices), strict=True)
        by_key = {series.key: (series, growth) for series, growth in fits if growth}
        if found := next((by_key[key] for key in keys if key in by_key), None):
            series, growth = found
            return Trend(growth, series, attribute, _passport(series, attribute, today))
    return None


def median_at(site: Site, measure: Measure, *, bedrooms: int | None) -> Fact | None:
    """The site's own median, where enough rows lie behind it."""
    ids = tuple(pk for place in site.places for pk in area_of(place).place_ids())
    subject = site.places[0].entity.subject if len(site.places) == 1 else site.subject
    fact = median_fact(subject, MarketQuery(measure=measure, place_ids=ids, bedrooms=bedrooms))
    return fact if fact and fact.sample and fact.sample.n >= THIN_SAMPLE else None


def typical_price(
    site: Site, *, bedrooms: int | None, carpet_sqm: Decimal | None, usual_sqm: Decimal
) -> tuple[float, Fact, Decimal | None] | None:
    """A stand-in price, the fact behind it, and the carpet area if that fact is a rate."""
    measures = RATES if carpet_sqm else PRICES
    fact = None
    if site.project and not carpet_sqm:
        queries = (
            MarketQuery(measure=each, project_id=site.project.pk, bedrooms=bedrooms)
            for each in measures
        )
        fact = next(filter(None, (median_fact(site.subject, query) for query in queries)), None)
    medians = (
        median_at(site, each, bedrooms=None if carpet_sqm else bedrooms) for each in measures
    )
    fact = fact or next(filter(None, medians), None)
    if fact is None and (city := _city_of(site)):
        fact = next(iter(city_price_facts(city)), None)
    if fact is None:
        return None
    if fact.attribute in PRICES:
        return fact.figure, fact, None
    area = carpet_sqm or usual_sqm
    return round(fact.figure * float(area) / SQM_PER_SQFT, -3), fact, area


def _city_of(site: Site) -> Place | None:
    cities = [city for place in site.places if (city := area_of(place).city())]
    return max(cities, key=cities.count, default=None)


def _passport(series: Series, attribute: str, today: date) -> Passport:
    source = Source.objects.get(pk=series.source_id)
    where = {"entity_id": series.entity_id, "source_id": source.pk, "last_id": series.last_id}
    return Passport(
        source=source.name,
        locator=_("%(place)s, %(window)s")
        % {"place": series.name, "window": formats.window(series.start, series.end)},
        url=source.url,
        as_of=series.end,
        stale=catalogue.get(attribute).is_stale(series.end, today),
        demo=source.is_demo,
        pointer=Pointer(kind="price_series", args={"attribute": attribute, **where}),
    )
