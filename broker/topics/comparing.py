"""Projects side by side, their nearest neighbours, and where a quoted price sits."""

from django.utils.translation import gettext as _

from broker.planning.plan import Ask, Intent
from broker.topics import answerers, answers
from broker.topics.finding import projects_list
from broker.topics.prices import market_of
from broker.writing.lookups import ask_for_place, filings_of, records_table
from broker.writing.narratives import say_narrative
from broker.writing.offers import offer_on_place, offer_on_project, offer_work
from broker.writing.prices import say_medians
from broker.writing.reply import Reply, handle
from canonical.selectors.market import MEASURES
from canonical.tools.compare import compare
from proppie import catalogue
from proppie.drafts import Wording
from proppie.facts import Subject
from proppie.formats import SQM_PER_SQFT

MOST_COMPARED = 5
NEIGHBOUR_COLUMNS = (
    "similarity",
    "asking_price_median",
    "completion_date",
    "registration_status",
    "units_total",
    "booked_share",
    "pincode",
    "rera_number",
)
PLACE_ROWS = (
    *MEASURES,
    "projects_count",
    "projects_due_later",
    "portfolio_units_total",
    "portfolio_units_booked",
    "planning_authority",
    "corridors",
)


@answers(Intent.COMPARE)
def comparison(ask: Ask, reply: Reply) -> None:
    if len(ask.projects) > 1:
        _side_by_side(reply, list(ask.projects[:MOST_COMPARED]))
    elif ask.projects:
        _neighbours(reply, ask.projects[0], budget=ask.slots.max_price)
    elif len(ask.developers) > 1:
        answerers()[Intent.DEVELOPER](ask, reply)
    elif len(ask.places) > 1:
        _places(ask, reply)
    elif ask.places or ask.developers:
        shown = projects_list(ask, reply, ask.places[0] if ask.places else None, rows=MOST_COMPARED)
        _offer_pair(reply, shown)
        for place in ask.places:
            offer_on_place(reply, place, Intent.PRICES, Intent.OUTLOOK)
    else:
        reply.say(_("What shall I compare? Name the projects, or an area and a budget."))
        reply.wait_for(ask)


def _side_by_side(reply: Reply, projects: list[Subject]) -> None:
    for project in projects:
        filings_of(reply, project, "rera_number")
    result = reply.call(compare, entity_ids=[project.key for project in projects])
    differing = [each.label.lower() for each in result.dimensions if each.differs]
    reply.say(_("Here are {projects}, side by side."), projects=reply.listing(projects))
    rows: list[list[Wording | None]] = []
    for dimension in result.dimensions:
        indexes = (dimension.fact_indexes.get(project.key) for project in projects)
        rows.append([dimension.label, *(None if i is None else result.facts[i] for i in indexes)])
    reply.table(["", *projects], rows)
    if 0 < len(differing) <= len(rows) / 2:
        names = [Subject(name=label, kind="label") for label in differing]
        reply.say(_("The rows that differ most: {rows}."), rows=reply.listing(names))
    reply.memory.shown = projects
    both = _(" and ").join(map(handle, projects[:2]))
    reply.offer(_("run scenarios on both"), _("Run a scenario on %s") % both)
    offer_on_project(reply, projects[0], Intent.COSTS)
    offer_work(reply)


def _neighbours(reply: Reply, project: Subject, *, budget: float | None) -> None:
    say_narrative(reply, "alpha", project)
    filters = {"max_price": budget} if budget else None
    result = reply.call(compare, entity_id=project.key, k=MOST_COMPARED, filters=filters)
    if budget:
        reply.say(_("I looked only at projects whose asking price is inside your budget."))
    if not result.comparables:
        reply.say(_("I could not find projects to compare with {project}."), project=project)
        return
    reply.say(
        _(
            "Here are the nearest matches that I found for {project}. "
            "I sorted them by likeness, not by merit."
        ),
        project=project,
    )
    others = [
        Subject(name=each.name, kind="project", key=each.entity_id) for each in result.comparables
    ]
    records = {each: result.about(each.key) for each in (project, *others)}
    records_table(reply, records, NEIGHBOUR_COLUMNS)
    _offer_pair(reply, [project, others[0]])
    offer_on_project(reply, project, Intent.OUTLOOK, Intent.COSTS)


def _offer_pair(reply: Reply, projects: list[Subject]) -> None:
    if len(projects) > 1:
        pair = _(" and ").join(map(handle, projects[:2]))
        reply.offer(_("put the top pair side by side"), _("Compare %s") % pair)


def _places(ask: Ask, reply: Reply) -> None:
    places = ask.places[:MOST_COMPARED]
    markets = [market_of(reply, place, list(PLACE_ROWS), ask.slots.bedrooms) for place in places]
    reply.say(_("Here are {places}, side by side."), places=reply.listing(places))
    rows: list[list[Wording | None]] = [
        [catalogue.label(key), *(market.fact(key) for market in markets)]
        for key in PLACE_ROWS
        if any(market.fact(key) for market in markets)
    ]
    reply.table(["", *places], rows)
    reply.say(
        _(
            "Open any figure to see its sample size. Areas that share a pincode share project "
            "counts."
        )
    )
    for place in places:
        reply.offer(_("describe %s") % place.name, _("How is the market in %s?"), about=place)


@answers(Intent.PRICE_CHECK)
def price_check(ask: Ask, reply: Reply) -> None:
    slots, subjects = ask.slots, [*ask.projects, *ask.places]
    price = slots.price or slots.max_price
    if not subjects:
        ask_for_place(ask, reply)
        return
    if not (slots.rate or (price and (slots.carpet_sqm or slots.bedrooms))):
        if price:
            reply.say(_("What is its carpet area, or how many bedrooms does it have?"))
        else:
            reply.say(
                _("What were you quoted? Give the rate per sq ft, or the price and the size.")
            )
        reply.wait_for(ask)
        return
    result = reply.call(
        compare,
        entity_id=subjects[0].key,
        k=0,
        quoted_rate=slots.rate,
        quoted_price=None if slots.rate else price,
        carpet_area_sqft=slots.carpet_sqm and round(slots.carpet_sqm / SQM_PER_SQFT),
        bedrooms=slots.bedrooms,
    )
    median = next((fact for fact in result.facts if fact.attribute in MEASURES), None)
    quote, gap = result.fact("quoted_rate") or result.fact("quoted_price"), result.fact("quote_gap")
    if not (median and quote and gap):
        reply.say(_("I don’t know: I don’t have sales or listings there to compare it with."))
        return
    reply.say(_("Your quote of {quote} is {gap} {gap.qualifier} the median."), quote=quote, gap=gap)
    if rank := result.fact("quote_percentile"):
        reply.say(_("That is the {rank} among {rank.qualifier}."), rank=rank)
    say_medians(reply, [median])
    reply.start()
    if slots.rate:
        reply.say(
            _(
                "I took your rate to be on carpet area; a rate on saleable area looks lower than "
                "it is."
            )
        )
    reply.say(_("Floor, age and finish all move a price, and these rows do not allow for them."))
    (offer_on_project if ask.projects else offer_on_place)(reply, subjects[0], Intent.COSTS)
    offer_work(reply)
