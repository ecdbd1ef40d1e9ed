from datetime import timedelta
from pathlib import Path

from django.core.exceptions import ValidationError
from django.core.validators import MinValueValidator
from django.db import models

from canonical.importing import FileRefusedError, ImportOptions
from canonical.importing.detection import importers
from canonical.importing.download import is_url, public_url

SHORTEST_INTERVAL = timedelta(minutes=5)


class Feed(models.Model):
    """A URL or folder that is imported again and again."""

    class Outcome(models.TextChoices):
        IMPORTED = "imported"
        UNCHANGED = "unchanged"
        PARTLY = "partly", "Partly failed"
        FAILED = "failed"

    name = models.SlugField(unique=True)
    location = models.CharField(
        max_length=1000, help_text="An http(s) URL, or the full path of a folder or file."
    )
    options = models.JSONField(
        default=dict, blank=True, help_text='As in import.toml, like {"source": "Ward forum"}.'
    )
    interval = models.DurationField(
        default=timedelta(days=1),
        validators=[MinValueValidator(SHORTEST_INTERVAL)],
        help_text='Like "06:00:00", or "7 00:00:00" for a week.',
    )
    fetches_pdfs = models.BooleanField(
        "fetch GRs' PDFs",
        default=False,
        help_text="For a GR listing: fetch listed GRs that have no text yet, from the same site.",
    )
    is_active = models.BooleanField(default=True)

    last_run_at = models.DateTimeField(null=True, editable=False)
    last_success_at = models.DateTimeField(null=True, editable=False)
    last_outcome = models.CharField(max_length=10, choices=Outcome, blank=True, editable=False)
    last_result = models.TextField(blank=True, editable=False)
    last_error = models.TextField(blank=True, editable=False)
    seen = models.JSONField(
        default=dict, editable=False, help_text="What tells an unchanged file or page, by its name."
    )

    class Meta:
        ordering = ["name"]

    def __str__(self) -> str:
        return self.name

    def clean(self) -> None:
        if self.location and not (is_url(self.location) or Path(self.location).is_absolute()):
            raise ValidationError({"location": "Give an http(s) URL, or a full path."})
        try:
            self.import_options()
        except FileRefusedError as error:
            raise ValidationError({"options": str(error)}) from error

    @property
    def address(self) -> str:
        """Its location, without any secret that a URL holds."""
        return public_url(self.location) if is_url(self.location) else self.location

    def import_options(self) -> ImportOptions:
        if not isinstance(self.options or {}, dict):
            raise FileRefusedError("Options: write them as a JSON object.")
        options = ImportOptions.checked(self.options or {}, origin="Options")
        if options.kind and options.kind not in importers():
            raise FileRefusedError(f"Options: kind: choose from {', '.join(importers())}.")
        return options
