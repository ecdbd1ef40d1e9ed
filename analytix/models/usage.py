from django.db import models

from analytix.models.organisations import Key, Organisation


class Meter(models.Model):
    """Calls in a month, and in its latest minute. The row's lock keeps both counts exact."""

    organisation = models.ForeignKey(Organisation, models.CASCADE, related_name="+", db_index=False)
    month = models.DateField(help_text="Its first day.")
    calls = models.PositiveIntegerField()
    minute_ends_at = models.DateTimeField()
    minute_calls = models.PositiveIntegerField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["organisation", "month"], name="meter_once")]

    def __str__(self) -> str:
        return f"{self.calls} calls in {self.month:%B %Y}"


class Usage(models.Model):
    """One key's calls to one endpoint on one day. A month's rows add up to its meter."""

    key = models.ForeignKey(Key, models.CASCADE, related_name="usage", db_index=False)
    day = models.DateField()
    endpoint = models.CharField(max_length=120)
    calls = models.PositiveIntegerField()

    class Meta:
        verbose_name_plural = "usage"
        constraints = [
            models.UniqueConstraint(fields=["key", "day", "endpoint"], name="usage_once")
        ]

    def __str__(self) -> str:
        return f"{self.calls} calls to {self.endpoint} on {self.day}"
