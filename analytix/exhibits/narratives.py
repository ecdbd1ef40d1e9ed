"""The peers behind a percentile, and the projects behind a developer's figure."""

from datetime import date
from typing import Any

from django.core.paginator import Paginator

from analytix.narratives.delay.developers import BOOKED, COMPLAINTS, STATUS, UNITS
from analytix.narratives.delay.peers import PeerQuery, group_of
from analytix.narratives.delay.slips import slips_of
from canonical.models import Entity
from canonical.selectors.readings import dossiers_of
from proppie import catalogue, formats
from proppie.exhibits import ROWS_PER_PAGE, Exhibit, opener

SHOWN = (STATUS, UNITS, BOOKED, COMPLAINTS)


@opener("slippage_peers")
def peers_open(*, page_number: int, query: dict[str, Any], count: int) -> Exhibit | None:
    if (group := group_of(PeerQuery.model_validate(query))) is None:
        return None
    pages = Paginator(sorted(group.peers, key=lambda p: (p.rank_by, p.entity)), ROWS_PER_PAGE)
    page = pages.get_page(page_number)
    entities = Entity.objects.in_bulk([peer.entity for peer in page])
    rows = []
    for peer in page:
        entity, months = entities[peer.entity], formats.number(peer.months, 1)
        of_developer = [len(peer.rows), months, formats.number(peer.rank_by, 1)]
        rows.append([entity.name, *([entity.key, months] if group.query.project else of_developer)])
    columns = ["Developer", "Projects", "Mean net slippage, months", "Above the usual, months"]
    if group.query.project:
        columns = ["Project", "MahaRERA number", "Net slippage, months"]
    note = "" if pages.count == count else "Later imports changed this list. This is today's."
    context = {"columns": columns, "rows": rows, "note": note}
    return Exhibit("exhibits/rows.html", context, page_count=pages.num_pages)


@opener("slippage_projects")
def projects_open(*, page_number: int, ids: list[int], known_on: str | None) -> Exhibit | None:
    pages = Paginator(Entity.objects.filter(id__any=ids).order_by("name", "pk"), ROWS_PER_PAGE)
    if not pages.count:
        return None
    entities, day = list(pages.get_page(page_number)), date.fromisoformat(known_on or "9999-12-31")
    slips, rows = slips_of([entity.pk for entity in entities], known_on=day), []
    for dossier in dossiers_of(entities, attributes=SHOWN, qualifier="", known_on=day):
        slip = slips.get(dossier.entity.pk)
        values = [slip.due.value, slip.filed.value, slip.months, slip.net] if slip else [None] * 4
        filed = [fact.value if (fact := dossier.fact(key)) else None for key in SHOWN]
        cells = [
            "not known" if value is None else formats.value_text(value, "", in_prose=False)
            for value in (*values, *filed)
        ]
        rows.append([dossier.entity.name, dossier.entity.key, *cells])
    columns = [
        "Project",
        "MahaRERA number",
        "At registration",
        "Last filed",
        "Months",
        "Net months",
    ]
    context = {"columns": [*columns, *map(catalogue.label, SHOWN)], "rows": rows}
    return Exhibit("exhibits/rows.html", context, page_count=pages.num_pages)
