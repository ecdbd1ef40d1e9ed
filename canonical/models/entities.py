from django.conf import settings
from django.contrib.postgres.indexes import GinIndex
from django.db import models

from proppie.facts import Subject


class Entity(models.Model):
    """A thing that sources speak of. Its key comes from content, so imports agree on it."""

    class Kind(models.TextChoices):
        PROJECT = "project"
        DEVELOPER = "developer"
        PLACE = "place"
        PARCEL = "parcel"
        ASSET = "asset"

    kind = models.CharField(max_length=12, choices=Kind)
    key = models.CharField(
        max_length=255, unique=True, help_text="A RERA number, or like place:wakad."
    )
    name = models.CharField(max_length=255)
    is_demo = models.BooleanField(default=False)
    stem = models.CharField(
        max_length=255,
        blank=True,
        default="",
        db_default="",
        help_text="A developer's name as its lookalikes share it. Empty until it has been matched.",
    )
    merged_into = models.ForeignKey(
        "self",
        models.SET_NULL,
        null=True,
        blank=True,
        related_name="members",
        help_text="Follows the accepted matches. It never points at an entity that is merged.",
    )

    class Meta:
        verbose_name_plural = "entities"
        indexes = [
            models.Index(
                fields=["stem"], condition=models.Q(kind="developer"), name="developer_by_stem"
            )
        ]

    def __str__(self) -> str:
        return self.name

    @property
    def subject(self) -> Subject:
        return Subject(name=self.name, kind=self.kind, key=self.key)


class Alias(models.Model):
    entity = models.ForeignKey(Entity, models.CASCADE, related_name="aliases", db_index=False)
    name = models.CharField(max_length=255)
    key = models.CharField(max_length=255, db_index=True, help_text="proppie.text.name_key(name)")

    class Meta:
        verbose_name_plural = "aliases"
        constraints = [models.UniqueConstraint(fields=["entity", "key"], name="alias_once")]
        indexes = [GinIndex(fields=["key"], opclasses=["gin_trgm_ops"], name="alias_trigrams")]

    def __str__(self) -> str:
        return self.name


class Match(models.Model):
    """A judgement that two entities are one. It is kept apart from both, so it can be undone."""

    class Status(models.TextChoices):
        PROPOSED = "proposed"
        ACCEPTED = "accepted"
        REJECTED = "rejected"

    entity = models.ForeignKey(Entity, models.CASCADE, related_name="matches")
    target = models.ForeignKey(Entity, models.CASCADE, related_name="+")
    reason = models.CharField(max_length=200)
    score = models.FloatField()
    status = models.CharField(max_length=10, choices=Status, db_index=True)
    decided_by = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="+"
    )
    decided_at = models.DateTimeField(
        null=True, blank=True, help_text="Empty unless staff decided; imports never undo staff."
    )

    class Meta:
        verbose_name_plural = "matches"
        constraints = [
            models.UniqueConstraint(fields=["entity", "target"], name="match_once"),
            models.CheckConstraint(
                condition=~models.Q(entity=models.F("target")), name="match_two_entities"
            ),
        ]

    def __str__(self) -> str:
        return f"{self.entity} and {self.target}"
