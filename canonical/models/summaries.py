"""What is kept beside deeds and listings so that figures about them are quick.

Triggers on both tables (migration `market_summaries`) see every write, so no summary is ever
read out of date: they mark blocks stale, delete answers, correct covers and fill the backlog.
"""

from datetime import date

from django.contrib.postgres.fields import ArrayField
from django.db import models

# These stand in a block's key for rows that have no place, or no date.
NO_PLACE = 0
NO_MONTH = date.min


class Table(models.TextChoices):
    TRANSACTION = "transaction"
    LISTING = "listing"


class MarketBlock(models.Model):
    """One place's rows for one month, as columns that numpy reads (`canonical.market.packing`)."""

    table = models.CharField(max_length=12, choices=Table)
    kind = models.CharField(max_length=10, help_text="The type of deed, or the offer.")
    segment = models.CharField(max_length=12)
    is_demo = models.BooleanField()
    place = models.BigIntegerField()
    month = models.DateField()
    is_stale = models.BooleanField(db_default=False)
    n = models.IntegerField(db_default=0)
    terms = models.BinaryField(null=True)
    amount = models.BinaryField(null=True)
    rate = models.BinaryField(null=True)
    area = models.BinaryField(null=True)
    gap = models.BinaryField(null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["place", "table", "kind", "month", "segment", "is_demo"],
                name="market_block_once",
            )
        ]
        indexes = [
            models.Index(fields=["table", "kind", "month"], name="market_block_by_month"),
            models.Index(
                fields=["table", "place", "month"],
                condition=models.Q(is_stale=True),
                name="market_block_stale",
            ),
        ]

    def __str__(self) -> str:
        return f"{self.kind} in place {self.place}, {self.month:%Y-%m}"


class MarketAnswer(models.Model):
    """The summary of a large slice that is often asked for, worked out ahead."""

    key = models.UUIDField(primary_key=True, help_text="Slice.key")
    table = models.CharField(max_length=12, choices=Table)
    is_demo = models.BooleanField()
    place_ids = ArrayField(models.BigIntegerField(), null=True, help_text="Null for the state.")
    whole = models.TextField(help_text="The summary, as JSON, without its groups.")
    groups = ArrayField(models.BinaryField(), help_text="A table of floats for each grouping.")

    def __str__(self) -> str:
        return str(self.key)


class MarketCover(models.Model):
    """How many rows of any kind the files of one date hold for a place, and over which days."""

    table = models.CharField(max_length=12, choices=Table)
    is_demo = models.BooleanField()
    place = models.BigIntegerField()
    known_from = models.DateField()
    n = models.IntegerField()
    first = models.DateField(null=True)
    last = models.DateField(null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["place", "table", "known_from", "is_demo"], name="market_cover_once"
            )
        ]

    def __str__(self) -> str:
        return f"place {self.place}, {self.first} to {self.last}"


class MarketBacklog(models.Model):
    """A run of rows that are new or have lost a copy, and await de-duplication and linking."""

    table = models.CharField(max_length=12, choices=Table)
    first_id = models.BigIntegerField()
    last_id = models.BigIntegerField()

    def __str__(self) -> str:
        return f"{self.table} {self.first_id} to {self.last_id}"
