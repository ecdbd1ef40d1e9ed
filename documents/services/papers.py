"""Receive, read and remove a buyer's own papers. Nothing here writes to the shared store."""

import hashlib
import logging
from contextlib import suppress
from datetime import timedelta
from uuid import UUID

from django.db import transaction
from django.db.models import Max, QuerySet
from django.utils import timezone, translation
from django.utils.translation import gettext as _

from audit.log import event_record
from compliance.models import Consent
from compliance.pii import redact
from compliance.services.personas import consent_stands
from documents.models.library import Document
from documents.models.papers import Paper
from documents.papers import limits
from documents.papers.charges import charges_in
from documents.papers.kinds import PaperKind, kind_of
from documents.papers.reading import format_check, pages_of
from documents.parsers.kinds import Details, DocType, PageText, UnreadableDocumentError
from documents.selectors.papers import papers_of
from documents.services.library import document_store, documents_remove
from proppie.database import transaction_lock
from proppie.encryption import decrypt, encrypt
from proppie.jsonlines import BadInputError
from proppie.languages import active_language
from proppie.outages import OUTAGES, FileStoreError
from proppie.text import squeeze
from proppie.work import MOST_ATTEMPTS, attempted

logger = logging.getLogger(__name__)

GIVEN_UP_AFTER = timedelta(hours=1)
PENDING = (Paper.Status.WAITING, Paper.Status.READING)


class ConsentNeededError(BadInputError):
    pass


@transaction.atomic
def paper_receive(*, owner: UUID, name: str, content: bytes) -> Paper:
    """Keep an upload until it is read. Raises `BadInputError`, worded for the buyer."""
    if not consent_stands(owner=owner, purpose=Consent.Purpose.PAPERS):
        raise ConsentNeededError(_("I need your consent before I can keep a paper."))
    format_check(content)
    _owner_lock(owner)
    held = papers_of(owner=owner)
    if same := held.filter(document__sha256=hashlib.sha256(content).hexdigest()).first():
        return same
    held.filter(status=Paper.Status.REFUSED).delete()
    if held.count() >= limits.MOST_PAPERS:
        raise BadInputError(_("I can keep %d papers for you. Delete one.") % limits.MOST_PAPERS)
    if held.filter(status__in=PENDING).count() >= limits.MOST_WAITING:
        raise BadInputError(_("I am still reading your other papers. Try again when I finish."))
    shown = redact(squeeze("".join(filter(str.isprintable, name))))[-255:] or _("Untitled")
    event_record("documents.paper.received", actor="buyer", details={"bytes": len(content)})
    return Paper.objects.create(
        owner=owner, name=shown, unread=encrypt(content), language=active_language()
    )


def papers_pending() -> QuerySet[Paper]:
    return Paper.objects.filter(status__in=PENDING)


def paper_read(*, paper_id: UUID) -> None:
    """Only an outage leaves the paper pending. It is safe to run twice, or after a deletion."""
    with suppress(FileStoreError), attempted(papers_pending(), paper_id) as paper:
        if paper:
            with translation.override(paper.language):
                _read(paper)


def _read(paper: Paper) -> None:
    pending = papers_pending().filter(pk=paper.pk)
    if paper.attempts >= MOST_ATTEMPTS:
        _refuse(pending, _("I could not get through that file. Try a smaller or clearer copy."))
        return
    pending.update(status=Paper.Status.READING)

    def progress_note(number: int, count: int) -> None:
        if not pending.update(page_reached=number, page_count=count):
            raise UnreadableDocumentError("It was deleted.")

    try:
        content = decrypt(bytes(paper.unread or b""))
        _keep(paper.pk, content, pages_of(paper.name, content, on_page=progress_note))
    except UnreadableDocumentError as error:
        _refuse(pending, str(error))
    except FileStoreError as error:
        logger.warning("Paper %s waits: %s", paper.pk, error)
        delay = _("I cannot store files just now. I have yours, and will keep trying.")
        pending.update(status=Paper.Status.WAITING, refusal=delay)
        raise
    except OUTAGES:
        raise
    except Exception:
        logger.exception("Paper %s could not be read", paper.pk)
        _refuse(pending, _("Something went wrong as I read it. Please upload it again."))


@transaction.atomic
def papers_remove(*, papers: QuerySet[Paper]) -> None:
    # The lock waits for a paper that is being stored, so that its document is seen here.
    ids = list(papers.select_for_update(of=["self"]).values_list("pk", flat=True))
    documents_remove(documents=Document.objects.filter(paper__in=ids))
    Paper.objects.filter(pk__in=ids).delete()
    if ids:
        event_record("documents.paper.removed", details={"count": len(ids)})


def papers_give_up() -> None:
    stuck = papers_pending().filter(uploaded_at__lt=timezone.now() - GIVEN_UP_AFTER)
    for language in set(stuck.values_list("language", flat=True)):
        with translation.override(language):
            cause = _("Reading it took too long. Please upload it again.")
            _refuse(stuck.filter(language=language), cause)


def paper_renumber(*, paper: Paper) -> None:
    """Number it after its owner's others of that kind, and title its document to match."""
    others = papers_of(owner=paper.owner).filter(kind=paper.kind).exclude(document=None)
    last = others.exclude(pk=paper.pk).aggregate(last=Max("number"))["last"]
    paper.number = (last or 0) + 1
    paper.save()
    Document.objects.filter(paper=paper).update(title=_("Your %s") % paper.label)


@transaction.atomic
def _keep(paper_id: UUID, content: bytes, pages: list[PageText]) -> None:
    # While it was being read, it may have been deleted, or handed over at sign-in.
    paper = Paper.objects.select_for_update().filter(pk=paper_id, status__in=PENDING).first()
    if paper is None:
        return
    _owner_lock(paper.owner)
    if papers_of(owner=paper.owner).filter(document__sha256=hashlib.sha256(content).hexdigest()):
        paper.delete()
        return
    has_charges = sum(bool(each.amount) for each in charges_in(pages[:3])) > 1
    paper.kind = kind_of(next((p.text for p in pages if p.text), ""), has_charges=has_charges)
    # Published types are stored with people's names, so a paper is never taken for one.
    doc_type = DocType.TITLE_REPORT if paper.kind == PaperKind.TITLE_REPORT else DocType.OTHER
    details = Details(title=_("Your paper"), doc_type=doc_type, is_draft=False, reference="")
    paper.document, _is_new = document_store(
        name=paper.name, content=content, pages=pages, details=details, owner=paper.owner
    )
    paper.status, paper.unread, paper.refusal = Paper.Status.READY, None, ""
    paper_renumber(paper=paper)


def _refuse(papers: QuerySet[Paper], cause: str) -> None:
    papers.update(status=Paper.Status.REFUSED, refusal=cause, unread=None)


def _owner_lock(owner: UUID) -> None:
    """Uploads that arrive together must not slip past a limit, or take one number."""
    transaction_lock(f"papers:{owner}")
