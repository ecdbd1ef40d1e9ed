from uuid import uuid4

from django.db import models
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from documents.models.library import Document
from documents.papers.kinds import PaperKind

KIND_NAMES = {
    PaperKind.COST_SHEET: gettext_lazy("cost sheet"),
    PaperKind.AGREEMENT: gettext_lazy("agreement"),
    PaperKind.ALLOTMENT_LETTER: gettext_lazy("allotment letter"),
    PaperKind.CERTIFICATE: gettext_lazy("certificate"),
    PaperKind.TITLE_REPORT: gettext_lazy("title report"),
    PaperKind.OTHER: gettext_lazy("paper"),
}


class Paper(models.Model):
    """One upload, from its arrival until its owner deletes it. Once read, it has a `Document`."""

    class Status(models.TextChoices):
        WAITING = "waiting"
        READING = "reading"
        READY = "ready"
        REFUSED = "refused"

    id = models.UUIDField(primary_key=True, default=uuid4, editable=False)
    owner = models.UUIDField(db_index=True)
    name = models.CharField(max_length=255, help_text="The file's. Only its owner sees it.")
    status = models.CharField(max_length=10, choices=Status, default=Status.WAITING)
    unread = models.BinaryField(null=True, help_text="The encrypted file, until it is read.")
    language = models.CharField(
        max_length=10, default="en", help_text="Its owner's, at the upload."
    )
    attempts = models.PositiveSmallIntegerField(default=0)
    page_reached = models.PositiveIntegerField(default=0)
    page_count = models.PositiveIntegerField(default=0)
    refusal = models.TextField(blank=True, help_text="Why it was refused, or why it waits.")
    kind = models.CharField(max_length=20, default=PaperKind.OTHER.value)
    number = models.PositiveIntegerField(default=1, help_text="Among its owner's of that kind.")
    document = models.OneToOneField(Document, models.CASCADE, null=True, related_name="paper")
    uploaded_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["-uploaded_at"]
        constraints = [
            models.CheckConstraint(
                name="paper_ready_has_document",
                condition=~models.Q(status="ready") | models.Q(document__isnull=False),
            )
        ]

    def __str__(self) -> str:
        return f"Paper {self.pk}"

    @property
    def is_ready(self) -> bool:
        return self.status == self.Status.READY

    @property
    def is_pending(self) -> bool:
        return self.status in (self.Status.WAITING, self.Status.READING)

    @property
    def label(self) -> str:
        """How it is spoken of. A file's name can hold a person's, so that is never used."""
        name = str(KIND_NAMES[PaperKind(self.kind)])
        alike = Paper.objects.filter(owner=self.owner, kind=self.kind, status=self.Status.READY)
        is_alone = self.number == 1 and not alike.exclude(pk=self.pk).exists()
        return name if is_alone else f"{name} {self.number}"

    @property
    def check_question(self) -> str:
        return _("Check my %s") % self.label
