"""The tables of a saved web page."""

import re
from collections.abc import Iterator

from selectolax.lexbor import LexborHTMLParser, LexborNode

from canonical.parsing import limits
from canonical.parsing.errors import FileRefusedError
from canonical.parsing.tables import Line, Table, table_of
from proppie.text import squeeze

_OPENING = re.compile(r"<(!doctype html|html|head|body|table|div|meta)[\s>]", re.IGNORECASE)
_CONTAINER = re.compile(r"<(/?)(?:div|table|span|ul|section)\b", re.IGNORECASE)
_DEEPEST_PAGE = 2000


def is_html(text: str) -> bool:
    head = text[:4000].lstrip()
    return head.startswith("<") and _OPENING.search(head) is not None


def parse_page(text: str) -> LexborHTMLParser:
    depth = 0
    for tag in _CONTAINER.finditer(text):
        depth = max(0, depth + (-1 if tag[1] else 1))
        if depth > _DEEPEST_PAGE:
            raise FileRefusedError(f"The page is nested more than {_DEEPEST_PAGE:,} deep.")
    page = LexborHTMLParser(text)
    page.strip_tags(["script", "style"])
    return page


def read_page_tables(page: LexborHTMLParser) -> list[Table]:
    """Each table, less those nested in it. Tables that open with the same row are joined."""
    joined: dict[tuple[str, ...], list[Line]] = {}
    for node in page.css("table"):
        if rows := list(table_of(_lines(node)).rows):
            earlier = joined.setdefault(tuple(rows[0][1]), [])
            offset = earlier[-1][0] if earlier else 0
            earlier += [(offset + line, cells) for line, cells in rows]
    return [table_of(rows) for rows in joined.values()]


def own_rows(table: LexborNode) -> Iterator[LexborNode]:
    for child in table.iter():
        yield from (row for row in (child, *child.iter()) if row.tag == "tr")


def node_text(node: LexborNode) -> str:
    return squeeze(node.text(separator=" "))


def _lines(table: LexborNode) -> Iterator[Line]:
    # By column: the last line that a cell from above reaches, and its text.
    spanning: dict[int, tuple[int, str]] = {}
    for line, row in enumerate(own_rows(table), 1):
        cells: list[str] = []
        for cell in (*(node for node in row.iter() if node.tag in {"td", "th"}), None):
            while spanning.get(len(cells), (0, ""))[0] >= line:
                cells.append(spanning[len(cells)][1])
            if cell is not None and len(cells) <= limits.COLUMNS:
                text = "" if cell.css_first("table") else node_text(cell)
                spanning[len(cells)] = (line + _span(cell, "rowspan") - 1, text)
                cells += [text] + [""] * (_span(cell, "colspan") - 1)
        yield line, cells


def _span(cell: LexborNode, attribute: str) -> int:
    value = cell.attributes.get(attribute) or ""
    return max(1, int(value)) if value.isdecimal() and len(value) <= 3 else 1
