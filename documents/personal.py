from collections.abc import Iterator
from uuid import UUID

from django.db.models import QuerySet
from django.utils.translation import gettext_lazy as _
from regex import sub

from compliance.models import Consent
from compliance.registry import File, Kind, json_file
from documents.models.library import Document
from documents.models.papers import Paper
from documents.selectors.originals import document_bytes
from documents.services.library import documents_remove
from documents.services.papers import paper_renumber, papers_remove
from proppie.encryption import decrypt


class Papers(Kind):
    name, model, title = "papers", Document, _("The papers that you uploaded")
    purpose, dated_by = Consent.Purpose.PAPERS, "stored_at"

    def export(self, owner: UUID) -> Iterator[File]:
        for number, document in enumerate(self.rows(owner).order_by("pk"), 1):
            name = _plain(document.file_name)
            yield f"{self.name}/{number}-{name}", document_bytes(document=document)

    def remove(self, rows: QuerySet[Document]) -> None:
        documents_remove(documents=rows)

    def hand_over(self, owner: UUID, heir: UUID) -> None:
        self.remove(self.rows(heir).filter(sha256__in=self.rows(owner).values("sha256")))
        super().hand_over(owner, heir)


class Uploads(Kind):
    name, model, title = "uploads", Paper, _("The list of your uploads")
    purpose, dated_by, touched_by = Consent.Purpose.PAPERS, "uploaded_at", "uploaded_at"

    def export(self, owner: UUID) -> Iterator[File]:
        if listed := list(self.rows(owner).values("name", "kind", "status", "uploaded_at")):
            yield json_file(self.name, listed)
        for paper in self.rows(owner).exclude(unread=None):
            yield f"{self.name}/{paper.pk}-{_plain(paper.name)}", decrypt(bytes(paper.unread))

    def remove(self, rows: QuerySet[Paper]) -> None:
        papers_remove(papers=rows)

    def hand_over(self, owner: UUID, heir: UUID) -> None:
        for paper in self.rows(owner).select_for_update().reverse():
            paper.owner = heir
            paper_renumber(paper=paper)


def _plain(file_name: str) -> str:
    return sub(r"[^\w.]+", "-", file_name)[-80:]


KINDS = [Papers(), Uploads()]
ENCRYPTED = [(Document, "original"), (Paper, "unread")]
