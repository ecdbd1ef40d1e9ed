from django.conf import settings
from django.db import models

from compliance.models.prompts import PromptVersion

# The writers that are not models.
BUILT_IN, CACHE = "built-in", "cache"
CHECKS = ("citation", "tone", "defamation", "probability")


class Generation(models.Model):
    """The measures of one answer, narrative or batch item. Its words are in the audit log."""

    class Outcome(models.TextChoices):
        VERIFIED = "verified"
        # It passed after a stricter retry.
        RETRIED = "retried"
        # Only part of it passed, and the built-in writer finished.
        UNVERIFIED = "unverified"
        # No model answered, or a budget ran out, and the built-in writer took over.
        UNAVAILABLE = "unavailable"

    # With any other outcome, the built-in writer had to finish.
    PASSED = (Outcome.VERIFIED, Outcome.RETRIED)

    at = models.DateTimeField(auto_now_add=True, db_index=True)
    trace_id = models.UUIDField(db_index=True)
    task = models.CharField(max_length=60)
    writer = models.CharField(max_length=120, help_text="A model, or built-in, or cache.")
    prompt = models.ForeignKey(PromptVersion, models.PROTECT, null=True, blank=True, db_index=False)
    outcome = models.CharField(max_length=12, choices=Outcome)
    sentences = models.PositiveIntegerField(default=0, help_text="Checked, in all attempts.")
    rejected = models.PositiveIntegerField(default=0)
    miscited = models.PositiveIntegerField(default=0, help_text="Rejected by the citation check.")
    tokens = models.PositiveIntegerField(default=0)
    rupees = models.DecimalField(max_digits=10, decimal_places=4, default=0)
    latency_ms = models.PositiveIntegerField(default=0)
    was_helpful = models.BooleanField(null=True, blank=True, help_text="The buyer's thumb.")

    class Meta:
        indexes = [
            models.Index(fields=["prompt", "-at"], name="generation_by_prompt"),
            models.Index(fields=["outcome", "-id"], name="generation_by_outcome"),
            models.Index(
                fields=["was_helpful", "-id"],
                condition=models.Q(was_helpful__isnull=False),
                name="generation_by_thumb",
            ),
        ]

    def __str__(self) -> str:
        return f"{self.task} by {self.writer}"


class Flag(models.Model):
    """A generation that a person must look at. The draft stays in its trace, to be erasable."""

    class Verdict(models.TextChoices):
        OPEN = "open"
        RIGHTLY_STOPPED = "rightly_stopped"
        WRONGLY_STOPPED = "wrongly_stopped"
        NO_FAULT = "no_fault"

    generation = models.OneToOneField(Generation, models.PROTECT, related_name="flag")
    cause = models.CharField(max_length=120, help_text="The checks that failed, or what broke.")
    verdict = models.CharField(max_length=16, choices=Verdict, default=Verdict.OPEN)
    note = models.TextField(blank=True)
    reviewer = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, null=True, blank=True, related_name="+"
    )
    reviewed_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        indexes = [
            models.Index(fields=["verdict", "-id"], name="flag_queue"),
            *(
                models.Index(
                    fields=["-id"], condition=models.Q(cause__contains=check), name=f"flag_{check}"
                )
                for check in CHECKS
            ),
        ]

    def __str__(self) -> str:
        return f"{self.generation}: {self.cause}"


class Spend(models.Model):
    """What models cost in a day, for one user or, with no owner, for everyone."""

    day = models.DateField()
    owner = models.UUIDField(null=True, blank=True)
    rupees = models.DecimalField(max_digits=12, decimal_places=4, default=0)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["day", "owner"], nulls_distinct=False, name="spend_once"
            )
        ]

    def __str__(self) -> str:
        return f"₹{self.rupees} on {self.day}"
