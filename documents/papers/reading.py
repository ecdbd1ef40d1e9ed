"""Turn an upload into pages of text. A sheet of a workbook is a page, and a row is a line."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import accumulate, zip_longest

import regex
from django.utils.translation import gettext as _

from canonical.parsing.archives import unwrap
from canonical.parsing.content import Content
from canonical.parsing.delimited import read_delimited
from canonical.parsing.errors import FileRefusedError
from canonical.parsing.sheets import is_workbook, read_workbook
from canonical.parsing.tables import Table
from documents.papers import limits
from documents.parsers.files import Progress, file_read, media_type_of
from documents.parsers.kinds import TEXT, PageText, Reading, UnreadableDocumentError
from documents.parsers.plain import text_clean, text_decode
from proppie import formats

_FIGURE = regex.compile(r"^\W*+(?:rs\.?|inr)?\W*+\d[\W\d]*+(?:lakhs?|lacs?|cr)?\W*+$", regex.I)
FEWEST_ROWS = 3


def format_check(content: bytes) -> None:
    """Refuse at once what could never be read. Raises `UnreadableDocumentError`."""
    if not content.strip():
        raise UnreadableDocumentError(_("That file is empty."))
    if len(content) > limits.LARGEST_BYTES:
        raise UnreadableDocumentError(too_large())
    if media_type_of(content) != TEXT or is_workbook(content):
        return
    if content[4:12] in (b"ftypheic", b"ftypheix", b"ftypmif1"):
        raise UnreadableDocumentError(_("I cannot read HEIC photos. Save it as a JPEG."))
    try:
        text_decode(content)
    except UnreadableDocumentError:
        raise UnreadableDocumentError(
            _("I can read a PDF, a photo, text, XLSX or CSV. Save it as one of those.")
        ) from None


def too_large() -> str:
    return _("That file is over %d MB. Split it, or scan it smaller.") % limits.LARGEST_MEGABYTES


def pages_of(name: str, content: bytes, *, on_page: Progress) -> list[PageText]:
    too_long = _("It has more than %d pages. Upload the part that matters.") % limits.MOST_PAGES

    def turn_to(number: int, count: int) -> None:
        # Before any OCR, which takes seconds a page.
        if count > limits.MOST_PAGES:
            raise UnreadableDocumentError(too_long)
        on_page(number, count)

    if tables := _tables_of(name, content):
        sizes = (sum(map(len, cells)) for table in tables for _line, cells in table.rows)
        if any(size > limits.MOST_CHARACTERS for size in accumulate(sizes)):
            raise UnreadableDocumentError(_too_wordy())
        texts = ("\n".join(_lines_of(table)) for table in tables)
        pages = [PageText(number, text_clean(text)) for number, text in enumerate(texts, 1)]
    else:
        pages = file_read(content, on_page=turn_to).pages
    if len(pages) > limits.MOST_PAGES:
        raise UnreadableDocumentError(too_long)
    if sum(len(page.text) for page in pages) > limits.MOST_CHARACTERS:
        raise UnreadableDocumentError(_too_wordy())
    if all(page.reading == Reading.AWAITING_OCR for page in pages):
        raise UnreadableDocumentError(
            _("This site cannot read photos or scans just now. Try a PDF that holds text.")
        )
    return pages if tables else [replace(page, text=_columns_joined(page.text)) for page in pages]


def _too_wordy() -> str:
    most = formats.number(limits.MOST_CHARACTERS)
    return _("It has more than %s characters. Upload the part that matters.") % most


def _tables_of(name: str, content: bytes) -> list[Table]:
    try:
        if is_workbook(content):
            if tables := read_workbook(unwrap(Content.of(content)).whole()):
                return tables
            raise UnreadableDocumentError(_("That workbook is empty."))
        if name.lower().endswith((".csv", ".tsv")) and media_type_of(content) == TEXT:
            return [read_delimited(text_decode(content))]
    except FileRefusedError as error:
        raise UnreadableDocumentError(str(error)) from None
    return []


def _lines_of(table: Table) -> Iterator[str]:
    rows = [[" ".join(cell.split()) for cell in cells] for _line, cells in table.rows]
    if len(rows) > 1 and _runs_across(rows[-2], rows[-1]):
        rows[-2:] = map(list, zip_longest(rows[-2], rows[-1], fillvalue=""))
    return (" | ".join(filter(None, cells)) for cells in rows)


def _runs_across(labels: list[str], values: list[str]) -> bool:
    """A header with one row under it, which reads better as a label and a value to each line."""
    figures = [sum(bool(_FIGURE.match(cell)) for cell in row) for row in (labels, values)]
    return not figures[0] and figures[1] >= FEWEST_ROWS


def _columns_joined(text: str) -> str:
    """OCR often gives a table as all its labels, and then all its figures."""
    lines = [line for line in text.splitlines() if line]
    is_figure = "".join("f" if _FIGURE.match(line) else "w" for line in lines)
    runs = list(regex.finditer(rf"f{{{FEWEST_ROWS},}}", is_figure))
    for run in reversed(runs):
        start, end = run.span()
        last = start - bool(
            start and regex.match(r"(?i)\W*(amount|rs|inr|रक्कम)\b", lines[start - 1])
        )
        first = last - (end - start)
        if first >= 0 and "f" not in is_figure[first:last]:
            pairs = zip(lines[first:last], lines[start:end], strict=True)
            lines[first:end] = [f"{label} | {figure}" for label, figure in pairs]
    return "\n".join(lines) if runs else text
