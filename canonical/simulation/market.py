"""Settle the price, its growth and the rent."""

from datetime import date

from django.utils.translation import gettext as _

from canonical.selectors.market import USUAL_BEDROOMS
from canonical.selectors.sites import Site
from canonical.simulation.evidence import (
    NATIONAL_KEY,
    median_at,
    trend_at,
    typical_price,
)
from canonical.simulation.ledger import AssumptionLedger
from canonical.simulation.shapes import Asset
from proppie import catalogue, formats
from proppie.facts import Derivation, Fact
from proppie.jsonlines import BadInputError
from proppie.rules import rule, rule_if_any


def price_settle(ledger: AssumptionLedger, site: Site, asset: Asset) -> None:
    if ledger.from_user("price"):
        return
    found = asset.property_type == "residential" and typical_price(
        site,
        bedrooms=asset.bedrooms,
        carpet_sqm=asset.carpet_sqm,
        usual_sqm=rule("purchase_carpet_area", on=ledger.today).amount.value,
    )
    if not found:
        raise BadInputError(
            _("I have no price for %s to start from. Give one.") % site.subject.name
        )
    price, fact, area = found
    formula = _("rate × %s sq m of carpet") % formats.number(area) if area else _("local median")
    derivation = Derivation(formula=formula, inputs=(fact,))
    ledger.enter("price", price, "data", fact.passport, derivation=derivation, sample=fact.sample)
    basis = [formats.window(fact.passport.as_of, None), f"n={fact.sample.n}" if fact.sample else ""]
    text = _("With no price given, I started from %(price)s (%(label)s, %(place)s, %(how)s).") % {
        "price": formats.rupees(price),
        "label": catalogue.label(fact.attribute).lower(),
        "place": fact.subject.name,
        "how": ", ".join(filter(None, [*basis, formula if area else ""])),
    }
    ledger.explain("price", text)


def growth_settle(ledger: AssumptionLedger, site: Site) -> None:
    trend = trend_at(site, today=ledger.today)
    if trend is None:
        ledger.settle("price_growth", "price_volatility", "history_years")
        if "price_growth" not in ledger.said:
            ledger.explain("price_growth", rule("assumed_price_growth", on=ledger.today).statement)
        return
    is_national = trend.series.key == NATIONAL_KEY
    if not ledger.from_user("price_growth"):
        formula = _("halfway between the series' own growth and that of all imported series")
        derivation = Derivation(formula=formula)
        ledger.enter(
            "price_growth",
            trend.percent,
            "data",
            trend.passport,
            sample=trend.sample,
            derivation=derivation,
        )
        text = _(
            "Price growth centres on %(rate)s%% a year, fitted to the series for %(place)s from "
            "%(window)s. The future may differ from that past."
        ) % {
            "rate": formats.number(trend.percent),
            "place": trend.series.name,
            "window": formats.window(trend.series.start, trend.series.end),
        }
        ledger.explain("price_growth", text)
    volatility = round(100 * trend.growth.volatility, 2)
    usual = rule("assumed_price_volatility", on=ledger.today).amount.value
    # A whole country's prices move more smoothly than any one city's.
    if is_national and volatility < usual:
        ledger.settle("price_volatility")
    elif not ledger.from_user("price_volatility"):
        ledger.enter("price_volatility", volatility, "data", trend.passport)
    ledger.enter("history_years", trend.growth.history_years, "data", trend.passport)


def rent_settle(ledger: AssumptionLedger, site: Site, asset: Asset) -> None:
    if ledger.from_user("rent"):
        return
    if not ledger.from_user("rental_yield"):
        is_home = asset.property_type == "residential"
        if is_home and asset.bedrooms and _rent_from_listings(ledger, site, asset.bedrooms):
            return
        if not (is_home and _yield_from_listings(ledger, site)):
            _yield_from_rules(ledger, site)
    rent = round(ledger["price"] * ledger["rental_yield"] / 1200)
    origin = ledger.assumed["rental_yield"].source
    derivation = Derivation(formula=_("price × gross rental yield ÷ 12"))
    ledger.enter("rent", rent, origin, ledger.passports["rental_yield"], derivation=derivation)
    text = _("Rent starts at %(rent)s a month, a gross yield of %(rate)s%%.")
    figures = {"rent": formats.rupees(rent), "rate": formats.number(ledger["rental_yield"])}
    ledger.explain("rent", text % figures)


def _rent_from_listings(ledger: AssumptionLedger, site: Site, bedrooms: int) -> bool:
    if asked := median_at(site, "asking_rent_median", bedrooms=bedrooms):
        rent = round(_rent_on(ledger, asked, ledger.today), -2)
        formula = _("median asking rent, carried forward to today at the default rent growth")
        derivation = Derivation(formula=formula, inputs=(asked,))
        ledger.enter("rent", rent, "data", asked.passport, derivation=derivation)
        text = _(
            "Rent starts at %(rent)s a month: the median asked for a %(size)s in %(month)s was "
            "%(asked)s, and I carried it forward to today."
        ) % {
            "rent": formats.rupees(rent),
            "size": asked.qualifier,
            "month": formats.window(asked.passport.as_of, None),
            "asked": formats.rupees(asked.figure),
        }
        ledger.explain("rent", text)
    return asked is not None


def _yield_from_listings(ledger: AssumptionLedger, site: Site) -> bool:
    rent = median_at(site, "asking_rent_median", bedrooms=USUAL_BEDROOMS)
    price = rent and median_at(site, "asking_price_median", bedrooms=USUAL_BEDROOMS)
    if not (rent and price):
        return False
    rate = 1200 * _rent_on(ledger, rent, price.passport.as_of or ledger.today) / price.figure
    formula = _("a year's asking rent, carried to the date of the asking price, ÷ that price")
    derivation = Derivation(formula=formula, inputs=(rent, price))
    ledger.enter("rental_yield", round(rate, 2), "data", rent.passport, derivation=derivation)
    return True


def _yield_from_rules(ledger: AssumptionLedger, site: Site) -> None:
    where = site.location.jurisdictions[0]
    reported = rule_if_any("reported_rental_yield", where, on=ledger.today)
    if reported and not site.location.is_demo:
        ledger.from_rules("rental_yield", reported.amount.value, reported)
    else:
        ledger.settle("rental_yield")


def _rent_on(ledger: AssumptionLedger, rent: Fact, day: date) -> float:
    """Carried at the default rate: the user's view of the future must not change today's rent."""
    growth = float(rule("assumed_rent_growth", on=ledger.today).amount.value) / 100
    years = (day - (rent.passport.as_of or day)).days / 365.25
    return rent.figure * (1 + growth) ** years
