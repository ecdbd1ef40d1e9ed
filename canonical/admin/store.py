"""Read-only pages on the store. Only imports and staff decisions write to it."""

from collections.abc import AsyncIterator, Iterator
from typing import Any, cast

from asgiref.sync import sync_to_async
from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.core.handlers.asgi import ASGIRequest
from django.db.models import Q, QuerySet
from django.http import HttpRequest, StreamingHttpResponse
from django.shortcuts import get_object_or_404
from django.urls import URLPattern, path, reverse
from django.utils.html import format_html, format_html_join
from django.utils.http import content_disposition_header

from canonical.models import Alias, Entity, Observation, Source, SourceFile
from canonical.services.sources import source_file_pieces
from compliance.models import User
from proppie.desk.lists import MOST_LISTED, ReadOnlyAdmin
from proppie.text import name_key


async def _awaited(pieces: Iterator[bytes]) -> AsyncIterator[bytes]:
    while piece := await sync_to_async(lambda: next(pieces, b""))():
        yield piece


@admin.register(Source)
class SourceAdmin(ReadOnlyAdmin):
    list_display = ["name", "kind", "url", "is_demo"]
    ordering = ["name"]


@admin.register(SourceFile)
class SourceFileAdmin(ReadOnlyAdmin):
    list_display = ["name", "kind", "source", "as_of", "imported_at"]
    list_filter = ["source", "kind"]
    search_fields = ["name", "=sha256"]

    def get_fields(self, request: HttpRequest, obj: Any = None) -> list[Any]:
        fields = [*self.list_display, "sha256", "headers", "rows"]
        return [*fields, "original"] if obj.raw and self._may_download(request) else fields

    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view(self.download)
        original = path("<int:pk>/original/", view, name="canonical_sourcefile_original")
        return [original, *super().get_urls()]

    def download(self, request: HttpRequest, pk: int) -> StreamingHttpResponse:
        if not self._may_download(request):
            raise PermissionDenied
        file = get_object_or_404(SourceFile.objects.exclude(raw=""), pk=pk)
        pieces = source_file_pieces(file=file, actor=cast(User, request.user).actor)
        disposition = content_disposition_header(True, file.original_name)
        return StreamingHttpResponse(
            # Under ASGI, Django would read a plain iterator to its end before sending any of it.
            _awaited(pieces) if isinstance(request, ASGIRequest) else pieces,
            content_type="application/octet-stream",
            headers={"Content-Disposition": str(disposition)},
        )

    def rows(self, file: SourceFile) -> int:
        return file.records.count()

    def original(self, file: SourceFile) -> str:
        url = reverse("admin:canonical_sourcefile_original", args=[file.pk])
        return format_html('<a href="{}">Download</a> (it may name people; this is logged)', url)

    def _may_download(self, request: HttpRequest) -> bool:
        return request.user.has_perm("canonical.download_sourcefile")


@admin.register(Entity)
class EntityAdmin(ReadOnlyAdmin):
    list_display = ["name", "kind", "key", "merged_into", "is_demo"]
    list_filter = ["kind", "is_demo"]
    list_select_related = ["merged_into"]
    fields = ["name", "kind", "key", "merged_into", "also_known_as", "merged_with", "observed"]
    search_fields = ["key"]
    search_help_text = "A RERA number, or part of a name."

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Entity], search_term: str
    ) -> tuple[QuerySet[Entity], bool]:
        return (queryset.filter(_named(search_term)) if search_term else queryset), False

    def also_known_as(self, entity: Entity) -> str:
        return "; ".join(entity.aliases.order_by("name").values_list("name", flat=True))

    def merged_with(self, entity: Entity) -> str:
        links = (
            (reverse("admin:canonical_entity_change", args=[member.pk]), member.name)
            for member in entity.members.all()
        )
        return format_html_join("; ", '<a href="{}">{}</a>', links)

    def observed(self, entity: Entity) -> str:
        url = reverse("admin:canonical_observation_changelist")
        link = '<a href="{}?entity__id__exact={}">{} observations</a>'
        return format_html(link, url, entity.pk, entity.observations.count())


@admin.register(Observation)
class ObservationAdmin(ReadOnlyAdmin):
    list_display = ["entity", "attribute", "qualifier", "value", "as_of", "source"]
    list_filter = ["source"]
    fields = ["entity", "attribute", "qualifier", "value", "as_of", "source", "record", "row"]
    search_fields = ["entity__key"]
    search_help_text = EntityAdmin.search_help_text

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Observation], search_term: str
    ) -> tuple[QuerySet[Observation], bool]:
        if search_term:
            ids = Entity.objects.filter(_named(search_term)).values_list("pk", flat=True)
            queryset = queryset.filter(entity__id__any=list(ids[:MOST_LISTED]))
        return queryset, False

    def row(self, observation: Observation) -> str:
        cells = zip(observation.record.file.headers, observation.record.cells, strict=False)
        return format_html_join("", "<div><b>{}</b>: {}</div>", (c for c in cells if c[1]))


def _named(term: str) -> Q:
    term = term.strip()
    aliases = Alias.objects.filter(key__contains=name_key(term) or term)
    keyed = Entity.objects.filter(key__in=[term, term.upper()]).values("pk")
    return Q(pk__in=aliases.values("entity").union(keyed))
