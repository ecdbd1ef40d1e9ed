"""Staff set an organisation's limits, suspend it, and revoke keys. Members do all else."""

from typing import Any, cast

from django.contrib import admin
from django.db.models import OuterRef, QuerySet, Subquery
from django.http import HttpRequest
from django.utils import timezone

from analytix.models import Key, Membership, Meter, Organisation
from analytix.services.keys import key_revoke
from analytix.services.organisations import organisation_update
from compliance.models import User

KEY_COLUMNS = ("prefix", "name", "organisation", "state", "created_at")


class Unaddable:
    def has_add_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


class MembershipInline(Unaddable, admin.TabularInline):
    model = Membership
    fields = readonly_fields = ("email", "role", "joined_at")

    def email(self, membership: Membership) -> str:
        return membership.user.email or membership.user.username


@admin.register(Organisation)
class OrganisationAdmin(Unaddable, admin.ModelAdmin):
    list_display = ["name", "calls_this_month", "calls_a_month", "calls_a_minute", "is_suspended"]
    search_fields = ["name", "=keys__prefix"]
    ordering = ["name"]
    inlines = [MembershipInline]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Organisation]:
        month = timezone.localdate().replace(day=1)
        meter = Meter.objects.filter(organisation=OuterRef("pk"), month=month)
        return super().get_queryset(request).annotate(calls=Subquery(meter.values("calls")))

    @admin.display(ordering="calls")
    def calls_this_month(self, organisation: Any) -> int:
        return organisation.calls or 0

    def save_model(self, request: HttpRequest, obj: Organisation, form: Any, change: bool) -> None:
        organisation_update(organisation=obj, actor=cast(User, request.user).actor)


@admin.register(Key)
class KeyAdmin(Unaddable, admin.ModelAdmin):
    list_display = KEY_COLUMNS
    list_select_related = ["organisation"]
    search_fields = ["=prefix", "organisation__name"]
    fields = readonly_fields = (*KEY_COLUMNS, "scopes", "holder", "expires_at", "revoked_at")
    actions = ["revoke"]

    @admin.action(description="Revoke the selected keys", permissions=["change"])
    def revoke(self, request: HttpRequest, keys: QuerySet[Key]) -> None:
        for key in keys:
            key_revoke(key=key, actor=cast(User, request.user).actor)
        self.message_user(request, "They are revoked.")

    def save_model(self, request: HttpRequest, obj: Key, form: Any, change: bool) -> None:
        """Nothing is editable, and saving the row as it was read could undo a revocation."""
