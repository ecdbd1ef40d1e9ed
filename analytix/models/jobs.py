from uuid import uuid4

from django.db import models

from analytix.models.organisations import Key, Organisation


class Job(models.Model):
    """A simulation too long to wait for. The row, not the queue, is the record that it is owed."""

    class Status(models.TextChoices):
        QUEUED = "queued"
        RUNNING = "running"
        DONE = "done"
        FAILED = "failed"

    id = models.UUIDField(primary_key=True, default=uuid4, editable=False)
    organisation = models.ForeignKey(Organisation, models.CASCADE, related_name="jobs")
    key = models.ForeignKey(Key, models.CASCADE, related_name="+")
    status = models.CharField(max_length=10, choices=Status, default=Status.QUEUED)
    plan = models.TextField(help_text="JSON. Every input is fixed when the job is accepted.")
    result = models.TextField(blank=True, help_text="JSON.")
    attempts = models.PositiveSmallIntegerField(default=0)
    created_at = models.DateTimeField(auto_now_add=True)
    touched_at = models.DateTimeField(help_text="When it was last queued, started or finished.")

    class Meta:
        constraints = [
            models.CheckConstraint(
                condition=(models.Q(status="done") & ~models.Q(result=""))
                | (~models.Q(status="done") & models.Q(result="")),
                name="job_done_has_result",
            )
        ]

    def __str__(self) -> str:
        return f"Job {self.pk}"

    @property
    def is_finished(self) -> bool:
        return self.status in {self.Status.DONE, self.Status.FAILED}
