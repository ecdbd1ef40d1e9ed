from collections.abc import Iterator
from typing import Any
from uuid import UUID

from django.db.models import QuerySet
from django.utils.translation import gettext_lazy as _

from analytix.models import Key, Membership
from analytix.services.organisations import member_forget
from compliance.registry import File, Kind, json_file


class Memberships(Kind):
    name, model, title = "organisations", Membership, _("Your organisations and API keys")

    def rows(self, owner: UUID) -> QuerySet[Any]:
        return Membership.objects.filter(user=owner)

    def export(self, owner: UUID) -> Iterator[File]:
        shown = ("name", "prefix", "scopes", "created_at", "expires_at", "revoked_at")
        held = {
            "memberships": list(self.rows(owner).values("organisation__name", "role", "joined_at")),
            "keys": list(Key.objects.filter(holder=owner).values("organisation__name", *shown)),
        }
        if any(held.values()):
            yield json_file(self.name, held)

    def erase(self, owner: UUID) -> None:
        for membership in self.rows(owner):
            member_forget(membership=membership)
        # Revoked keys stay for the organisation's usage, without what their maker wrote.
        Key.objects.filter(holder=owner).update(holder=None, name="Erased")

    def hand_over(self, owner: UUID, heir: UUID) -> None:
        """Only an account can be a member, so a visitor has nothing to hand over."""


KINDS = [Memberships()]
