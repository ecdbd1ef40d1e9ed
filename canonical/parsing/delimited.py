"""CSV and its kin: commas, semicolons, tabs or bars."""

import csv
import re
from collections import Counter, deque
from collections.abc import Callable, Iterable, Iterator
from io import StringIO
from itertools import chain, islice

from canonical.parsing import limits
from canonical.parsing.tables import Split, Table, check_rows, filled

SEPARATORS = ",;\t|"
_DECLARATION = re.compile(r'"?sep=(.)"?[,;\t]*\s*', re.IGNORECASE)
# A generous allowance for blank lines and for line breaks in cells.
_LINES_PER_ROW = 4
_SAMPLE_LINES = 200


def read_delimited(text: str) -> Table:
    """A table that is held in memory."""
    check_rows(text.count("\n") // _LINES_PER_ROW, most=limits.ROWS)
    rows = list(filled(stream_delimited(lambda: [text]).scan()))
    return Table(lambda: rows)


def stream_delimited(texts: Callable[[], Iterable[str]]) -> Table:
    """`texts` gives the file's text from its start, in pieces that may end anywhere."""
    sample = list(islice(_lines(texts()), _SAMPLE_LINES))
    declared = _DECLARATION.fullmatch(sample[0]) if sample else None
    if declared and declared[1] not in '" \r':
        separator, blanked = declared[1], 1
    else:
        separator, blanked = max(SEPARATORS, key=lambda mark: _regularity(sample, mark)), 0

    def scan() -> Iterator[Split]:
        lines = chain("\n" * blanked, islice(_lines(texts()), blanked, None))
        return filled(_split(lines, separator), is_streamed=True)

    return Table(scan)


def _lines(texts: Iterable[str]) -> Iterator[str]:
    last, count = "", 0
    for text in texts:
        *lines, last = StringIO(last + text, newline="").readlines() or [""]
        if len(last) > limits.ROW_CHARACTERS + 3:
            # It will be rejected for its length, so only its end matters from here on.
            last = last[: limits.ROW_CHARACTERS + 1] + last[-2:]
        count += len(lines)
        check_rows(count // _LINES_PER_ROW, most=limits.STREAMED_ROWS)
        yield from lines
    if last:
        yield last


def _regularity(lines: list[str], separator: str) -> tuple[int, int]:
    """How many rows share the commonest width, and that width."""
    widths = Counter(row.width for row in _split(iter(lines), separator) if row.width > 1)
    return max(((rows, width) for width, rows in widths.items()), default=(0, 0))


def _split(lines: Iterator[str], separator: str) -> Iterator[Split]:
    """Split rows, so that a stray quotation mark costs its own line and not those after it."""
    done = 0
    taken: list[str] = []
    given_back: deque[str] = deque()

    def feed() -> Iterator[str]:
        length = 0
        while line := given_back.popleft() if given_back else next(lines, ""):
            length = len(line) + (length if taken else 0)
            taken.append(line)
            if length > limits.ROW_CHARACTERS:
                raise csv.Error
            yield line

    while True:
        try:
            for cells in csv.reader(
                feed(), delimiter=separator, skipinitialspace=True, strict=True
            ):
                yield Split(done + 1, cells, len(cells))
                done += len(taken)
                taken.clear()
        except csv.Error:
            done += 1
            yield _mended(done, taken[0], separator)
            given_back.extendleft(reversed(taken[1:]))
            taken.clear()
        else:
            return


def _mended(number: int, line: str, separator: str) -> Split:
    if len(line) > limits.CELL_CHARACTERS:
        return Split(number, [], fault=f"it is longer than {limits.CELL_CHARACTERS:,} characters")
    if line.count('"') % 2:
        return Split(number, [], fault="a quotation mark is never closed")
    cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])
    return Split(number, cells, len(cells))
