from django.db import models
from django.db.models import F, Q
from django.utils import timezone

from canonical.models.entities import Entity
from canonical.models.sources import Record, Source


class LeftOut(models.TextChoices):
    """Why aggregates skip a row. A value reads as a phrase, since answers show it.

    Summaries store a reason by its position, so a new one goes last.
    """

    REPEAT = "repeat of another row"
    NO_TYPE = "no type of deed"
    NOT_A_SALE = "not a sale"
    NO_DATE = "no date"
    NO_PRICE = "no price"
    NO_RENT = "no rent"
    PART_SHARE = "part share"
    SEVERAL_UNITS = "several units in one deed"
    LAND = "land or a whole building"
    NOT_A_HOME = "not a home"
    AFTER_AGREEMENT = "completes an earlier agreement"
    BELOW_MARKET = "far below market value"
    IMPLAUSIBLE = "implausible amount or area"
    NO_PLACE = "no known place"


class Segment(models.TextChoices):
    """A row that does not say what was sold or let is taken to be about a home."""

    RESIDENTIAL = "residential"
    COMMERCIAL = "commercial"
    LAND = "land"


class MarketRow(models.Model):
    source = models.ForeignKey(Source, models.CASCADE, related_name="+", db_index=False)
    record = models.ForeignKey(Record, models.CASCADE, related_name="+")
    is_demo = models.BooleanField(default=False)
    locality = models.CharField(max_length=200, blank=True, help_text="As the file names it.")
    place = models.ForeignKey(Entity, models.SET_NULL, null=True, related_name="+", db_index=False)
    project_name = models.CharField(max_length=255, blank=True)
    project = models.ForeignKey(
        Entity,
        models.SET_NULL,
        null=True,
        related_name="+",
        help_text="Set only on a unique match of name and place.",
    )
    carpet_sqft = models.FloatField(null=True)
    rate = models.FloatField(null=True, help_text="Rupees per sq ft of carpet, on a sale.")
    left_out = models.CharField(
        max_length=60, blank=True, help_text="Why aggregates skip this row; empty if they use it."
    )
    flaw = models.CharField(
        max_length=60, blank=True, help_text="Why they would skip it if no other file repeated it."
    )
    segment = models.CharField(max_length=12, choices=Segment, default=Segment.RESIDENTIAL)
    segment_flaw = models.CharField(
        max_length=60,
        blank=True,
        help_text="As flaw, which is for homes, but in figures for shops and offices or for land.",
    )
    known_from = models.DateField(default=timezone.localdate, help_text="The date of its file.")
    repeat_from = models.DateField(
        null=True, help_text="When both it and a better copy of it were first known."
    )
    fingerprint = models.UUIDField(
        null=True, help_text="A hash of its terms, which a copy in another file shares."
    )

    class Meta:
        abstract = True
        constraints = [
            models.CheckConstraint(
                condition=Q(repeat_from__isnull=True, left_out=F("flaw"))
                | Q(repeat_from__isnull=False, left_out=LeftOut.REPEAT.value),
                name="%(class)s_left_out_follows_flaw",
            )
        ]


class Transaction(MarketRow):
    """A registered document. Its parties stay in the raw file."""

    class Deed(models.TextChoices):
        SALE = "sale"
        LEASE = "lease"
        MORTGAGE = "mortgage"
        GIFT = "gift"
        OTHER = "other"

    class AreaBasis(models.TextChoices):
        CARPET = "carpet"
        BUILT_UP = "built_up"
        LAND = "land"
        UNSTATED = "unstated"

    day = models.DateField(null=True, help_text="When it was executed, or else registered.")
    deed = models.CharField(max_length=10, choices=Deed)
    deed_label = models.CharField(max_length=120, blank=True)
    office = models.CharField(max_length=120, blank=True)
    document_number = models.CharField(max_length=40, blank=True)
    document_key = models.CharField(
        max_length=200, blank=True, help_text="Office, year and number, however they were spelt."
    )
    consideration = models.DecimalField(max_digits=16, decimal_places=2, null=True)
    market_value = models.DecimalField(max_digits=16, decimal_places=2, null=True)
    stamp_duty = models.DecimalField(max_digits=16, decimal_places=2, null=True)
    registration_fee = models.DecimalField(max_digits=16, decimal_places=2, null=True)
    rent = models.DecimalField(max_digits=16, decimal_places=2, null=True)
    deposit = models.DecimalField(max_digits=16, decimal_places=2, null=True)
    area_sqm = models.FloatField(null=True)
    area_basis = models.CharField(max_length=10, choices=AreaBasis, default=AreaBasis.UNSTATED)

    class Meta(MarketRow.Meta):
        indexes = [
            models.Index(fields=["place", "deed", "day"], name="transaction_by_place"),
            models.Index(fields=["is_demo", "day", "id"], name="transaction_by_day"),
            models.Index(fields=["place", "project_name", "project"], name="transaction_by_name"),
            models.Index(fields=["fingerprint"], name="transaction_by_terms"),
            models.Index(fields=["document_key"], name="transaction_by_document"),
        ]

    def __str__(self) -> str:
        return f"{self.deed} in {self.locality} on {self.day}"


class Listing(MarketRow):
    """An asking price or rent. It is what a seller hoped for, not what anyone paid."""

    class Offer(models.TextChoices):
        SALE = "sale"
        RENT = "rent"

    day = models.DateField(help_text="When it was posted, or else seen.")
    offer = models.CharField(max_length=4, choices=Offer)
    price = models.DecimalField(max_digits=16, decimal_places=2, help_text="Monthly, for a rent.")
    bedrooms = models.PositiveSmallIntegerField(null=True)
    layout = models.CharField(max_length=10, blank=True, help_text="BHK or RK.")
    property_type = models.CharField(max_length=60, blank=True)
    covered_sqft = models.FloatField(null=True)
    latitude = models.FloatField(null=True)
    longitude = models.FloatField(null=True)

    class Meta(MarketRow.Meta):
        indexes = [
            models.Index(fields=["place", "offer", "bedrooms"], name="listing_by_place"),
            models.Index(fields=["fingerprint"], name="listing_by_terms"),
        ]

    def __str__(self) -> str:
        return f"{self.offer} in {self.locality} at {self.price}"
