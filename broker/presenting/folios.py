"""A kept page as sections of HTML, drawn with the chat's own blocks."""

from collections.abc import Iterator, Sequence
from typing import Any

from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from broker.models.pages import KeptPage
from broker.pages.folio import Folio, Section
from broker.presenting.links import page_url
from broker.presenting.timeline import timeline_of
from proppie.answers import Grid, Line, Part
from proppie.presenting.answers import AnswerView, blocks_of
from proppie.rendering import KINDS_WITH_PAGES


def folio_context(page: KeptPage) -> dict[str, Any]:
    folio = page.folio
    own_urls = {folio.url, folio.url.removesuffix("report/")}
    view = AnswerView(
        page, folio.citations, page_url, unlinked=own_urls, marked_rows=folio.marked_rows
    )
    facts = (each.fact for each in folio.citations.values())
    recorded = [fact for fact in facts if fact.subject.kind in KINDS_WITH_PAGES]
    return {
        "kept": page,
        "folio": folio,
        "sections": {
            each.key: {"key": each.key, "title": each.title, "blocks": _blocks(each, folio, view)}
            for each in folio.sections
        },
        "sources": view.sources,
        "is_fictional": bool(recorded) and all(fact.passport.demo for fact in recorded),
    }


def _blocks(section: Section, folio: Folio, view: AnswerView) -> list[SafeString]:
    blocks = blocks_of(_spaced(section.parts) if section.layout == "spaced" else section.parts)
    grid = blocks[0][0]
    if section.layout in ("prose", "spaced") or not isinstance(grid, Grid):
        return [view.block_html(block) for block in blocks]
    context = view.grid_context(grid)
    if section.layout == "timeline":
        rows = [
            ("".join(run.text for run in label), folio.citations[cell[0].ref].fact)
            for label, cell in grid.rows
        ]
        context |= {"timeline": timeline_of(rows, today=folio.made_on), "today": folio.made_on}
    drawn = render_to_string(f"pages/{section.layout}.html", context)
    return [drawn, *map(view.block_html, blocks[1:])]


def _spaced(parts: Sequence[Part]) -> Iterator[Part]:
    """A sentence that cites nothing stays with the one before it."""
    paragraph = 0
    for part in parts:
        if isinstance(part, Line):
            paragraph += any(run.ref for run in part.runs)
            yield part.model_copy(update={"paragraph": paragraph})
        else:
            yield part
