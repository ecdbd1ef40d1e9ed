"""Pointers to pages, and the passports and cautions that go with them."""

from django.utils.translation import gettext as _

from documents.models.library import Chunk, Document, Page
from documents.parsers.kinds import GENERAL_TYPES, INDIA, MAHARASHTRA, Reading
from proppie.facts import Fact, Passport, Pointer, Unit

MACHINE_TRANSLATED_CONFIDENCE = 0.6


def page_pointer(*, document: Document, page: int, quote: str = "") -> Pointer:
    """Opens a page with `quote` marked. The hash still names the file after a re-import."""
    private = {"owner": str(document.owner)} if document.owner else {}
    return Pointer(
        kind="page", args={"sha256": document.sha256, "page": page, "quote": quote, **private}
    )


def page_passport(*, document: Document, page: Page, quote: str) -> Passport:
    trust = MACHINE_TRANSLATED_CONFIDENCE if document.is_machine_translated else 1
    return Passport(
        source=document.cited_title,
        locator=_("page %(number)s") % {"number": page.number},
        url=document.source_url,
        as_of=document.date,
        confidence=min(trust, page.confidence),
        demo=document.is_demo,
        notes=tuple(page_cautions(document=document, page=page)),
        pointer=page_pointer(document=document, page=page.number, quote=quote),
    )


def passage_fact(*, chunk: Chunk, passage: str) -> Fact:
    return Fact(
        subject=chunk.document.subject,
        attribute="document_passage",
        value=passage,
        unit=Unit.PASSAGE,
        passport=page_passport(document=chunk.document, page=chunk.page, quote=passage),
    )


def page_cautions(*, document: Document, page: Page) -> list[str]:
    """What a reader must know before relying on a page."""
    cautions = []
    if document.is_draft:
        cautions.append(_("This is a draft. It is not in force."))
    is_elsewhere = document.jurisdiction not in {MAHARASHTRA, INDIA, ""}
    if is_elsewhere and document.doc_type in GENERAL_TYPES:
        cautions.append(
            _("This is the law of %(state)s. It does not apply in Maharashtra.")
            % {"state": document.jurisdiction}
        )
    if document.is_machine_translated:
        cautions.append(
            _("This English is machine-made and can be wrong. Only the Marathi is official.")
        )
    cautions += (
        _("A later text, %(reference)s, changes or replaces this one.") % {"reference": reference}
        for reference in _changed_by(document)
    )
    if page.reading == Reading.OCR:
        cautions.append(_("This page was read by OCR, which can mistake a letter or a digit."))
    elif page.reading == Reading.AWAITING_OCR:
        cautions.append(_("This page is waiting for OCR, so its text may be wrong or missing."))
    return cautions


def _changed_by(document: Document) -> list[str]:
    if not document.reference:
        return []
    later = Document.objects.visible_to(None).filter(
        amends__contains=[document.reference],
        jurisdiction=document.jurisdiction,
        is_demo=document.is_demo,
        is_draft=False,
    )
    return sorted({each.reference or each.title for each in later})
