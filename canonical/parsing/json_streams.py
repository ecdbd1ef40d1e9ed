"""JSON lines, or one long list of records, read a record at a time."""

import json
import re
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import Any

from canonical.parsing import limits
from canonical.parsing.errors import FileRefusedError
from canonical.parsing.json_tables import check_depth, flatten, too_deep
from canonical.parsing.tables import Split, Table, cell_text, check_rows, filled, table_of

_LIST = re.compile(r"\s*\[\s*\{")
_LINES = re.compile(r"\s*\{[^\n]*\}[ \t\r,]*\n\s*\{")
_BETWEEN = re.compile(r"[\s,]*")


def is_records(opening: str) -> bool:
    if lines := _LINES.match(opening):
        # The first line of one large object may end in a brace too.
        return lines[0].count("{") == lines[0].count("}") + 1
    return _LIST.match(opening) is not None


def stream_records(texts: Callable[[], Iterable[str]]) -> Table | None:
    """None if records hold records. A first pass finds the headers, since any may bring one."""
    headers: dict[str, None] = {}
    for count, record in enumerate(_records(texts()), 1):
        check_rows(count, most=limits.STREAMED_ROWS)
        check_depth([[record]])
        for key, value in flatten(record):
            if isinstance(value, list) and any(isinstance(item, dict) for item in value):
                return None
            headers[key] = None
        if len(headers) > limits.COLUMNS:
            return table_of([])

    def splits() -> Iterator[Split]:
        yield Split(0, list(headers))
        for line, record in enumerate(_records(texts()), 1):
            flat = dict(flatten(record))
            yield Split(line, [cell_text(flat.get(key)) for key in headers])

    return Table(lambda: filled(splits(), is_streamed=True), is_grid=True)


def _records(texts: Iterable[str]) -> Iterator[dict[str, Any]]:
    decoder, pieces = json.JSONDecoder(strict=False), iter(texts)
    text, position, count, closers = "", 0, 0, None
    while True:
        position = gap.end() if (gap := _BETWEEN.match(text, position)) else position
        mark, fault = text[position : position + 1], ""
        if closers is None and mark:
            closers = "]" * (mark == "[")
            position += len(closers)
            continue
        if mark and mark == closers:
            closers, position = "", position + 1
            continue
        if mark:
            try:
                value, position = decoder.raw_decode(text, position)
            except RecursionError as error:
                raise too_deep() from error
            except ValueError as error:
                # Or the record is whole, and goes on in the next piece.
                fault = getattr(error, "msg", str(error))
            else:
                if isinstance(value, dict):
                    count += 1
                    yield value
                continue
        more = "".join(islice(pieces, 1))
        if not more or len(text) - position > limits.ROW_CHARACTERS:
            if fault or closers:
                cause = fault or "The list is never closed"
                raise FileRefusedError(f"It is not valid JSON: {cause}, in record {count + 1:,}.")
            return
        text, position = text[position:] + more, 0
