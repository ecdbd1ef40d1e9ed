"""The rows behind a figure, the record behind a row, and the downloads."""

from collections.abc import Iterator
from itertools import chain, islice
from typing import Any

from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import get_object_or_404, render
from django.template.loader import render_to_string
from django.utils.text import slugify

from analytix.agent import widget_drill
from analytix.dashboard.cards import panel_of
from analytix.dashboard.filters import Filters
from analytix.dashboard.tables import table_of
from analytix.dashboard.views.access import actor_of, members_only
from analytix.dashboard.views.filtering import filtered, heading_context
from analytix.widgets.evidence import Drill, ProjectEvidence
from analytix.widgets.query import MOST_ROWS, WidgetType
from analytix.widgets.registry import WIDGETS, Widget, columns_of
from analytix.widgets.scope import Scope
from analytix.widgets.work import WHOLE
from proppie.api import spreadsheets
from proppie.exhibits import ROWS_PER_PAGE, exhibit_open
from proppie.jsonlines import BadInputError

# A downloaded figure keeps its passport.
PASSPORT = ("source", "basis", "as_of", "known_on", "demo")


@members_only
@filtered
def rows(request: HttpRequest, name: str, filters: Filters, scope: Scope) -> HttpResponse:
    widget, which = _widget(name), _which(request)
    drill = _drill(request, widget, filters)
    page = Paginator(drill.rows, ROWS_PER_PAGE).get_page(request.GET.get("page"))
    shown = [(each.pk, drill.present(each)) for each in page]
    pk_of = {id(evidence): pk for pk, evidence in shown}

    def url_of(row: Any, column: str) -> str:
        if column == "locator":
            return filters.url("record", name, pk_of[id(row)], **which)
        if column == "project" and isinstance(row, ProjectEvidence):
            return filters.without("place", "developer").changed(project=row.project_key).url()
        return ""

    evidence = [each for _, each in shown]
    context = heading_context(filters, scope) | {
        "heading": f"Rows behind: {widget.title}",
        "trail": [
            (scope.name, filters.without("period", "group_by").url()),
            (widget.title, filters.url("widget", name)),
        ],
        "chips": [],
        "figure": _figure(request, widget, filters),
        "page": page,
        "table": table_of(
            drill.row_type, evidence, last=("source",), url_of=url_of, in_sheet="locator"
        ),
        "csv_url": filters.url("rows_csv", name, **which),
    }
    return render(request, "analytix/rows.html", context)


@members_only
@filtered
def record(
    request: HttpRequest, name: str, pk: int, filters: Filters, scope: Scope
) -> HttpResponse:
    """Looked up among the figure's rows, so that no other record can be named."""
    drill = _drill(request, _widget(name), filters)
    evidence = drill.present(get_object_or_404(drill.rows, pk=pk))
    exhibit = exhibit_open(evidence.pointer)
    context = {
        "evidence": evidence,
        "exhibit": exhibit and render_to_string(exhibit.template, exhibit.context, request),
        "back_url": filters.url("rows", name, **_which(request)),
    }
    return render(request, "analytix/record.html", context)


@members_only
@filtered
def rows_csv(
    request: HttpRequest, name: str, filters: Filters, scope: Scope
) -> StreamingHttpResponse:
    drill = _drill(request, _widget(name), filters)
    if (count := drill.rows.count()) > spreadsheets.MOST_ROWS:
        raise BadInputError(
            f"That is {count} rows, and a download holds {spreadsheets.MOST_ROWS}. "
            "Choose a smaller place or a shorter window."
        )
    columns = [column.name for column in columns_of(drill.row_type)]
    return spreadsheets.csv_response(
        request,
        name=slugify(f"{name} rows {scope.name}"),
        columns=columns,
        rows=([getattr(row, column) for column in columns] for row in drill),
    )


@members_only
@filtered
def widget_csv(
    request: HttpRequest, name: str, filters: Filters, scope: Scope
) -> StreamingHttpResponse:
    """Every figure of the widget, not only those on the page."""
    widget, actor = _widget(name), actor_of(request)
    first = panel_of(widget, filters.without("offset"), actor=actor, limit=MOST_ROWS)
    total = first.metadata.total_rows if first.is_partial else 0
    rest = (
        panel_of(widget, filters.changed(offset=offset), actor=actor, limit=MOST_ROWS)
        for offset in range(MOST_ROWS, total, MOST_ROWS)
    )
    columns = [column.name for column in widget.columns]
    passport = [getattr(first.metadata, part) for part in PASSPORT]

    def lines() -> Iterator[list[Any]]:
        for panel in chain([first], rest):
            yield from ([*(getattr(row, c) for c in columns), *passport] for row in panel.rows)

    return spreadsheets.csv_response(
        request,
        name=slugify(f"{name} {scope.name}"),
        columns=[*columns, *PASSPORT],
        rows=islice(lines(), spreadsheets.MOST_ROWS),
    )


def _widget(name: str) -> Widget:
    if name not in WIDGETS:
        raise Http404
    return WIDGETS[WidgetType(name)]


def _which(request: HttpRequest) -> dict[str, str]:
    """The figure that is meant, and how long a list it is in."""
    given = request.GET
    return {"key": given.get("key") or WHOLE, "limit": given.get("limit") or str(MOST_ROWS)}


def _drill(request: HttpRequest, widget: Widget, filters: Filters) -> Drill:
    which = _which(request)
    query = {"widget_type": widget.type, **filters.query(widget, limit=which["limit"])}
    return widget_drill(query, key=which["key"], actor=actor_of(request))


def _figure(request: HttpRequest, widget: Widget, filters: Filters) -> list[Any]:
    """The headings and cells of the figure that was followed here."""
    which = _which(request)
    panel = panel_of(widget, filters, actor=actor_of(request), limit=which["limit"])
    figures = (panel.result.summary, *panel.rows)
    row = next((each for each in figures if each and each.key == which["key"]), None)
    if row is None:
        return []
    table = table_of(type(row), [row], last=("n", "status"), url_of=lambda *_: "")
    return [pair for pair in zip(table.headings, table.rows[0], strict=True) if not pair[1].is_long]
