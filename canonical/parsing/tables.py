from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from datetime import date, datetime, time
from functools import cached_property
from itertools import islice
from typing import NamedTuple

from canonical.parsing import limits
from canonical.parsing.errors import FileRefusedError

Line = tuple[int, list[str]]

_HEAD_ROWS = 200


class Split(NamedTuple):
    """A row, without the blank cells at its end."""

    line: int
    cells: list[str]
    # How many cells a delimited row had, counting those blanks.
    width: int = 0
    # Why the line could not be split into cells.
    fault: str = ""


@dataclass
class Table:
    """Numbered rows of text. The header is among them, perhaps under a title."""

    # Each call goes through the rows again, and a large file is read again to do so.
    scan: Callable[[], Iterable[Split]]
    name: str = ""
    # Whether each cell has its own address, so that none can slip into the next column.
    is_grid: bool = False

    @property
    def rows(self) -> Iterator[Line]:
        return ((split.line, split.cells) for split in self.scan() if not split.fault)

    @cached_property
    def head(self) -> list[Line]:
        """The first rows: enough to find the header, and to tell what the table holds."""
        return list(islice(self.rows, _HEAD_ROWS))


def table_of(lines: Iterable[Line], name: str = "", *, is_grid: bool = False) -> Table:
    """A table that is held in memory."""
    rows = list(filled(Split(*line) for line in lines))
    return Table(lambda: rows, name, is_grid)


def filled(splits: Iterable[Split], *, is_streamed: bool = False) -> Iterator[Split]:
    """The rows that hold something, refusing as soon as a limit is passed."""
    rows = cell_count = 0
    for split in splits:
        cells = split.cells
        while cells and not cells[-1].strip():
            cells.pop()
        if cells or split.fault:
            if is_streamed:
                check_rows(rows, most=limits.STREAMED_ROWS)
                check_size(rows=0, columns=len(cells), cells=0)
            else:
                cell_count += len(cells)
                check_size(rows=rows, columns=len(cells), cells=cell_count)
            rows += 1
            yield split


def check_rows(rows: int, *, most: int) -> None:
    if rows > most:
        raise FileRefusedError(f"It has more than {most:,} rows. Split it.")


def check_size(*, rows: int, columns: int, cells: int) -> None:
    check_rows(rows, most=limits.ROWS)
    if columns > limits.COLUMNS:
        raise FileRefusedError(f"It has more than {limits.COLUMNS} columns.")
    if cells > limits.CELLS:
        raise FileRefusedError(f"It has more than {limits.CELLS:,} cells. Split it.")


def cell_text(value: object) -> str:
    """A typed value from a workbook or JSON, as a CSV would hold it."""
    if value is None:
        return ""
    if isinstance(value, float):
        return f"{value:.15g}"
    if isinstance(value, datetime) and value.time() == time():
        return value.date().isoformat()
    if isinstance(value, date):
        return value.isoformat()
    if isinstance(value, list):
        return ", ".join(map(cell_text, value))
    return str(value)
