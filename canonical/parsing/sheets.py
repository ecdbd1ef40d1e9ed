"""XLSX, XLS and ODS workbooks."""

import re
import zipfile
from io import BytesIO

from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, PasswordError

from canonical.parsing.errors import FileRefusedError
from canonical.parsing.spools import Spool
from canonical.parsing.tables import Split, Table, cell_text, check_size, filled

OPENINGS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_CELL_ADDRESS = re.compile(rb'<(?:\w+:)?c [^>]{0,80}?r="([A-Z]{1,3})(\d{1,7})"')


def is_workbook(data: bytes) -> bool:
    if data.startswith(b"PK\x03\x04"):
        return b"xl/workbook" in data or b"opendocument.spreadsheet" in data[:200]
    return data.startswith(b"\xd0\xcf\x11\xe0")


def read_workbook(data: bytes) -> list[Table]:
    try:
        if data.startswith(b"PK"):
            _check_extent(data)
        workbook = CalamineWorkbook.from_filelike(BytesIO(data))
        tables = [_table(workbook.get_sheet_by_name(name)) for name in workbook.sheet_names]
    except PasswordError as error:
        raise FileRefusedError("The workbook has a password. Save a copy without it.") from error
    except (CalamineError, zipfile.BadZipFile) as error:
        raise FileRefusedError(f"The workbook cannot be read: {error}") from error
    return [table for table in tables if table.head]


def _table(sheet: CalamineSheet) -> Table:
    """The library loads a whole sheet, compactly. Its rows become text one at a time."""
    margin = [""] * sheet.start[1] if sheet.start else []
    rows = enumerate(sheet.iter_rows() if sheet.start else (), 1)
    splits = Spool(filled(Split(line, [*margin, *map(cell_text, row)]) for line, row in rows))
    return Table(lambda: splits, sheet.name, is_grid=True)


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
