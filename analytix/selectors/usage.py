from datetime import date

from django.db.models import Max, QuerySet

from analytix.models import Key, Organisation, Usage
from analytix.selectors.store import store_is_fictional
from analytix.services.metering import quota_renews_at
from proppie.api.scopes import Scope


def usage_in_month(*, organisation: Organisation, month: date) -> QuerySet[Usage]:
    """`month` is any day in it."""
    days = {"day__gte": month.replace(day=1), "day__lt": quota_renews_at(month).date()}
    return Usage.objects.filter(key__organisation=organisation, **days)


def keys_of(*, organisation: Organisation) -> QuerySet[Key]:
    """Newest first, each with the day that it was `last_used`."""
    keys = organisation.keys.select_related("holder").annotate(last_used=Max("usage__day"))
    return keys.order_by("-created_at")


def first_call_path(*, key: Key) -> str:
    """A GET that this key may make, and that has something to show on this install."""
    demo = "?demo=true" if store_is_fictional() else ""
    paths = {
        Scope.WIDGETS: f"widgets/supply_absorption/{demo}",
        Scope.RECORDS: "projects/",
        Scope.SCORES: "scores/Pune/",
        Scope.ASSETS: "assets/",
        Scope.SIMULATIONS: "simulations/",
        Scope.USAGE: "usage/",
    }
    return next((f"/api/v1/{path}" for scope, path in paths.items() if scope in key.scopes), "")
