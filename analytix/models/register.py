"""The register as it stood on each day. Everything here can be rebuilt from observations."""

from typing import Any

from django.contrib.postgres.fields import ArrayField
from django.db import models

from canonical.models import Entity, Place, Record


def _reference(model: type[models.Model], **options: Any) -> Any:
    """Unenforced, so that rebuilding a summary never blocks a write to the store."""
    options = {"db_index": False} | options
    return models.ForeignKey(
        model, models.DO_NOTHING, related_name="+", db_constraint=False, **options
    )


class StoreChange(models.Model):
    """A write to the store. The newest says whether the project states are level with it."""

    entity_ids = ArrayField(models.BigIntegerField(), default=list)
    register = models.UUIDField(
        null=True, help_text="Names the project states that reflect it. Empty until they do."
    )

    def __str__(self) -> str:
        return f"Change {self.pk}"


class ProjectState(models.Model):
    """A `Project` row as it would have read, had nothing dated after `as_of` been imported."""

    entity = _reference(Entity, db_index=True)
    as_of = models.DateField()
    until = models.DateField(help_text="The date of its next state, or else the end of time.")
    is_demo = models.BooleanField()
    rera_number = models.CharField(max_length=20, blank=True)
    developer = _reference(Entity, null=True)
    district = models.CharField(max_length=60, blank=True)
    pincode = models.CharField(max_length=6, blank=True)
    place = _reference(Place, null=True)
    project_type = models.CharField(max_length=60, blank=True)
    registration_status = models.CharField(max_length=20, blank=True)
    registration_date = models.DateField(null=True)
    completion_date_proposed = models.DateField(null=True)
    completion_date = models.DateField(null=True)
    units_total = models.IntegerField(null=True)
    units_booked = models.IntegerField(null=True)
    complaints_count = models.IntegerField(null=True)
    record = _reference(Record)
    booked_on = models.DateField(null=True)
    earlier_booked = models.IntegerField(null=True, help_text="In the filing before that one.")
    earlier_booked_on = models.DateField(null=True)

    class Meta:
        constraints = [
            models.CheckConstraint(
                condition=models.Q(as_of__lt=models.F("until")), name="project_state_lasts"
            )
        ]

    def __str__(self) -> str:
        return f"{self.entity} from {self.as_of}"


class Tabulation(models.Model):
    """A table that takes the whole store to work out, from what was dated by one day."""

    name = models.CharField(max_length=20)
    edition = models.CharField(max_length=100, help_text="Changes whenever its inputs do.")
    day = models.DateField()
    rows = models.JSONField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["name", "edition", "day"], name="tabulation_once")
        ]

    def __str__(self) -> str:
        return f"{self.name} on {self.day}"
