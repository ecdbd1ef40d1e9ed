from decimal import Decimal
from typing import Any

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.db.models import F, Q
from django.urls import reverse
from django.utils import timezone

from canonical.models import Entity
from proppie.answers import Answer

MOST_LEASES = 300


def _figure(label: str, low: float, high: float, *, digits: int = 16, **options: Any) -> Any:
    """Blank means not stated, which is never zero."""
    bounds = [MinValueValidator(Decimal(str(low))), MaxValueValidator(Decimal(str(high)))]
    options.setdefault("blank", True)
    return models.DecimalField(
        label, max_digits=digits, decimal_places=2, null=True, validators=bounds, **options
    )


def _percent(label: str, high: float, **options: Any) -> Any:
    return _figure(f"{label}, %", 0, high, digits=5, **options)


def _whole(label: str, low: int, high: int, **options: Any) -> Any:
    bounds = [MinValueValidator(low), MaxValueValidator(high)]
    return models.PositiveIntegerField(label, null=True, blank=True, validators=bounds, **options)


class Use(models.TextChoices):
    OFFICE = "office", "offices"
    RETAIL = "retail", "shops"
    WAREHOUSE = "warehouse", "warehousing"
    RESIDENTIAL = "residential", "homes"
    OTHER = "other", "other property"


class AssetQuerySet(models.QuerySet["Asset"]):
    def shown(self) -> "AssetQuerySet":
        """A rent roll may arrive before its asset's terms, and waits unseen for them."""
        return self.filter(is_published=True, price__isnull=False)


class Asset(models.Model):
    """A let property that a sponsor sells in fractions, on the terms last stated."""

    class Structure(models.TextChoices):
        SM_REIT = "sm_reit", "SM REIT"
        SPV = "spv", "SPV"

    class FeeBasis(models.TextChoices):
        PRICE = "price", "of the price"
        RENT = "rent", "of the rent"

    entity = models.OneToOneField(Entity, models.CASCADE, related_name="asset", editable=False)
    slug = models.SlugField("id", max_length=80, unique=True)
    name = models.CharField(max_length=200)
    is_demo = models.BooleanField(default=False, editable=False)
    is_published = models.BooleanField("published", default=True)
    sponsor = models.CharField(max_length=200, blank=True)
    use = models.CharField(max_length=12, choices=Use, blank=True)
    structure = models.CharField(max_length=8, choices=Structure, blank=True)
    place = models.ForeignKey(Entity, models.SET_NULL, null=True, blank=True, related_name="+")
    project = models.ForeignKey(Entity, models.SET_NULL, null=True, blank=True, related_name="+")

    price = _figure("price of the whole asset, ₹", 100_000, 1e12, blank=False)
    area_sqft = _figure("leasable area, sq ft", 50, 1e8)
    carpet_sqft = _figure("carpet area, sq ft", 50, 1e8)
    ticket = _figure("minimum ticket, ₹", 100, 1e12)
    investors = _whole("investors", 0, 10_000_000)
    earning_share = _percent("share in completed, earning property", 100)
    holding_years = _whole("holding period, years", 1, 30)
    lock_in_months = _whole("investors’ lock-in, months", 0, 360)
    purchase_costs = _figure("costs of buying, ₹", 0, 1e12, help_text="Duty, legal fees, reserves.")
    running_costs = _figure("running costs, ₹ a year", 0, 1e12, help_text="Tax, insurance, upkeep.")
    stated_yield = _percent("advertised yield", 50)
    stated_return = _percent("advertised IRR", 100)

    acquisition_fee = _percent("acquisition fee", 20, help_text="Of the price, paid once.")
    management_fee = _percent("management fee", 30, help_text="Each year.")
    management_basis = models.CharField(max_length=5, choices=FeeBasis, default=FeeBasis.PRICE)
    performance_fee = _percent("performance fee", 50, help_text="Of the gain above the hurdle.")
    hurdle = _percent("hurdle", 50, help_text="A yearly return, compounded.")
    exit_fee = _percent("exit fee", 20, help_text="Of the sale price.")

    passports = models.JSONField(default=dict, editable=False, help_text="Each term's source.")
    roll_as_of = models.DateField(null=True, editable=False)
    roll_unread = models.PositiveIntegerField(
        default=0, editable=False, help_text="Rows of its rent roll's file that were rejected."
    )
    revision = models.PositiveBigIntegerField(
        default=1, editable=False, help_text="Raised by any change that its summaries may rest on."
    )
    changed_at = models.DateTimeField(default=timezone.now, editable=False)

    objects = AssetQuerySet.as_manager()

    class Meta:
        constraints = [
            models.CheckConstraint(condition=Q(price__gt=0), name="asset_has_a_price"),
            models.CheckConstraint(
                condition=Q(ticket__lte=F("price")),
                name="asset_ticket_within_price",
                violation_error_message="The ticket is above the price of the whole asset.",
            ),
            models.CheckConstraint(
                condition=Q(carpet_sqft__lte=F("area_sqft")),
                name="asset_carpet_within_area",
                violation_error_message="The carpet area is above the leasable area.",
            ),
            models.CheckConstraint(
                condition=Q(management_basis="rent") | Q(management_fee__lte=5),
                name="asset_management_fee_fits_basis",
                violation_error_message="A management fee above 5% must be on the basis of rent.",
            ),
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("fractional:asset", args=[self.slug])


class Lease(models.Model):
    """One row of an asset's current rent roll. With no tenant, it is an empty unit."""

    asset = models.ForeignKey(Asset, models.CASCADE, related_name="leases")
    tenant = models.CharField(
        max_length=200, blank=True, help_text="A company, or a label. Never a person's name."
    )
    unit = models.CharField(max_length=80, blank=True)
    area_sqft = _figure("area, sq ft", 1, 1e8)
    rent = _figure("rent, ₹ a month", 1, 1e11, help_text="As paid now.")
    escalation = _percent("escalation", 100)
    escalation_months = _whole("every, months", 1, 240, help_text="Blank means each year.")
    start = models.DateField(null=True, blank=True)
    lock_in_end = models.DateField("lock-in ends", null=True, blank=True)
    expiry = models.DateField(null=True, blank=True)
    deposit = _figure("deposit, ₹", 0, 1e12)
    passport = models.JSONField(default=dict, editable=False)

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.CheckConstraint(
                condition=Q(tenant="", rent=None, area_sqft__isnull=False)
                | (~Q(tenant="") & Q(rent__isnull=False, rent__gt=0)),
                name="lease_is_let_or_empty",
                violation_error_message="A lease needs a tenant and a rent; "
                "an empty unit needs an area, and neither of those.",
            ),
            models.CheckConstraint(
                condition=Q(start__lt=F("expiry")),
                name="lease_starts_before_expiry",
                violation_error_message="The lease expires before it starts.",
            ),
            models.CheckConstraint(
                condition=Q(lock_in_end__lte=F("expiry")) & Q(lock_in_end__gte=F("start")),
                name="lease_lock_in_within_term",
                violation_error_message="The lock-in ends outside the lease's term.",
            ),
        ]

    def __str__(self) -> str:
        return ", ".join(filter(None, [self.tenant or "Vacant", self.unit]))


class Summary(models.Model):
    """The newest summary that is the same for every reader. Portfolio fit is never stored."""

    class Type(models.TextChoices):
        ALPHA = "alpha"
        RISK = "risk"

    asset = models.ForeignKey(Asset, models.CASCADE, related_name="summaries", db_index=False)
    type = models.CharField(max_length=5, choices=Type)
    content = models.JSONField()
    scores = models.JSONField()
    digest = models.CharField(max_length=64, help_text="Of the facts that it was written from.")
    trace_id = models.UUIDField()
    made_at = models.DateTimeField(help_text="When the run that wrote it began.")
    revision = models.PositiveBigIntegerField(help_text="The asset's, when it was last checked.")
    checked_at = models.DateTimeField()

    class Meta:
        verbose_name_plural = "summaries"
        constraints = [models.UniqueConstraint(fields=["asset", "type"], name="summary_once")]

    def __str__(self) -> str:
        return f"{self.type} of {self.asset}"

    @property
    def answer(self) -> Answer:
        return Answer.model_validate(self.content)


class Portfolio(models.Model):
    owner = models.UUIDField(primary_key=True)
    sealed = models.BinaryField(help_text="Its holdings as JSON, encrypted.")
    updated_at = models.DateTimeField(auto_now=True)

    def __str__(self) -> str:
        return f"Portfolio of {self.owner}"
