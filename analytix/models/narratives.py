from uuid import uuid4

from django.db import models


class KeptNarration(models.Model):
    """A narrative with the facts that it cited, so that they open as they were shown."""

    id = models.UUIDField(primary_key=True, default=uuid4, editable=False)
    kind = models.CharField(max_length=20)
    title = models.TextField()
    audience = models.CharField(
        max_length=100, blank=True, help_text="Who may reopen it. Empty for anyone with its id."
    )
    query = models.JSONField()
    figures = models.JSONField()
    answer = models.JSONField()
    trace_id = models.UUIDField()
    made_at = models.DateTimeField(auto_now_add=True, db_index=True)

    def __str__(self) -> str:
        return self.title
