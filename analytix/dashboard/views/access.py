"""Who may see the dashboard, and what everyone else is shown."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponseBase
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from analytix.selectors.organisations import memberships_of
from analytix.widgets.registry import WIDGETS
from compliance.models import User

View = Callable[..., HttpResponseBase]


def members_only(view: View) -> View:
    @require_safe
    @cache_control(private=True, no_cache=True)
    @wraps(view)
    def guarded(request: HttpRequest, **arguments: Any) -> HttpResponseBase:
        if request.user.is_staff or memberships_of(user=request.user).exists():
            return view(request, **arguments)
        context = {"heading": "Maharashtra’s property market, with sources"}
        # The bare address is the product's front page. Any other asked for something.
        is_front = request.get_full_path() == reverse("analytix:dashboard")
        return render(
            request,
            "analytix/landing.html",
            context | {"widgets": WIDGETS.values()},
            status=200 if is_front else 403,
        )

    return guarded


def actor_of(request: HttpRequest) -> str:
    assert isinstance(request.user, User)
    return request.user.actor
