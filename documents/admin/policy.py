from typing import Any, cast

from django import forms
from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import HttpRequest

from compliance.models.users import User
from documents.models.feeds import Feed
from documents.models.mentions import Mention, MentionLink
from documents.models.resolutions import Resolution, ResolutionPlace
from documents.services.resolution_analysis import resolution_overrule
from documents.tasks.feeds import feed_refresh
from proppie.work import task_send


class ShownInline(admin.TabularInline):
    can_delete = False

    def has_add_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


class PlacesInline(ShownInline):
    model = ResolutionPlace


class LinksInline(ShownInline):
    model = MentionLink


@admin.register(Resolution)
class ResolutionAdmin(admin.ModelAdmin):
    list_display = ("code", "date", "department", "title", "is_relevant", "topic", "impact")
    list_filter = ("is_relevant", "impact", "topic", "department", "method", "is_demo")
    search_fields = ("code", "title", "title_mr")
    date_hierarchy = "date"
    inlines = (PlacesInline,)
    readonly_fields = (
        *("code", "title", "title_mr", "department", "date", "url", "summary", "summary_page"),
        *("method", "corridors", "authorities", "is_statewide", "text", "english", "scan", "pdf"),
    )
    fields = ("is_relevant", "topic", "impact", *readonly_fields)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def save_model(
        self, request: HttpRequest, obj: Resolution, form: forms.ModelForm, change: bool
    ) -> None:
        if form.has_changed():
            resolution_overrule(resolution=obj, actor=cast(User, request.user).actor)


@admin.register(Mention)
class MentionAdmin(admin.ModelAdmin):
    list_display = ("day", "outlet", "__str__", "score", "topics")
    list_filter = (("links", admin.EmptyFieldListFilter), "method", "is_demo")
    search_fields = ("text", "outlet")
    date_hierarchy = "day"
    inlines = (LinksInline,)
    readonly_fields = ("url",)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


@admin.register(Feed)
class FeedAdmin(admin.ModelAdmin):
    list_display = (
        *("name", "address", "interval", "is_active"),
        *("last_run_at", "last_outcome", "last_result", "last_error"),
    )
    list_filter = ("is_active", "last_outcome")
    readonly_fields = (
        "last_run_at",
        "last_success_at",
        "last_outcome",
        "last_result",
        "last_error",
    )
    actions = ("run_now",)

    @admin.display(ordering="location")
    def address(self, feed: Feed) -> str:
        return feed.address

    @admin.action(description="Run the selected feeds now", permissions=["change"])
    def run_now(self, request: HttpRequest, feeds: QuerySet[Feed]) -> None:
        if all(task_send(feed_refresh, feed.pk) for feed in feeds):
            self.message_user(request, "Queued. Reload this page to see how they went.")
        else:
            self.message_user(request, "The queue is down. Try again shortly.", messages.ERROR)
