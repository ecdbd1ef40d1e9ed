"""The log as a list. Payloads are not here: they are read on a trace's page, which logs it."""

from datetime import timedelta
from typing import Any
from uuid import UUID

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils import timezone
from django.utils.html import format_html

from audit.models import Entry, Seal
from audit.reading import actions_logged
from audit.seals import entries_after, seal_newest
from proppie.desk.lists import NewestFirstAdmin, TracedAdmin
from proppie.desk.panels import Panel
from proppie.templatetags.desk import duration

SEAL_OVERDUE_AFTER = timedelta(minutes=10)


def trace_link(trace_id: UUID) -> str:
    url = reverse("admin:trace", args=[trace_id])
    return format_html('<a href="{}"><code>{}</code></a>', url, trace_id.hex[:8])


class ActionFilter(admin.SimpleListFilter):
    title = parameter_name = "action"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [(action, action) for action in actions_logged()]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Entry]) -> QuerySet[Entry]:
        return queryset.filter(action=self.value()) if self.value() else queryset


@admin.register(Entry)
class EntryAdmin(TracedAdmin):
    list_display = ["trace", "at", "action", "ok", "took", "by", "about"]
    list_display_links = None
    list_filter = ["at", ActionFilter]
    ordering = ["-at"]

    def trace(self, entry: Entry) -> str:
        return trace_link(entry.trace_id)

    def took(self, entry: Entry) -> str:
        return duration(entry.latency_ms)

    def by(self, entry: Entry) -> str:
        return format_html('<span title="{}">{}</span>', entry.actor, entry.actor.partition("-")[0])

    def about(self, entry: Entry) -> str:
        return ", ".join(f"{name}: {value}" for name, value in entry.details.items())


@admin.register(Seal)
class SealAdmin(NewestFirstAdmin):
    list_display = ["id", "at", "last_entry_id", "digest"]


def _seal_panel() -> dict[str, Any]:
    seal = seal_newest()
    newer = entries_after(None).filter(pk__gt=seal.last_entry_id if seal else 0)
    waiting_since = newer.values_list("at", flat=True).first()
    is_overdue = waiting_since and timezone.now() - waiting_since > SEAL_OVERDUE_AFTER
    return {"seal": seal, "waiting_since": waiting_since, "is_overdue": is_overdue}


PANELS = [Panel("seal", "audit.view_seal", _seal_panel, position=50)]
