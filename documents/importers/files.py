"""PDFs, images and text, and the index that may sit beside them."""

from dataclasses import dataclass, replace
from pathlib import PurePath

from django.db import transaction
from django.utils import timezone

from canonical.importing import Batch, FileRefusedError, Importer, ImportReport, Incoming, Parsed
from documents.importers.stated import INDEX_FILE, SETTINGS, details_listed, details_stated
from documents.models.library import Document
from documents.parsers.files import file_read, media_type_of
from documents.parsers.identity import details_read
from documents.parsers.kinds import (
    TEXT,
    Details,
    PageText,
    Reading,
    UnreadableDocumentError,
)
from documents.parsers.listing import listing_read
from documents.parsers.plain import PAGE_MARKER, text_pages
from documents.services.embeddings import chunks_embed_if_able
from documents.services.extraction import SOURCES, document_extract, documents_link, entities_named
from documents.services.library import document_store
from proppie.catalogue import SourceKind
from proppie.text import words

# An import embeds for this long at most, and leaves the rest to the worker.
EMBED_SECONDS = 60
FEWEST_WORDS = 12
# Above a line of prose that happens to read like a table's header; below a GR or an Index II.
SURELY = 0.8
POSSIBLY = 0.1

_DOCUMENT_SUFFIXES = {".pdf", ".png", ".jpg", ".jpeg", ".tif", ".tiff"}
_DATA_SUFFIXES = {".csv", ".tsv", ".json", ".jsonl", ".xls", ".xlsx"}

link = documents_link


@dataclass(frozen=True)
class ReadDocument:
    pages: list[PageText]
    details: Details


class DocumentImporter(Importer):
    kind = "document"
    description = (
        "A PDF, image or text: law, an order, a certificate, a filing, a land record or a title "
        f"report. --set takes {', '.join(SETTINGS)} and entity."
    )
    default_source = "Imported documents"
    source_kind = SourceKind.DOCUMENT
    # The same bytes may come again with a correction, or once OCR has been installed.
    skips_seen_bytes = False

    def recognise(self, file: Incoming) -> float:
        if media_type_of(file.head) != TEXT or PAGE_MARKER.search(file.opening[:2_000]):
            return SURELY
        suffix = PurePath(file.name).suffix.lower()
        if not file.opening:
            # Taken in so that it is refused as a damaged document, not as a table.
            return POSSIBLY * (suffix in _DOCUMENT_SUFFIXES)
        if (
            suffix in _DATA_SUFFIXES
            or len(words(file.opening[:5_000])) < FEWEST_WORDS
            or file.is_data
        ):
            return 0
        return POSSIBLY if file.opening.lstrip().startswith("<") else SURELY

    def parse(self, file: Incoming, report: ImportReport) -> Parsed:
        stated = details_stated(file)
        held = Document.objects.filter(sha256=file.content.sha256, owner=None)
        if (known := held.first()) and known.is_demo != file.options.demo:
            raise FileRefusedError("It is already held, and real and fictional data never mix.")
        pages = []
        if known and "entity" not in file.options.set and _is_complete(known, stated):
            found = Details(doc_type=known.doc_type, date=known.date)
        else:
            pages = _pages(file)
            found = details_read(pages, file_name=file.name, doc_type=stated.doc_type)
            stated = details_listed(stated, file, found)
        if not file.options.source and (source := SOURCES.get(str(found.doc_type))):
            file.options = file.options.model_copy(update={"source": source})
        dated = stated.date or found.date
        return Parsed(
            ReadDocument(pages, stated), latest=dated and min(dated, timezone.localdate())
        )

    def store(self, parsed: Parsed, batch: Batch) -> None:
        read: ReadDocument = parsed.content
        file, report = batch.incoming, batch.report
        entities = entities_named(keys=batch.options.set.get("entity", ""), demo=batch.demo)
        held = Document.objects.filter(sha256=file.content.sha256, owner=None)
        if not read.pages:
            return
        document, created = document_store(
            name=file.name,
            content=file.data,
            pages=read.pages,
            details=replace(read.details, is_demo=batch.demo),
            entities=entities,
            source_file=None if held.exists() else batch.file,
            again=True,
        )
        report.added["documents" if created else "documents read again"] += 1
        report.added["pages"] += len(read.pages) * created
        extracted = document_extract(document=document, pages=read.pages)
        batch.touched |= extracted.entity_ids
        report.added["observations"] += extracted.observations
        for note in (*_notes(document, read.pages), *extracted.notes):
            report.note(note)
        if not batch.demo:
            transaction.on_commit(lambda: _embed(document, file), robust=True)


class IndexImporter(Importer):
    kind = "document-index"
    description = "An index.csv that gives a title and URL for each file in its folder."
    default_source = DocumentImporter.default_source
    source_kind = DocumentImporter.source_kind

    def recognise(self, file: Incoming) -> float:
        if file.path is None or file.name.lower() != INDEX_FILE:
            return 0
        return 0.8 * any((file.path.parent / path).is_file() for path in listing_read(file.text))

    def parse(self, file: Incoming, report: ImportReport) -> Parsed:
        return Parsed(listing_read(file.text))

    def store(self, parsed: Parsed, batch: Batch) -> None:
        batch.report.notes.clear()
        batch.report.note(f"It describes {len(parsed.content)} files, and is read with each.")


def _embed(document: Document, file: Incoming) -> None:
    file.progress("Embedding", 0, 0)
    chunks_embed_if_able(document=document, seconds=EMBED_SECONDS)


def _is_complete(known: Document, stated: Details) -> bool:
    is_waiting = known.pages.filter(reading=Reading.AWAITING_OCR).exists()
    return not is_waiting and all(getattr(known, k) == v for k, v in stated.given().items())


def _pages(file: Incoming) -> list[PageText]:
    file.progress(f"Reading {file.name}", 0, 0)
    try:
        if media_type_of(file.data) == TEXT and file.page is not None and file.page.body:
            file.page.strip_tags(["script", "style", "nav"])
            return text_pages(file.page.body.text(separator="\n"))
        return file_read(file.data).pages
    except UnreadableDocumentError as error:
        raise FileRefusedError(str(error)) from None


def _notes(document: Document, pages: list[PageText]) -> list[str]:
    facts = [document.doc_type, document.jurisdiction, "a draft" * document.is_draft]
    notes = [f"Read as “{document.title}” ({', '.join(filter(None, facts))}); --set changes that."]
    for reading, outcome in (
        (Reading.OCR, "Read by OCR"),
        (Reading.AWAITING_OCR, "OCR did not run, and will be tried again every hour, for"),
    ):
        if numbers := [str(page.number) for page in pages if page.reading == reading]:
            notes.append(f"{outcome}: page{'s' * (len(numbers) > 1)} {', '.join(numbers)}.")
    return notes


IMPORTERS = [DocumentImporter(), IndexImporter()]
