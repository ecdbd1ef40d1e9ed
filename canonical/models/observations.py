from datetime import date

import pgtrigger
from django.conf import settings
from django.db import models
from django.db.models import Q

from canonical.models.entities import Entity
from canonical.models.sources import Record, Source
from proppie.facts import Number, plain_number

# The attributes by which a project with no RERA number is tied to another.
MATCHED_BY = ("pincode", "portal_id")


class Observation(models.Model):
    """What one source said of one attribute at one time. It is never overwritten."""

    entity = models.ForeignKey(Entity, models.CASCADE, related_name="observations", db_index=False)
    attribute = models.CharField(max_length=60)
    qualifier = models.CharField(
        max_length=200, blank=True, help_text="A building, size band or use, where there are many."
    )
    source = models.ForeignKey(Source, models.CASCADE, related_name="+", db_index=False)
    record = models.ForeignKey(Record, models.CASCADE, related_name="observations")
    as_of = models.DateField()
    is_dated = models.BooleanField(
        default=True, db_default=True, help_text="If not, as_of is only the day of its import."
    )
    number = models.DecimalField(max_digits=24, decimal_places=7, null=True, blank=True)
    day = models.DateField(null=True, blank=True)
    text = models.TextField(blank=True)
    confidence = models.FloatField(default=1.0)

    class Meta:
        indexes = [
            models.Index(fields=["entity", "attribute"], name="observation_by_entity"),
            models.Index(
                fields=["text"],
                condition=Q(*(("attribute", name) for name in MATCHED_BY), _connector=Q.OR),
                name="observation_by_code",
            ),
        ]
        constraints = [
            models.CheckConstraint(
                name="observation_has_one_value",
                condition=Q(number__isnull=False, day=None, text="")
                | Q(number=None, day__isnull=False, text="")
                | (Q(number=None, day=None) & ~Q(text="")),
            )
        ]
        triggers = [pgtrigger.Protect(name="never_overwritten", operation=pgtrigger.Update)]

    def __str__(self) -> str:
        return f"{self.attribute} = {self.value} on {self.as_of}"

    @property
    def value(self) -> Number | date | str:
        return plain_number(self.number) if self.number is not None else self.day or self.text


class Conflict(models.Model):
    """Sources disagree about the same time. Answers show every side until staff choose one."""

    entity = models.ForeignKey(Entity, models.CASCADE, related_name="conflicts")
    attribute = models.CharField(max_length=60)
    qualifier = models.CharField(max_length=200, blank=True)
    observations = models.ManyToManyField(Observation, related_name="+")
    chosen = models.ForeignKey(
        Observation, models.SET_NULL, null=True, blank=True, related_name="+"
    )
    settled_by = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="+"
    )
    settled_at = models.DateTimeField(null=True, blank=True)

    def __str__(self) -> str:
        return f"{self.attribute} of {self.entity}"
