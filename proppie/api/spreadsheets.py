"""CSV that opens rightly in Excel: text stays text, and numbers stay numbers."""

import csv
import io
import json
import unicodedata
from collections.abc import AsyncIterator, Iterable, Iterator, Mapping, Sequence
from datetime import date
from decimal import Decimal
from itertools import islice
from types import NoneType, UnionType
from typing import Any, Union, get_args, get_origin

from asgiref.sync import sync_to_async
from django.core.handlers.asgi import ASGIRequest
from django.http import HttpRequest, StreamingHttpResponse
from django.utils.http import content_disposition_header
from pydantic import BaseModel
from pydantic_core import to_jsonable_python

MOST_ROWS = 100_000
ROWS_AT_ONCE = 1_000
# Without it, Excel reads Marathi in the system's code page.
BYTE_ORDER_MARK = "\ufeff"
FORMULA_STARTS = ("=", "+", "-", "@")


def csv_response(
    request: HttpRequest, *, name: str, columns: Sequence[str], rows: Iterable[Sequence[Any]]
) -> StreamingHttpResponse:
    """Stream `name`.csv. The caller bounds `rows`, which may be lazy."""
    chunks = csv_chunks(columns=columns, rows=rows)
    # Under ASGI, Django would read a plain iterator whole before sending any of it.
    is_async = isinstance(getattr(request, "_request", request), ASGIRequest)
    return StreamingHttpResponse(
        _one_at_a_time(chunks) if is_async else chunks,
        content_type="text/csv; charset=utf-8",
        headers={"Content-Disposition": content_disposition_header(True, f"{name}.csv")},
    )


def shapes_response(
    request: HttpRequest,
    *,
    name: str,
    row: type[BaseModel],
    rows: Iterable[BaseModel],
    beside: Mapping[str, Any] | None = None,
) -> StreamingHttpResponse:
    """A column for each field. A field that is itself a model spreads over several.

    `beside` is repeated on every row, so that a row pasted elsewhere keeps its source.
    """
    paths = list(_paths(row))
    columns = [".".join(path).removesuffix(".value") for path in paths]
    shared = {key: value for key, value in (beside or {}).items() if key not in columns}
    cells = ([*(_at(each, path) for path in paths), *shared.values()] for each in rows)
    return csv_response(request, name=name, columns=[*columns, *shared], rows=cells)


def csv_chunks(*, columns: Sequence[str], rows: Iterable[Sequence[Any]]) -> Iterator[bytes]:
    yield BYTE_ORDER_MARK.encode() + _lines([columns])
    remaining = iter(rows)
    while batch := list(islice(remaining, ROWS_AT_ONCE)):
        yield _lines(batch)


def _paths(model: type[BaseModel]) -> Iterator[tuple[str, ...]]:
    for name, field in model.model_fields.items():
        given = field.annotation
        options = get_args(given) if get_origin(given) in (Union, UnionType) else (given,)
        inner, *others = (each for each in options if each is not NoneType)
        if field.exclude:
            continue
        if not others and isinstance(inner, type) and issubclass(inner, BaseModel):
            yield from ((name, *path) for path in _paths(inner))
        else:
            yield (name,)


def _at(row: Any, path: tuple[str, ...]) -> Any:
    for name in path:
        row = None if row is None else getattr(row, name)
    return row


def _lines(rows: Iterable[Sequence[Any]]) -> bytes:
    buffer = io.StringIO()
    csv.writer(buffer, quoting=csv.QUOTE_NONNUMERIC).writerows(map(_cell, row) for row in rows)
    return buffer.getvalue().encode(errors="replace")


def _cell(value: Any) -> Any:
    match value:
        case None:
            return ""
        case bool():
            return str(value).lower()
        case int() | float() | Decimal():
            return value
        case date():
            return value.isoformat()
        case str():
            return _inert(value)
        case list() | tuple() if all(isinstance(each, str) for each in value):
            return _inert("; ".join(value))
    return json.dumps(to_jsonable_python(value), ensure_ascii=False)


def _inert(text: str) -> str:
    """An apostrophe makes a spreadsheet show a formula, in full-width signs too, and not run it."""
    first = unicodedata.normalize("NFKC", text.lstrip()[:1])
    return f"'{text}" if first in FORMULA_STARTS or text.startswith(("\t", "\r")) else text


async def _one_at_a_time(chunks: Iterator[bytes]) -> AsyncIterator[bytes]:
    while chunk := await sync_to_async(lambda: next(chunks, b""))():
        yield chunk
