"""Fetch a question's subject through `search`, or ask for one."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from audit.toolbox import ToolResult
from broker.planning.plan import Ask
from broker.writing.filings import Filings
from broker.writing.reply import Reply
from canonical.search.shapes import SearchResult
from canonical.selectors.areas import area_find
from canonical.selectors.coverage import project_is_barred
from canonical.selectors.targets import area_around
from canonical.tools.search import search
from proppie import catalogue
from proppie.drafts import Wording
from proppie.facts import Subject

# A project has no similarity to itself, which is not the same as an unknown one.
BLANKS = {"similarity": "—"}


def filings_of(reply: Reply, project: Subject, *attributes: str) -> Filings:
    """Look a project up, and lead with its status if it may not be sold."""
    wanted = [*attributes, "registration_status"] if attributes else None
    record = reply.call(
        search, entity_type="project", entity_id=project.key, attributes_requested=wanted
    )
    filings = Filings(reply, project, record)
    if project not in reply.warned_of:
        reply.warned_of.append(project)
        filings.lead_with_status()
    return filings


def statuses_lead(reply: Reply, projects: Sequence[Subject]) -> None:
    """Whatever is asked of a project that may not be sold, that is said first."""
    for project in projects:
        if project not in reply.warned_of and project_is_barred(project.key):
            filings_of(reply, project, "registration_status")


def places_in_question(ask: Ask) -> list[Subject]:
    """The places asked about, or else the one where the project stands."""
    if ask.places or not ask.projects:
        return list(ask.places)
    area = area_around(ask.projects[0].key)
    return [area.subject] if area else []


def is_local(place: Subject) -> bool:
    """Smaller than a city, and so known to the register only by its pincodes."""
    area = area_find(place.key)
    return area is not None and (area.place is None or area.is_micromarket)


def ask_for_project(ask: Ask, reply: Reply) -> None:
    reply.say(_("Which project do you mean? Its name and area, or its RERA number, is enough."))
    reply.wait_for(ask)


def ask_for_place(ask: Ask, reply: Reply) -> None:
    reply.say(_("Which area do you mean? A locality, a city or a pincode is enough."))
    reply.wait_for(ask)


def projects_table(reply: Reply, found: SearchResult, attributes: Sequence[str]) -> list[Subject]:
    records = {
        Subject(name=each.name, kind="project", key=each.entity_id): found.about(each.entity_id)
        for each in found.results
    }
    records_table(reply, records, attributes)
    return list(records)


def records_table(
    reply: Reply, records: dict[Subject, ToolResult], attributes: Sequence[str]
) -> None:
    """One row for each project, leaving out columns that are blank for all of them."""
    columns = [key for key in attributes if any(record.fact(key) for record in records.values())]
    rows: list[list[Wording | None]] = [
        [project, *(record.fact(key) or BLANKS.get(key) for key in columns)]
        for project, record in records.items()
    ]
    reply.table([_("Project"), *map(catalogue.label, columns)], rows)
    reply.memory.shown = list(records)


def say_pincode_basis(reply: Reply, place: Subject, found: ToolResult) -> None:
    pincodes, covers = found.fact("pincodes"), found.fact("pincode_covers")
    if pincodes and covers and covers.value != place.name and is_local(place):
        wording = _(
            "The register goes by pincode, so for {place} I searched {pincodes}, which covers "
            "{covers}."
        )
        reply.say(wording, place=pincodes.subject, pincodes=pincodes, covers=covers)
