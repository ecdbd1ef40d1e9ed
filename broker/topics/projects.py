"""Questions about one project's record."""

from collections.abc import Callable

from django.utils.translation import gettext as _

from broker.planning.plan import Ask, Intent
from broker.topics import answers
from broker.writing.filings import Filings
from broker.writing.lookups import ask_for_project, filings_of
from broker.writing.offers import offer_on_project
from broker.writing.passages import say_passages
from broker.writing.prices import say_project_prices
from broker.writing.reply import Reply
from broker.writing.scores import say_score
from canonical.tools.score import score
from documents.models.library import Document
from documents.tools.rag import rag

SIZE_ATTRIBUTES = (
    "project_type",
    "land_area",
    "sanctioned_built_up_area",
    "open_space",
    "buildings_count",
    "floors_total",
    "units_total",
    "parking_covered",
    "parking_open",
)


def _overview(filings: Filings) -> None:
    filings.identity()
    filings.location()
    if filings.status:
        filings.status_now()
    filings.reply.start()
    filings.completion()
    filings.reply.start()
    filings.bookings()
    filings.complaints()
    say_project_prices(filings)
    reply, key = filings.reply, filings.project.key
    reply.start()
    for scored in reply.call(score, entity_id=key).scores.values():
        say_score(reply, scored)
    if Document.objects.visible_to(None).filter(entities__key=key).exists():
        found = reply.call(rag, query="completion date, progress", entity_ids=[key], top_k=1)
        say_passages(reply, found.facts, most=1)


def _completion(filings: Filings) -> None:
    if filings.is_completed:
        filings.status_now()
    filings.completion(in_full=True)
    if filings.status and filings.status.value == "active":
        filings.status_now()


def _status(filings: Filings) -> None:
    if not filings.status:
        filings.number()
    filings.status_now()
    if filings.status:
        filings.number()
    if registered := filings.fact("registration_date"):
        filings.reply.say(_("Its registration date is {day}."), day=registered)
    if progress := filings.fact("construction_progress", ""):
        wording = _("The promoter’s filing of {progress.as_of} puts construction at {progress}.")
        filings.reply.say(wording, progress=progress)
    filings.reply.say(_("I don’t know whether it has an occupancy certificate."))
    filings.reply.start()
    filings.completion()


def _size(filings: Filings) -> None:
    if not filings.details(*SIZE_ATTRIBUTES):
        wording = _("The records that I hold do not give the size of {project}.")
        filings.reply.say(wording, project=filings.project)


WRITERS: dict[Intent, Callable[[Filings], None]] = {
    Intent.OVERVIEW: _overview,
    Intent.COMPLETION: _completion,
    Intent.STATUS: _status,
    Intent.BOOKINGS: lambda filings: filings.bookings(in_full=True),
    Intent.COMPLAINTS: lambda filings: filings.complaints(in_full=True),
    Intent.PROMOTER: Filings.promoter,
    Intent.LOCATION: lambda filings: filings.location(in_full=True),
    Intent.NUMBER: Filings.number,
    Intent.SIZE: _size,
}


@answers(*WRITERS)
def project_record(ask: Ask, reply: Reply) -> None:
    if not ask.projects:
        ask_for_project(ask, reply)
        return
    for project in ask.projects:
        reply.start()
        WRITERS[ask.intent](filings_of(reply, project))
    first = Intent.COMPARE if ask.intent is Intent.OVERVIEW else Intent.OVERVIEW
    offer_on_project(reply, ask.projects[0], Intent.DEVELOPER, first, Intent.COSTS)
