"""Store, read again and remove documents."""

import hashlib
from collections.abc import Iterable, Sequence
from typing import Any
from uuid import UUID, uuid4

from django.core.files.base import ContentFile
from django.db import transaction
from django.db.models import QuerySet

from canonical.models import Entity, SourceFile
from compliance.pii import redact
from documents.models.library import Document, Page
from documents.parsers.files import file_read, media_type_of
from documents.parsers.identity import details_read
from documents.parsers.kinds import GENERAL_TYPES, Details, PageText
from documents.parsers.parties import parties_masked
from documents.services.indexing import document_index
from proppie.encryption import encrypt
from proppie.files.discards import files_discard
from proppie.text import normalise

_FOLDER = "documents/"
# An office prints these on its letterhead, so they do not make a published page private.
_CONTACTS = ("[PHONE]", "[EMAIL]")


def document_store(
    *,
    name: str,
    content: bytes,
    pages: Sequence[PageText] | None = None,
    details: Details | None = None,
    entities: Iterable[Entity] = (),
    owner: UUID | None = None,
    source_file: SourceFile | None = None,
    again: bool = False,
) -> tuple[Document, bool]:
    """Keep a file, read it unless its `pages` are given, and index it. Says whether it is new.

    Raises `UnreadableDocumentError`. A `source_file` already holds the bytes, and lends them.
    Bytes that are held are indexed anew only if `details` differ, or `again` asks for it.
    """
    given = (details or Details()).given()
    identity = {"sha256": hashlib.sha256(content).hexdigest(), "owner": owner}
    held = Document.objects.filter(**identity).first()
    if held and not again and all(getattr(held, field) == value for field, value in given.items()):
        held.entities.add(*entities)
        return held, False
    pages = pages or file_read(content).pages
    with transaction.atomic():
        document, created = Document.objects.get_or_create(
            defaults={
                "file_name": normalise(name)[-255:],
                "media_type": media_type_of(content),
                "source_file": source_file,
                "original": source_file.raw.name if source_file else "",
            },
            **identity,
        )
        document.stated = sorted({*document.stated, *given})
        _assign(document, given)
        document_fill(document=document, pages=pages)
        document.entities.add(*entities)
        if not document.original:
            document.original.save(uuid4().hex, ContentFile(encrypt(content)))
    return document, created


@transaction.atomic
def document_fill(*, document: Document, pages: Sequence[PageText]) -> None:
    """Replace a document's pages and index, and whatever was read from the pages before."""
    stated_type = document.doc_type if "doc_type" in document.stated else None
    found = details_read(pages, file_name=document.file_name, doc_type=stated_type).given()
    _assign(document, {field: found[field] for field in found if field not in document.stated})
    *texts, title = parties_masked(
        [*(page.text for page in pages), document.title], doc_type=document.doc_type
    )
    if "title" not in document.stated:
        document.title = redact(title)
    document.save()
    document.pages.all().delete()
    Page.objects.bulk_create(
        _page(document, page, redact(text)) for page, text in zip(pages, texts, strict=True)
    )
    document_index(document=document)


@transaction.atomic
def documents_remove(*, documents: QuerySet[Document]) -> None:
    own = documents.filter(original__startswith=_FOLDER)
    files_discard(names=own.values_list("original", flat=True))
    documents.delete()


def _assign(document: Document, values: dict[str, Any]) -> None:
    for field, value in values.items():
        setattr(document, field, value)


def _page(document: Document, page: PageText, masked: str) -> Page:
    is_masked = masked != page.text
    if document.doc_type in GENERAL_TYPES:
        contacts = sum(map(masked.count, _CONTACTS))
        is_masked = masked.count("[") - page.text.count("[") > contacts
    return Page(
        document=document,
        number=page.number,
        text=masked,
        reading=page.reading,
        confidence=page.confidence,
        is_masked=is_masked,
    )
