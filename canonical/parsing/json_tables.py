"""JSON and JSON lines, in the shapes that APIs and pandas give to a table."""

import json
import re
from collections.abc import Iterator
from typing import Any

from canonical.parsing import limits
from canonical.parsing.errors import FileRefusedError
from canonical.parsing.tables import Table, cell_text, check_size, table_of

_OPENING = re.compile(r'\s*(\{\s*["}]|\[\s*([\[{"\]]|-?\d+\s*,))')
_BETWEEN = re.compile(r"[\s,]*")


def is_json(text: str) -> bool:
    return _OPENING.match(text) is not None


def parse_json(text: str) -> Any:
    """The document's value; JSON lines come back as a list."""
    decoder = json.JSONDecoder(strict=False)
    text, position, values = text.strip(), 0, []
    try:
        while position < len(text):
            value, position = decoder.raw_decode(text, position)
            values.append(value)
            position = gap.end() if (gap := _BETWEEN.match(text, position)) else position
    except RecursionError as error:
        raise too_deep() from error
    except ValueError as error:
        raise FileRefusedError(f"It is not valid JSON: {error}.") from error
    check_depth(values)
    return values[0] if len(values) == 1 else values


def read_json_tables(value: Any) -> list[Table]:
    """Every list of records in the value. A row's number is its place in its list."""
    return [table for table in _tables(value) if table.head] or (
        [_of_objects([value])] if isinstance(value, dict) and value else []
    )


def _tables(value: Any) -> Iterator[Table]:
    if isinstance(value, list):
        if objects := [item for item in value if isinstance(item, dict)]:
            yield _of_objects(objects)
        elif value and all(isinstance(item, list) for item in value):
            yield _of_lists(value, first_line=1)
    elif isinstance(value, dict) and value:
        members = list(value.values())
        columns, data = value.get("columns"), value.get("data", value.get("rows"))
        if _is_flat(columns, list) and isinstance(data, list) and data and _is_flat(data[0], list):
            yield _of_lists([columns, *(row for row in data if isinstance(row, list))])
        elif all(_is_flat(member, list) for member in members):
            yield _of_lists([list(value), *map(list, zip(*members, strict=False))])
        elif all(_is_flat(member, dict) for member in members):
            # Keyed by row or by column: the importer that knows the headers will tell which.
            yield _of_objects(members)
            rows = dict.fromkeys(key for member in members for key in member)
            if len(members) <= limits.COLUMNS:
                yield _of_lists([list(value), *([m.get(row) for m in members] for row in rows)])
        else:
            for member in members:
                yield from _tables(member)


def _is_flat(value: Any, container: type) -> bool:
    if not isinstance(value, container):
        return False
    items: Any = value.values() if isinstance(value, dict) else value
    return not any(isinstance(item, dict | list) for item in items)


def _of_lists(rows: list[Any], first_line: int = 0) -> Table:
    lines = ((line, list(map(cell_text, row))) for line, row in enumerate(rows, first_line))
    return table_of(lines, is_grid=True)


def _of_objects(objects: list[dict[str, Any]]) -> Table:
    flat = [dict(flatten(item)) for item in objects]
    headers = list(dict.fromkeys(key for item in flat for key in item))
    if len(headers) > limits.COLUMNS:
        return table_of([])
    check_size(rows=len(flat), columns=len(headers), cells=len(flat) * len(headers))
    return _of_lists([headers, *([item.get(key) for key in headers] for item in flat)])


def flatten(item: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    for key, value in item.items():
        if isinstance(value, dict):
            yield from flatten(value, f"{prefix}{key}.")
        else:
            yield f"{prefix}{key}", value


def check_depth(level: list[Any]) -> None:
    for _ in range(limits.NESTING + 1):
        level = [
            item
            for value in level
            if isinstance(value, dict | list)
            for item in (value.values() if isinstance(value, dict) else value)
            if isinstance(item, dict | list)
        ]
        if not level:
            return
    raise too_deep()


def too_deep() -> FileRefusedError:
    return FileRefusedError(f"The JSON is nested more than {limits.NESTING} deep.")
