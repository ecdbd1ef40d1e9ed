"""Orders and Government Resolutions from the same period. None is offered as a cause."""

from collections.abc import Collection
from dataclasses import dataclass, field
from datetime import date

from analytix.narratives.findings import fact_make
from canonical.selectors.claims import root_by_member
from documents.models.library import Document
from documents.parsers.kinds import DocType
from documents.selectors.pointers import page_passport
from documents.tools.gr import gr
from proppie.facts import Fact
from proppie.jsonlines import BadInputError

MOST_ORDERS = 5
MOST_GRS = 3
LONGEST_PERIOD_DAYS = 36_500


@dataclass
class Found:
    """A narrative's facts so far, with what is unknown and what else a reader must bear in mind."""

    facts: list[Fact] = field(default_factory=list)
    unknown: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


def orders_add(found: Found, entity_ids: Collection[int], *, known_on: date | None) -> None:
    naming = Document.objects.visible_to(None).filter(
        doc_type=DocType.ORDER, entities__in=list(root_by_member(root_ids=entity_ids))
    )
    dated = naming.filter(date__lte=known_on or date.max).distinct().order_by("-date", "pk")
    orders = list(dated[: MOST_ORDERS + 1])
    for order in orders[:MOST_ORDERS]:
        if order.date and (page := order.pages.first()):
            passport = page_passport(document=order, page=page, quote="")
            found.facts.append(fact_make(order.subject, "order_date", order.date, passport))
    if orders[MOST_ORDERS:]:
        found.notes.append("Only the newest orders are listed.")
    if not known_on and naming.filter(date=None).exists():
        found.unknown.append("I don’t know the date of some orders, so I have left them out.")
    elif not orders:
        found.unknown.append("I don’t know whether MahaRERA has passed any order, as I hold none.")


def resolutions_add(found: Found, where: dict[str, str], *, start: date, end: date) -> None:
    """`where` is the `gr` tool's `micromarket_id` or `district`."""
    days = min((end - start).days, LONGEST_PERIOD_DAYS)
    try:
        result = gr({**where, "days": days, "as_of": end, "limit": MOST_GRS}) if days > 0 else None
    except BadInputError:
        result = None
    count = result and result.fact("gr_count")
    if not (result and count and result.grs):
        found.unknown.append("I don’t have any Government Resolution for the area and period.")
        return
    found.notes.append("I don’t have every Government Resolution, so there may be more.")
    # The newest GR held may be later than the period, and than the day asked about.
    passport = count.passport.model_copy(update={"as_of": result.grs[0].date})
    found.facts.append(count.model_copy(update={"passport": passport}))
    for attribute in ("gr_date", "gr_title"):
        every = [fact for fact in result.facts if fact.attribute == attribute]
        subjects = [f.subject for f in result.facts if f.attribute == "gr_date"][: len(result.grs)]
        found.facts += [fact for fact in every if fact.subject in subjects]
