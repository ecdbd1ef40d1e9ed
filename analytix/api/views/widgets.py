from functools import reduce
from operator import or_
from typing import Any, Literal

from django.http import Http404, HttpResponseBase
from pydantic import BaseModel, Field, RootModel, create_model
from rest_framework.request import Request

from analytix.agent import widget_answer, widget_drill
from analytix.api.access import key_of
from analytix.widgets.evidence import EVIDENCE_TYPES
from analytix.widgets.query import WidgetQuery, WidgetType
from analytix.widgets.registry import WIDGETS
from proppie.api.lists import ListView, Paging, page_of
from proppie.api.scopes import Scope
from proppie.api.shapes import Parameters, Shape
from proppie.api.spreadsheets import shapes_response
from proppie.api.views import ApiView, operation

EXAMPLE = {"widget_type": "price_trend", "micromarket": "Rupakwadi"}


class WidgetColumn(Shape):
    name: str
    title: str
    unit: str
    description: str


class WidgetEntry(Shape):
    widget_type: WidgetType
    title: str
    description: str
    method: str
    filters: list[str] = Field(description="Any other is reported in `metadata.ignored`.")
    window: Literal["back", "ahead", "none"] = Field(description="Which way `days` runs.")
    columns: list[WidgetColumn]


class Catalogue(Shape):
    results: list[WidgetEntry]


def _one_of(name: str, models: list[type[BaseModel]]) -> type[BaseModel]:
    return create_model(name, __base__=RootModel, root=(reduce(or_, models), ...))


def _with_filters(name: str, base: type[BaseModel], **more: Any) -> type[BaseModel]:
    """The structured query as a query string, where the path names the widget."""
    fields: dict[str, Any] = {
        key: (field.annotation, field)
        for key, field in WidgetQuery.model_fields.items()
        if key != "widget_type"
    }
    return create_model(name, __base__=base, **fields, **more)


WidgetAnswer = _one_of("WidgetAnswer", [widget.result for widget in WIDGETS.values()])
WidgetRow = _one_of("WidgetRow", list(EVIDENCE_TYPES))
WidgetFilters = _with_filters("WidgetFilters", Parameters)
RowFilters = _with_filters(
    "RowFilters",
    Paging,
    key=(str, Field("all", description="A figure's `key`. `all` is the summary's.")),
)
PATH = {"widget_type": {"type": "string", "enum": [each.value for each in WidgetType]}}


class WidgetsView(ApiView):
    scope = Scope.WIDGETS

    @operation("List widgets", returns=Catalogue)
    def get(self, request: Request) -> Catalogue:
        """Each widget's method, the filters that it reads, and its columns."""
        entries = [
            WidgetEntry(
                widget_type=widget.type,
                title=widget.title,
                description=widget.description,
                method=widget.method,
                filters=list(widget.filters),
                window=widget.window,
                columns=[WidgetColumn(**column._asdict()) for column in widget.columns],
            )
            for widget in WIDGETS.values()
        ]
        return Catalogue(results=entries)

    @operation("Query a widget", returns=WidgetAnswer, body=WidgetQuery, csv=True, example=EXAMPLE)
    def post(self, request: Request, body: WidgetQuery) -> Any:
        """The structured query, as JSON. It answers as `GET /widgets/{widget_type}/` does."""
        return _answered(request, body, as_csv=self.wants_csv)


class WidgetView(ApiView):
    """`data`, with its source, n, confidence and date in `metadata`. Thin samples are marked."""

    scope = Scope.WIDGETS

    @operation(
        "Get a widget",
        returns=WidgetAnswer,
        query=WidgetFilters,
        csv=True,
        path=PATH,
        example=EXAMPLE,
    )
    def get(self, request: Request, widget_type: str, query: BaseModel) -> Any:
        return _answered(request, _asked(widget_type, query), as_csv=self.wants_csv)


class WidgetRowsView(ListView):
    """The records behind one figure. Send the widget's own filters, and that figure's `key`."""

    scope = Scope.WIDGETS

    @operation(
        "Drill down to rows",
        returns=page_of(WidgetRow),
        query=RowFilters,
        csv=True,
        path=PATH,
        example=EXAMPLE,
    )
    def get(self, request: Request, widget_type: str, query: Any) -> Shape | HttpResponseBase:
        asked = _asked(widget_type, query)
        self.drill = widget_drill(asked, key=query.key, actor=key_of(request).actor)
        self.row = self.drill.row_type
        return self.listed(request, self.drill.rows, query, name=f"{widget_type}-rows")

    def rows_of(self, objects: list[Any]) -> list[Any]:
        return [self.drill.present(each) for each in objects]


def _asked(widget_type: str, query: BaseModel) -> dict[str, Any]:
    if widget_type not in WIDGETS:
        raise Http404(f"There is no such widget. There are: {', '.join(WIDGETS)}.")
    filters = query.model_dump(exclude_unset=True, include=set(WidgetQuery.model_fields))
    return {"widget_type": widget_type, **filters}


def _answered(request: Request, asked: WidgetQuery | dict[str, Any], *, as_csv: bool) -> Any:
    result = widget_answer(asked, actor=key_of(request).actor)
    about = result.metadata
    # A header carries the trace id. In the body, it would change the ETag on every call.
    about.trace_id = None
    if not as_csv:
        return result
    passport = {
        name: getattr(about, name) for name in ("source", "as_of", "basis", "known_on", "demo")
    }
    row = WIDGETS[WidgetType(about.widget_type)].row
    return shapes_response(
        request, name=about.widget_type, row=row, rows=result.data, beside=passport
    )
