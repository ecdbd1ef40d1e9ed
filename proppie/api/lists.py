"""Filtered lists, in cursor pages or as one spreadsheet."""

from base64 import urlsafe_b64decode, urlsafe_b64encode
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date
from functools import cache
from typing import Any, ClassVar

from django import forms
from django.db.models import Q, QuerySet
from django.http import HttpResponseBase
from django_filters import FilterSet, MultipleChoiceFilter
from django_filters.utils import translate_validation
from pydantic import BaseModel, Field, TypeAdapter, create_model
from rest_framework.request import Request
from rest_framework.utils.urls import replace_query_param

from proppie.api.errors import Unanswerable
from proppie.api.shapes import Parameters, Shape
from proppie.api.spreadsheets import MOST_ROWS, ROWS_AT_ONCE, shapes_response
from proppie.api.views import ApiView, Operation
from proppie.queries import TooSlowError, queries_within

LARGEST_PAGE = 500
# A filter that no index serves, and few rows match, would otherwise read a whole table.
LONGEST_SEARCH_SECONDS = 5

# The date and primary key of the last row served.
Position = tuple[date | None, int]
_position = TypeAdapter(Position)


class Paging(Parameters):
    page_size: int = Field(50, ge=1, le=LARGEST_PAGE)
    cursor: str | None = Field(None, description="Set in the `next` link of the page before.")


@cache
def page_of(row: type[BaseModel]) -> type[Shape]:
    return create_model(
        f"{row.__name__}Page",
        __base__=Shape,
        results=(list[row], ...),  # type: ignore[valid-type]
        next=(str | None, Field(description="The URL of the next page; null on the last.")),
    )


class ListView(ApiView):
    """Declare `get` with `operation(returns=page_of(row), query=Paging, csv=True)`; call `listed`.

    A page starts from the row before it, never from an offset, so the last is as quick as the
    first, and rows imported meanwhile repeat nothing.
    """

    row: type[BaseModel]
    filterset_class: ClassVar[type[FilterSet] | None] = None
    # Newest first by this date field, then the undated. With none, by integer primary key.
    dated_by: ClassVar[str | None] = None

    def rows_of(self, objects: list[Any]) -> list[Any]:
        """One `row` for each, in a fixed number of queries."""
        raise NotImplementedError

    def known_parameters(self, declared: Operation) -> dict[str, bool]:
        filters = self.filterset_class.base_filters if self.filterset_class else {}
        repeatable = {
            name: isinstance(each, MultipleChoiceFilter) for name, each in filters.items()
        }
        return super().known_parameters(declared) | repeatable

    def listed(
        self, request: Request, queryset: QuerySet[Any], paging: Paging, *, name: str
    ) -> Shape | HttpResponseBase:
        queryset = self._filtered(request, queryset)
        after = _position_of(paging.cursor) if paging.cursor else None
        if self.wants_csv:
            return self._exported(request, queryset, after, name)
        with _in_time():
            found = self._following(queryset, after, paging.page_size + 1)
        page, link = found[: paging.page_size], None
        if len(found) > len(page):
            cursor = urlsafe_b64encode(_position.dump_json(self._position(page[-1])))
            link = replace_query_param(request.build_absolute_uri(), "cursor", cursor.rstrip(b"="))
        return page_of(self.row)(results=self.rows_of(page), next=link)

    def _filtered(self, request: Request, queryset: QuerySet[Any]) -> QuerySet[Any]:
        if self.filterset_class is None:
            return queryset
        filters = self.filterset_class(request.query_params, queryset, request=request)
        for each in filters.form.fields.values():
            if isinstance(each, forms.DateField):
                # 03/04/2025 is March in one country and April in another.
                each.input_formats = ["%Y-%m-%d"]
                each.error_messages["invalid"] = "Enter a date as YYYY-MM-DD."
        if not filters.is_valid():
            raise translate_validation(filters.errors)
        return filters.qs

    def _position(self, last: Any) -> Position:
        return getattr(last, self.dated_by) if self.dated_by else None, last.pk

    def _following(self, rows: QuerySet[Any], after: Position | None, count: int) -> list[Any]:
        day, pk = after or (None, None)
        if not (field := self.dated_by):
            return list((rows.filter(pk__gt=pk) if after else rows).order_by("pk")[:count])
        # Dated and undated rows are read apart, since an OR across them could use no index.
        undated = rows.filter(**{field: None}).order_by("-pk")
        if after and day is None:
            return list(undated.filter(pk__lt=pk)[:count])
        dated = rows.filter(**{f"{field}__isnull": False}).order_by(f"-{field}", "-pk")
        if after:
            dated = dated.filter(
                Q(**{f"{field}__lt": day}) | Q(pk__lt=pk), **{f"{field}__lte": day}
            )
        found = list(dated[:count])
        return found if len(found) == count else [*found, *undated[: count - len(found)]]

    def _exported(
        self, request: Request, rows: QuerySet[Any], after: Position | None, name: str
    ) -> HttpResponseBase:
        with _in_time():
            is_too_long = rows.order_by()[MOST_ROWS:].exists()
        if is_too_long:
            raise Unanswerable(
                f"More than {MOST_ROWS:,} rows match. Narrow the filters, or page through JSON.",
                "too_many_rows",
            )

        def shapes(after: Position | None) -> Iterator[Any]:
            while batch := self._following(rows, after, ROWS_AT_ONCE):
                yield from self.rows_of(batch)
                after = self._position(batch[-1])

        return shapes_response(request, name=name, row=self.row, rows=shapes(after))


@contextmanager
def _in_time() -> Iterator[None]:
    try:
        with queries_within(LONGEST_SEARCH_SECONDS):
            yield
    except TooSlowError:
        raise Unanswerable(
            f"The search took over {LONGEST_SEARCH_SECONDS} seconds. Add a place or dates.",
            "too_broad",
        ) from None


def _position_of(cursor: str) -> Position:
    try:
        return _position.validate_json(urlsafe_b64decode(f"{cursor}=="))
    except ValueError:
        raise Unanswerable({"cursor": "It is not one that a `next` link gave."}) from None
