"""GRs arrive as listings, ready texts and PDFs. The pieces of one code make one GR."""

import hashlib
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from datetime import date
from pathlib import PurePosixPath
from urllib.parse import urljoin

from canonical.importing import (
    Batch,
    Change,
    Field,
    FileRefusedError,
    Importer,
    ImportReport,
    Incoming,
    NewRows,
    Parsed,
    Row,
    RowError,
    TableImporter,
)
from canonical.importing.download import is_url
from canonical.importing.spooled import Rows
from canonical.models import Record
from canonical.parsing import dates, markup
from canonical.parsing.tables import Table
from canonical.services.sources import source_ensure
from documents.models.resolutions import Resolution
from documents.parsers.files import LARGEST_TEXT, PDF, TEXT, file_read, media_type_of, page_picture
from documents.parsers.kinds import PageText, UnreadableDocumentError
from documents.parsers.plain import text_pages
from documents.resolutions.anatomy import Anatomy, dissect
from documents.resolutions.codes import CODE, code_in, upload_day
from documents.services import resolutions as services
from documents.services.resolution_analysis import resolutions_analyse
from documents.services.resolutions import Piece, Slot
from proppie.catalogue import SourceKind
from proppie.text import has_devanagari, normalise

SOURCE = "Government of Maharashtra, Government Resolutions"
PORTAL = "https://gr.maharashtra.gov.in/"
# A listing takes in the files that it names up to this size; the rest are imported one by one.
LARGEST_BUNDLE = 200 * 2**20

_FILE_FIELDS = ("mr_file", "en_file", "pdf_file")
_LISTED = ("title", "department", "date", "url", "order_number")
# Spreadsheets keep only this many digits of a number.
_DIGITS_KEPT = 15


class ResolutionFile(Importer):
    kind = "gr"
    description = "one Government Resolution: its PDF, or its Marathi or English text"
    default_source = SOURCE
    source_kind = SourceKind.DOCUMENT
    source_url = PORTAL
    skips_seen_bytes = False

    def recognise(self, file: Incoming) -> float:
        is_coded = bool(code_in(file.name))
        if media_type_of(file.head) != TEXT:
            return 0.95 * is_coded
        if file.content.size > LARGEST_TEXT or file.opening.lstrip().startswith(("<", "[", "{")):
            return 0
        if is_coded and file.name.lower().endswith((".mr.txt", ".en.txt")):
            return 0.95
        return 0.95 * _anatomy(text_pages(file.opening)).is_resolution

    def parse(self, file: Incoming, report: ImportReport) -> Parsed:
        has_text = file.sibling(f"{file.name}.mr.txt", claim=False) is not None
        piece = _piece(file.name, file.data, code=code_in(file.name), has_text=has_text)
        if not CODE.fullmatch(piece.code):
            report.note(f"No GR code is in its name or its text, so it is held as {piece.code}.")
        return Parsed(piece, latest=piece.anatomy.day or upload_day(piece.code))

    def store(self, parsed: Parsed, batch: Batch) -> None:
        piece, url = parsed.content, batch.incoming.url
        is_unlisted = url and not Resolution.objects.filter(code=piece.code, listed__has_key="url")
        _gather(batch, entries=[(piece.code, {"url": url})] if is_unlisted else [], pieces=[piece])


class ResolutionListing(TableImporter):
    kind = "gr-listing"
    description = "a list of Government Resolutions, with any texts and PDFs that it names"
    default_source = SOURCE
    source_kind = SourceKind.DOCUMENT
    source_url = PORTAL
    dated_by = ("date",)
    # `str` keeps a cell whole: the redactor has no business with codes and addresses.
    fields = (
        Field("code", ("unique code", "gr code", "gr id", "सांकेतांक क्रमांक", "संकेतांक"), str),
        Field("title", ("subject", "gr title", "शीर्षक", "विषय"), required=True),
        Field("department", ("department name", "विभागाचे नाव", "विभाग")),
        Field("date", ("g.r. date", "gr date", "जी.आर. दिनांक", "दिनांक"), str),
        Field("url", ("download", "link", "pdf url", "source url", "डाउनलोड"), str),
        Field("order_number", ("gr number",)),
        *(Field(name, (), str) for name in _FILE_FIELDS),
    )

    def recognise(self, file: Incoming) -> float:
        layout = self.layout(file)
        if layout is None or not {"title", "department"} & layout.columns.keys():
            return 0
        coded = [layout.columns[name] for name in ("code", "url") if name in layout.columns]
        cells = (cell for texts in layout.sample for at, cell in enumerate(texts) if at in coded)
        return (
            0.95
            * ("department" in layout.columns or "code" in layout.columns)
            * any(map(code_in, cells))
        )

    def tables(self, file: Incoming) -> list[Table]:
        if file.page is None or not CODE.search(normalise(file.text)):
            return file.tables
        # The portal's download cell holds only an icon, so its address is written in.
        page = markup.parse_page(file.text)
        for anchor in page.css("td a[href]"):
            address = anchor.attributes.get("href") or ""
            if code_in(address) and not markup.node_text(anchor):
                anchor.replace_with(urljoin(file.url or PORTAL, address))
        return markup.read_page_tables(page)

    def clean(self, row: Row, file: Incoming) -> None:
        written = code_in(row.get("code", ""))
        named = code_in(" ".join(row.get(name, "") for name in ("url", *_FILE_FIELDS)))
        is_rounded = named[:_DIGITS_KEPT] == written[:_DIGITS_KEPT]
        code = row.values["code"] = named if is_rounded or not written else written
        if not code:
            raise RowError("code: it is not an 18-digit GR code; save the column as text")
        if "url" in row.values and not (is_url(row["url"]) and len(row["url"]) <= 600):
            row.drop("url", cause="the address is not a web address and was left out")
        if day := _listed_day(row.get("date", ""), code):
            row.values["date"] = day
        else:
            row.drop("date", cause="the date was unreadable and left out")

    def scope(self, batch: Batch) -> object:
        return self.kind

    def parse(self, file: Incoming, report: ImportReport) -> Parsed:
        parsed = super().parse(file, report)
        pieces = list(_pieces_beside(file, rows=parsed.content))
        return replace(parsed, content=(parsed, pieces))

    def store(self, parsed: Parsed, batch: Batch) -> None:
        listing, pieces = parsed.content
        super().store(listing, batch)
        # Rows seen before are passed too, for a GR that has since been removed.
        kept = Record.objects.filter(file__in=batch.saved)
        new_lines = set(kept.values_list("line", flat=True))
        held = set(Resolution.objects.exclude(listed={}).values_list("code", flat=True))
        entries = (
            (row["code"], {name: str(row[name]) for name in _LISTED if name in row.values})
            for row in listing.content
            if row.line in new_lines or row["code"] not in held
        )
        _gather(batch, entries=entries, pieces=pieces)

    def write(self, rows: NewRows, batch: Batch) -> None:
        """Only the records. `store` does the rest, to analyse a GR once, with its texts."""
        for _ in rows.batches:
            pass


def link(change: Change) -> None:
    """Adopt documents that only turned out to be GRs once they were read."""
    adopted = []
    for document in services.documents_unclaimed():
        pages = [PageText(page.number, page.text) for page in document.pages.all()]
        code = _anatomy(pages).code or _stand_in_code(document.sha256)
        source = source_ensure(
            name=SOURCE, kind=SourceKind.DOCUMENT, url=PORTAL, demo=document.is_demo
        )
        resolution, _ = services.resolution_ensure(code=code, source=source)
        slot = _text_slot(document.file_name, pages) if document.media_type == TEXT else Slot.SCAN
        if slot == Slot.SCAN:
            resolution.pdf = resolution.pdf or document.source_file
        services.resolution_document_set(resolution=resolution, slot=slot, document=document)
        adopted.append(resolution)
    resolutions_analyse(resolutions=adopted)


def _gather(
    batch: Batch, *, entries: Iterable[tuple[str, Mapping[str, str]]], pieces: Iterable[Piece]
) -> None:
    held: dict[str, Resolution] = {}
    changed: set[str] = set()
    added = batch.report.added

    def resolution_of(code: str) -> Resolution:
        if code not in held:
            held[code], created = services.resolution_ensure(code=code, source=batch.source)
            added["GRs"] += created
        return held[code]

    for code, entry in entries:
        if services.resolution_list(resolution=resolution_of(code), entry=entry):
            changed.add(code)
    for piece in pieces:
        resolution = resolution_of(piece.code)
        if piece.slot == Slot.SCAN and not _is_kept(resolution, piece.content):
            resolution.pdf = batch.file_add(name=piece.name, data=piece.content)
            added["PDFs"] += 1
            changed.add(piece.code)
        if services.resolution_document_add(resolution=resolution, piece=piece):
            added["texts"] += 1
            changed.add(piece.code)
    batch.touched |= resolutions_analyse(resolutions=(held[code] for code in sorted(changed)))


def _is_kept(resolution: Resolution, pdf: bytes) -> bool:
    return resolution.pdf is not None and resolution.pdf.sha256 == hashlib.sha256(pdf).hexdigest()


def _pieces_beside(file: Incoming, rows: Rows) -> Iterator[Piece]:
    """A file that cannot be read is left unclaimed, and is refused later under its own name."""
    room = LARGEST_BUNDLE
    for done, row in enumerate(rows):
        has_text = False
        for relative in filter(None, map(row.get, _FILE_FIELDS)):
            with suppress(FileRefusedError):
                if room > 0 and (content := file.sibling(relative, claim=False)):
                    file.progress("Reading GRs", done, len(rows))
                    name = PurePosixPath(relative.replace("\\", "/")).name
                    piece = _piece(name, content, code=row["code"], has_text=has_text)
                    file.sibling(relative)
                    has_text |= piece.slot == Slot.TEXT
                    room -= len(content)
                    yield piece


def _piece(name: str, content: bytes, *, code: str, has_text: bool) -> Piece:
    is_text = media_type_of(content) == TEXT
    held = None if is_text else Resolution.objects.filter(code=code).first()
    is_read = held and (held.text_id or (held.scan_id and _is_kept(held, content)))
    try:
        if media_type_of(content) == PDF and (has_text or is_read):
            # Drawing a thumbnail refuses a damaged or locked file without the cost of OCR.
            page_picture(content, number=1, dpi=10)
            return Piece(code, Slot.SCAN, name, content)
        pages = file_read(content).pages
    except UnreadableDocumentError as error:
        raise FileRefusedError(str(error)) from error
    anatomy = _anatomy(pages)
    code = code or anatomy.code or _stand_in_code(hashlib.sha256(content).hexdigest())
    slot = _text_slot(name, pages) if is_text else Slot.SCAN
    return Piece(code, slot, name, content, pages, anatomy)


def _anatomy(pages: list[PageText]) -> Anatomy:
    return dissect([page.text for page in pages])


def _text_slot(name: str, pages: list[PageText]) -> Slot:
    """Translations keep scraps of Marathi, and a few GRs were issued in English."""
    words = " ".join(page.text for page in pages).split()
    is_marathi = sum(map(has_devanagari, words)) > len(words) / 3
    return Slot.TEXT if is_marathi or ".mr." in name.lower() else Slot.ENGLISH


def _stand_in_code(sha256: str) -> str:
    return f"uncoded-{sha256[:12]}"


def _listed_day(cell: str, code: str) -> date | None:
    """Where day and month could be swapped, the code's own date settles it."""
    readings = []
    for order in ("dmy", "mdy"):
        with suppress(RowError):
            readings.append(dates.day(cell, order))
    uploaded = upload_day(code)
    return uploaded if uploaded in readings else next(iter(readings), None)


IMPORTERS = [ResolutionListing(), ResolutionFile()]
