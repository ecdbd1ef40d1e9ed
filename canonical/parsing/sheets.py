"""XLSX, XLS and ODS workbooks."""

import re
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from io import BytesIO
from itertools import chain

from python_calamine import CalamineError, CalamineWorkbook, PasswordError

from canonical.parsing import limits
from canonical.parsing.archives import ARCHIVE_ERRORS
from canonical.parsing.errors import FileRefusedError
from canonical.parsing.spools import Spool
from canonical.parsing.tables import Split, Table, cell_text, check_size, filled
from proppie.confinement import Call, ExhaustedError, confined

OPENINGS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_CELL_ADDRESS = re.compile(rb'<(?:\w+:)?c [^>]{0,80}?r="([A-Z]{1,3})(\d{1,7})"')


def is_workbook(data: bytes) -> bool:
    if data.startswith(b"PK\x03\x04"):
        return b"xl/workbook" in data or b"opendocument.spreadsheet" in data[:200]
    return data.startswith(b"\xd0\xcf\x11\xe0")


def read_workbook(data: bytes) -> list[Table]:
    try:
        with confined(_Workbook, data, memory=limits.WORKBOOK_MEMORY) as book:
            tables = [_table(book, name) for name in book("names")]
    except ExhaustedError as error:
        raise FileRefusedError(str(error)) from None
    return [table for table in tables if table.head]


def _table(book: Call, name: str) -> Table:
    book("open", name)
    splits = Spool(chain.from_iterable(iter(partial(book, "batch"), [])))
    return Table(lambda: splits, name, is_grid=True)


class _Workbook:
    """The library loads a whole sheet, as large as the file says it is, so this runs confined."""

    def __init__(self, data: bytes) -> None:
        with _refusing():
            if data.startswith(b"PK"):
                _check_extent(data)
            self.workbook = CalamineWorkbook.from_filelike(BytesIO(data))

    def names(self) -> list[str]:
        return self.workbook.sheet_names

    def open(self, name: str) -> None:
        with _refusing():
            sheet = self.workbook.get_sheet_by_name(name)
        margin = [""] * sheet.start[1] if sheet.start else []
        rows = enumerate(sheet.iter_rows() if sheet.start else (), 1)
        self.splits = filled(Split(line, [*margin, *map(cell_text, row)]) for line, row in rows)

    def batch(self) -> list[Split]:
        splits, size = [], 0
        with _refusing():
            while size < limits.PIECE_BYTES and (split := next(self.splits, None)):
                splits.append(split)
                if (length := sum(map(len, split.cells))) > limits.ROW_CHARACTERS:
                    raise FileRefusedError(
                        f"Row {split.line:,} has more than {limits.ROW_CHARACTERS:,} characters."
                    )
                size += length + len(split.cells)
        return splits


@contextmanager
def _refusing() -> Iterator[None]:
    try:
        yield
    except PasswordError:
        raise FileRefusedError("The workbook has a password. Save a copy without it.") from None
    except (CalamineError, OverflowError, *ARCHIVE_ERRORS) as error:
        raise FileRefusedError(f"The workbook cannot be read: {error}") from None


def _check_extent(data: bytes) -> None:
    """A sheet is loaded as a full grid, so one stray cell in a far corner would fill memory."""
    with zipfile.ZipFile(BytesIO(data)) as archive:
        for name in archive.namelist():
            if name.startswith("xl/worksheets/") and name.endswith(".xml"):
                xml = archive.read(name)
                rows, letters = 0, b""
                for address in _CELL_ADDRESS.finditer(xml):
                    # A cell that closes at once has a style and no value.
                    if xml[xml.find(b">", address.end()) - 1] != ord("/"):
                        rows = max(rows, int(address[2]))
                        letters = max(letters, address[1].rjust(3, b"@"))
                columns = sum((code - 64) * 26**power for power, code in enumerate(letters[::-1]))
                check_size(rows=rows - 1, columns=columns, cells=rows * columns)
