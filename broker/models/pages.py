import secrets
from functools import cached_property

from django.db import models
from django.urls import reverse

from broker.pages.folio import Folio


def token_make() -> str:
    return secrets.token_urlsafe(24)


class KeptPage(models.Model):
    """A page with the facts that it cited, so that they open as they were shown."""

    source_route: str

    folio_json = models.JSONField()
    trace_id = models.UUIDField()
    built_at = models.DateTimeField(db_index=True)

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return self.folio.title

    def source_url(self, path: str) -> str:
        return reverse(self.source_route, args=[self.pk, path])

    @cached_property
    def folio(self) -> Folio:
        return Folio.model_validate(self.folio_json)


class Edition(KeptPage):
    """A public page as it was lately served. Builds with the same content share a row."""

    source_route = "broker:edition_source"

    digest = models.CharField(primary_key=True, max_length=32)


class SharedReport(KeptPage):
    source_route = "broker:shared_source"

    token = models.CharField(primary_key=True, max_length=32, default=token_make, editable=False)
    owner = models.UUIDField(db_index=True, help_text="Who may revoke it. Never shown.")
    title = models.TextField()
    digest = models.CharField(max_length=32, help_text="Of the edition that it copies.")
    shared_at = models.DateTimeField(auto_now_add=True)

    def get_absolute_url(self) -> str:
        return reverse("broker:shared", args=[self.token])
