"""Write what a document says into the canonical store, and tie it to what it is about."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import regex
from django.db import transaction
from django.db.models import Exists, OuterRef

from canonical.importing import Change, FileRefusedError, ImportOptions
from canonical.models import Entity, Record, SourceFile
from canonical.services import store
from canonical.services.imports import bytes_import
from canonical.services.refresh import store_refresh
from documents.extractors import extraction_of
from documents.extractors.form import RERA_NUMBER, Extraction, Finding
from documents.models.library import Document, Page
from documents.parsers.files import file_read
from documents.parsers.kinds import GENERAL_TYPES, DocType, PageText, Reading
from documents.selectors.originals import document_bytes
from documents.selectors.pointers import page_pointer
from documents.services.library import document_fill
from proppie.text import name_key

# A later document from the same source revises an earlier one, so each kind has its own.
SOURCES: dict[str, str] = {
    DocType.CERTIFICATE: "MahaRERA certificate",
    DocType.FORM_B: "MahaRERA Form B",
    DocType.QUARTERLY_REPORT: "MahaRERA quarterly report",
    DocType.TITLE_REPORT: "Title search report",
    DocType.SATBARA: "7/12 extract",
}
_IDENTITY = {"rera_number", "project_name", "promoter_name"}
# A document with no RERA number is tied to its project by the name alone.
NAMED_CONFIDENCE = 0.85


@dataclass
class Extracted:
    observations: int = 0
    entity_ids: set[int] = field(default_factory=set)
    notes: list[str] = field(default_factory=list)


def document_extract(*, document: Document, pages: Sequence[PageText]) -> Extracted:
    """Call it in a transaction that holds the store's lock, with the pages as they were read."""
    file = document.source_file
    if file is None or document.owner:
        return Extracted()
    if any(page.reading == Reading.AWAITING_OCR for page in pages) and document.doc_type in SOURCES:
        return Extracted(notes=["Its values will be stored once OCR has read every page."])
    if document.doc_type == DocType.INDEX_II:
        return _transaction_add(document, pages)
    masked = dict(document.pages.values_list("number", "text"))
    extraction = extraction_of(
        document.doc_type, [replace(page, text=masked[page.number]) for page in pages]
    )
    if extraction is None:
        _numbers_link(document)
        return Extracted()
    entity, certainty = _subject(document, extraction)
    if entity is None:
        unknown = "It names no project or parcel for certain, so no value from it is stored."
        return Extracted(notes=[f"{unknown} Import it again with --set entity=RERA_NUMBER."])
    document.entities.add(entity)
    findings = [
        each
        for each in extraction.findings
        # Only the regulator's certificate may respell a project that the store already knows.
        if each.attribute not in _IDENTITY
        or document.doc_type == DocType.CERTIFICATE
        or not entity.observations.filter(attribute=each.attribute).exists()
    ]
    count = _findings_add(document, file, entity, findings, certainty)
    return Extracted(count, {entity.pk}, extraction.notes)


def entities_named(*, keys: str, demo: bool) -> list[Entity]:
    """The entities that an operator named, by keys or RERA numbers with commas between."""
    entities = []
    for key in filter(None, map(str.strip, keys.split(","))):
        entity = Entity.objects.filter(key__in=[key, key.upper()], is_demo=demo).first()
        if entity is None:
            raise FileRefusedError(
                f"--set entity={key}: the store has no such id. Import it first."
            )
        entities.append(entity.merged_into or entity)
    return entities


def documents_link(change: Change) -> None:
    """A project may be imported after a ruling or a deed that gives its number."""
    if change.entity_ids:
        numbered = Page.objects.filter(document=OuterRef("pk"), text__regex=r"P[A-Z]?\d{11}")
        unlinked = Document.objects.filter(entities=None, owner=None)
        for document in unlinked.exclude(doc_type__in=GENERAL_TYPES).filter(Exists(numbered)):
            _numbers_link(document)


def documents_ocr_retry() -> tuple[int, int]:
    """Read again each document that waits for OCR. Returns how many were read, and were not."""
    read = 0
    waiting = list(Document.objects.filter(pages__reading=Reading.AWAITING_OCR).distinct())
    for document in waiting:
        pages = file_read(document_bytes(document=document), needs_text=False).pages
        if any(page.reading == Reading.AWAITING_OCR for page in pages):
            continue
        with transaction.atomic():
            store.store_lock()
            document_fill(document=document, pages=pages)
            extracted = document_extract(document=document, pages=pages)
            store_refresh(kinds=["document"], entity_ids=extracted.entity_ids)
        read += 1
    return read, len(waiting) - read


def _numbers_link(document: Document) -> None:
    text = " ".join(document.pages.values_list("text", flat=True))
    numbers = set(regex.findall(RERA_NUMBER, text))
    document.entities.add(*Entity.objects.filter(key__in=numbers, is_demo=document.is_demo))


def _subject(document: Document, extraction: Extraction) -> tuple[Entity | None, float]:
    kind = Entity.Kind.PARCEL if document.doc_type == DocType.SATBARA else Entity.Kind.PROJECT
    owners = [kind, Entity.Kind.ASSET] if document.doc_type == DocType.TITLE_REPORT else [kind]
    if given := document.entities.filter(kind__in=owners).first():
        return given, 1
    name = str(extraction.value("project_name") or extraction.parcel_name)
    key = str(extraction.value("rera_number") or extraction.parcel_key)
    if kind == Entity.Kind.PARCEL and key and document.is_demo:
        key = key.replace(":", ":demo:", 1)
    if key and (name or Entity.objects.filter(key=key).exists()):
        ids, _ = store.entities_ensure(kind=kind, names={key: name}, demo=document.is_demo)
        return Entity.objects.get(pk=ids[key]), 1
    namesakes = Entity.objects.filter(
        kind=kind, aliases__key=name_key(name), is_demo=document.is_demo, merged_into=None
    )
    return (namesakes[0], NAMED_CONFIDENCE) if name and len(namesakes) == 1 else (None, 0)


def _findings_add(
    document: Document, file: SourceFile, entity: Entity, findings: list[Finding], certainty: float
) -> int:
    # What a model read in this file has another source, and gives way to the rules.
    held = entity.observations.filter(record__file=file, source=file.source)
    known = set(held.values_list("attribute", "qualifier"))
    new = [each for each in findings if (each.attribute, each.qualifier) not in known]
    pointers = (page_pointer(document=document, page=each.page, quote=each.quote) for each in new)
    records = Record.objects.bulk_create(
        Record(file=file, line=each.page, cells={"pointer": pointer.model_dump()})
        for each, pointer in zip(new, pointers, strict=True)
    )
    as_of = min(document.date or file.as_of, file.as_of)
    claims = [
        store.Claim(
            entity.pk,
            each.attribute,
            each.value,
            record.pk,
            as_of,
            each.qualifier[:200],
            round(each.confidence * certainty, 2),
        )
        for each, record in zip(new, records, strict=True)
    ]
    return store.observations_add(source=file.source, claims=claims)[0]


def _transaction_add(document: Document, pages: Sequence[PageText]) -> Extracted:
    """Hand the text to the importer of Index II extracts, which screens and places the sale."""
    report = bytes_import(
        name=f"{document.file_name} (text)",
        data="\n".join(page.text for page in pages).encode(),
        actor="system",
        options=ImportOptions(kind="igr-extract", demo=document.is_demo),
    )
    if report.status == "refused":
        return Extracted(notes=["Its items could not be read, so no transaction is stored."])
    return Extracted(notes=[f"Transactions stored from it: {report.added['transactions']}."])
