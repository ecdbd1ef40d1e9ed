"""Prices and rents: registered sales, then asking prices, then the city's series, each by name."""

from datetime import date

from django.utils.translation import gettext as _

from audit.toolbox import ToolResult
from broker.planning.plan import Ask, Intent
from broker.topics import answers
from broker.writing.lookups import ask_for_place, filings_of, places_in_question
from broker.writing.offers import offer_on_place
from broker.writing.prices import say_medians, say_project_prices
from broker.writing.reply import Reply
from canonical.selectors.areas import area_find
from canonical.selectors.places import places_nearby
from canonical.tools.search import search
from proppie.facts import Fact, Subject

PRICE_ATTRIBUTES = [
    "registered_rate_median",
    "registered_price_median",
    "asking_rate_median",
    "asking_price_median",
    "flat_rate_average",
    "reckoner_rate",
    "city_price",
]
RENT_ATTRIBUTES = ["registered_rent_median", "asking_rent_median"]
MOST_RECKONER_ROWS = 12


@answers(Intent.PRICES)
def prices(ask: Ask, reply: Reply) -> None:
    for project in ask.projects:
        if not say_project_prices(filings_of(reply, project)):
            wording = _(
                "I don’t have a price for {project}: MahaRERA’s register does not list prices."
            )
            reply.say(wording, project=project)
    places = places_in_question(ask)
    if not (places or ask.projects):
        ask_for_place(ask, reply)
    for place in places:
        reply.start()
        found = market_of(reply, place, PRICE_ATTRIBUTES, ask.slots.bedrooms, **_period(ask))
        if _period(ask) and not any(fact.sample for fact in found.facts):
            reply.say(_("I don’t have sales or listings there for the period that you named."))
            found = market_of(reply, place, PRICE_ATTRIBUTES, ask.slots.bedrooms)
        if any(cue in ask.text.lower() for cue in ("reckoner", "circle", "रेकनर")):
            _say_reckoner(reply, place, found)
        if not say_prices(reply, place, found):
            offer_nearby(reply, place, _("What are prices in %s?"))
        offer_on_place(reply, place, Intent.FIND, Intent.COSTS, Intent.RENTS)


@answers(Intent.RENTS)
def rents(ask: Ask, reply: Reply) -> None:
    places = places_in_question(ask)
    if not places:
        ask_for_place(ask, reply)
    for place in places:
        reply.start()
        found = market_of(reply, place, RENT_ATTRIBUTES, ask.slots.bedrooms)
        if not say_medians(reply, [found.fact(key) for key in RENT_ATTRIBUTES]):
            reply.say(_("I don’t have data on rents in {place}."), place=place)
            offer_nearby(reply, place, _("What is the rent in %s?"))
        elif not ask.slots.bedrooms:
            reply.say(_("That mixes homes of every size; tell me how many bedrooms to narrow it."))
        offer_on_place(reply, place, Intent.PRICES, Intent.FIND, Intent.OUTLOOK)


def market_of(
    reply: Reply,
    place: Subject,
    attributes: list[str] | None,
    bedrooms: int | None = None,
    **period: date,
) -> ToolResult:
    return reply.call(
        search,
        entity_type="micromarket",
        entity_id=place.key,
        attributes_requested=attributes,
        filters={"bedrooms": bedrooms, **period},
    )


def _period(ask: Ask) -> dict[str, date]:
    first, last = ask.slots.due_from_year, ask.slots.due_to_year
    period = {"date_from": date(first, 1, 1)} if first else {}
    return period | ({"date_to": date(last, 12, 31)} if last else {})


def say_prices(reply: Reply, place: Subject, found: ToolResult) -> bool:
    """Returns whether the place has prices of its own."""
    fact = found.fact
    registered = [fact("registered_rate_median"), fact("registered_price_median")]
    asking = [fact("asking_rate_median"), fact("asking_price_median")]
    if sized := asking[1] and asking[1].qualifier:
        asking.reverse()
    if say_medians(reply, registered):
        reply.start()
    if say_medians(reply, asking):
        reply.say(_("Asking prices are what sellers hoped for, not what buyers paid."))
        if not (any(registered) or sized):
            reply.say(_("I don’t have registered sales for {place}."), place=place)
    summary = fact("flat_rate_average")
    if summary and not any(registered):
        reply.start()
        reply.say(
            _(
                "Separately, {fact.source} gives an average flat rate of {fact} in {fact.subject} "
                "for the year to {fact.as_of}. It does not state its method or area basis."
            ),
            fact=summary,
        )
    has_own = any([*registered, *asking, summary])
    if not has_own:
        reply.say(_("I don’t have registered sales or asking prices for {place}."), place=place)
    if city := fact("city_price"):
        reply.start()
        _say_city(reply, city, found.every("city_price_change"))
    return has_own


def offer_nearby(reply: Reply, place: Subject, question: str) -> None:
    area = area_find(place.key)
    if area and area.place and area.is_micromarket:
        for neighbour, _km in places_nearby(area.place, limit=2):
            label = _("try nearby %s") % neighbour.entity.name
            reply.offer(label, question, about=neighbour.entity.subject)


def _say_city(reply: Reply, city: Fact, changes: list[Fact]) -> None:
    reply.say(
        _(
            "For {city.subject} as a whole, {city.source} gives a price of {city}, as of "
            "{city.as_of}."
        ),
        city=city,
    )
    for change in changes[-1:]:
        reply.say(_("Over {change.qualifier}, it changed by {change} a year."), change=change)


def _say_reckoner(reply: Reply, place: Subject, found: ToolResult) -> None:
    rates = found.every("reckoner_rate")
    if not rates:
        reply.say(_("I don’t have ready-reckoner rates for {place}."), place=place)
        reply.start()
        return
    reply.say(_("These are the ready-reckoner rates that I hold for {place}."), place=place)
    rates.sort(key=lambda fact: "residential" not in fact.qualifier)
    reply.table(
        [_("Sub-zone and use"), _("Rate")],
        [[reply.phrase("{r.qualifier}", r=rate), rate] for rate in rates[:MOST_RECKONER_ROWS]],
    )
