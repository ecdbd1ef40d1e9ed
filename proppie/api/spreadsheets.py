"""CSV that opens rightly in Excel: text stays text, and numbers stay numbers."""

import csv
import io
import json
import unicodedata
from collections.abc import AsyncIterator, Iterable, Iterator, Sequence
from datetime import date
from decimal import Decimal
from itertools import islice
from typing import Any

from asgiref.sync import sync_to_async
from django.core.handlers.asgi import ASGIRequest
from django.http import HttpRequest, StreamingHttpResponse
from django.utils.http import content_disposition_header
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


def csv_chunks(*, columns: Sequence[str], rows: Iterable[Sequence[Any]]) -> Iterator[bytes]:
    yield BYTE_ORDER_MARK.encode() + _lines([columns])
    remaining = iter(rows)
    while batch := list(islice(remaining, ROWS_AT_ONCE)):
        yield _lines(batch)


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
