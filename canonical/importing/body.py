"""Which of a table's rows hold data: not its titles, repeated headers, totals and footers."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from canonical.importing.report import ImportReport
from canonical.parsing.tables import Line, Table, check_rows
from proppie.text import name_key, squeeze

_TOTAL = re.compile(r"((grand|sub)[ -]?)?totals?\b[\s:\d(),]*(rows|records)?\)?|sum|एकूण:?", re.I)
_RULE = re.compile(r"[\s:=_+-]*")


@dataclass
class Layout:
    """Where a table's header is, and which column holds which field."""

    table: Table
    header_index: int
    columns: dict[str, int]

    @cached_property
    def headers(self) -> list[str]:
        return [squeeze(header) for header in self.table.head[self.header_index][1]]

    @property
    def sample(self) -> list[list[str]]:
        """The first rows under the header."""
        return [texts for _, texts in self.table.head[self.header_index + 1 :][:20]]


class Body:
    """Making one takes a pass over the table, to learn the shape that most of its rows have."""

    def __init__(self, layout: Layout, *, most_rows: int) -> None:
        self._layout = layout
        self._header_line, self._header = layout.table.head[layout.header_index]
        self._last_line, self.size = self._header_line, 0
        width, overlong, full = len(self._header), 0, 0
        for line, texts, held, fault in layout.table.scan():
            if line > self._header_line and not fault:
                self.size += 1
                check_rows(self.size, most=most_rows)
                overlong += len(texts) > width
                full += held >= width
                if len(layout.columns) <= 2 or not _is_remark(texts):
                    self._last_line = line
        # Where most rows run past the header, the last column simply has no name.
        self._is_ragged = layout.table.is_grid or (overlong > 2 and overlong > self.size / 2)
        # Where rows keep their trailing blanks, a short one has lost a cell or was cut off.
        self._is_padded = full > self.size / 2

    def rows(self, report: ImportReport) -> Iterator[Line]:
        """The data rows, padded to the header's width. The report hears of the others."""
        table, width = self._layout.table, len(self._header)
        header_keys = [name_key(cell) for cell in self._header]
        probe = min(self._layout.columns.values())
        titles = [texts for _, texts in table.head[: self._layout.header_index]]
        for line, texts, held, fault in table.scan():
            if line <= self._header_line:
                continue
            padded = texts + [""] * (width - len(texts))
            if not fault:
                if name_key(padded[probe]) == header_keys[probe] and (
                    [name_key(cell) for cell in texts] == header_keys
                ):
                    continue
                if line > self._last_line or texts in titles or _is_aside(texts):
                    report.warn(line, "skipped as a title, total or footer")
                    continue
                if all(map(_RULE.fullmatch, texts)):
                    continue
                is_long = len(texts) > width and not self._is_ragged
                if is_long or (self._is_padded and held < width):
                    fault = f"it has {held or len(texts)} cells, and the header has {width}"
            report.rows += 1
            if fault:
                report.reject(line, fault)
            else:
                yield line, padded


def _is_aside(texts: list[str]) -> bool:
    first = next(cell for cell in texts if cell.strip()).strip()
    return bool(_TOTAL.fullmatch(first)) or (first.startswith("#") and _is_remark(texts))


def _is_remark(texts: list[str]) -> bool:
    """Whether only one cell is filled. The last one always is."""
    return not any(map(str.strip, texts[:-1]))
