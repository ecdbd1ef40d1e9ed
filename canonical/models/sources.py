import re

from django.conf import settings
from django.db import models

from proppie.catalogue import SourceKind


class Source(models.Model):
    name = models.CharField(max_length=200, unique=True)
    kind = models.CharField(
        max_length=20, choices=[(kind.value, kind.value) for kind in SourceKind]
    )
    url = models.URLField(blank=True)
    is_demo = models.BooleanField(default=False)

    def __str__(self) -> str:
        return self.name


class SourceFile(models.Model):
    """One imported file. Its bytes can name people, so they are encrypted and for staff only."""

    source = models.ForeignKey(Source, models.CASCADE, related_name="files")
    name = models.CharField(max_length=255)
    kind = models.CharField(max_length=40)
    sha256 = models.CharField(max_length=64, db_index=True)
    digest = models.CharField(
        max_length=32, blank=True, help_text="Equal for files with the same rows, however saved."
    )
    as_of = models.DateField()
    is_dated = models.BooleanField(
        default=True, db_default=True, help_text="If not, as_of is only the day of its import."
    )
    headers = models.JSONField(default=list)
    raw = models.FileField(upload_to="raw/", max_length=200, blank=True)
    imported_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        permissions = [("download_sourcefile", "Can download originals, which may name people")]

    def __str__(self) -> str:
        return self.name

    @property
    def original_name(self) -> str:
        """Without the sheet's name, or the ending of the archive that it came in."""
        return re.sub(r"(\.gz|\.zip)?( \[.*\])?$", "", self.name, count=1)


class Record(models.Model):
    """One row of a file, with people's names masked. This is what a citation opens."""

    file = models.ForeignKey(SourceFile, models.CASCADE, related_name="records")
    line = models.PositiveIntegerField(help_text="As an editor or spreadsheet numbers it.")
    cells = models.JSONField(help_text="Text, in the order of the file's headers.")
    digest = models.UUIDField(
        null=True, unique=True, help_text="From the row's content, so no import adds it twice."
    )

    def __str__(self) -> str:
        return f"{self.file.name}, row {self.line}"


class Upload(models.Model):
    """A file that staff sent through the admin, and what came of importing it."""

    class Status(models.TextChoices):
        WAITING = "waiting"
        RUNNING = "running"
        IMPORTED = "imported"
        UNCHANGED = "unchanged"
        REFUSED = "refused"

    name = models.CharField(max_length=255)
    staged = models.FileField(
        upload_to="uploads/", blank=True, help_text="Encrypted, and deleted once it is imported."
    )
    options = models.JSONField(default=dict)
    status = models.CharField(max_length=10, choices=Status, default=Status.WAITING)
    attempts = models.PositiveSmallIntegerField(default=0, db_default=0)
    report = models.JSONField(default=dict)
    sent_by = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+"
    )
    sent_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return self.name

    @property
    def is_finished(self) -> bool:
        return self.status not in {self.Status.WAITING, self.Status.RUNNING}
