"""Who may call, what, and how often. The settings make these DRF's defaults."""

import math
import re
from functools import cache
from typing import TYPE_CHECKING, Any

from django.contrib.auth.models import AnonymousUser
from django.utils import timezone
from drf_spectacular.extensions import OpenApiAuthenticationExtension
from rest_framework.authentication import BaseAuthentication
from rest_framework.exceptions import AuthenticationFailed, NotAuthenticated, PermissionDenied
from rest_framework.permissions import BasePermission
from rest_framework.request import Request
from rest_framework.throttling import BaseThrottle

from analytix.models import Key
from analytix.services.keys import digest_of
from analytix.services.metering import call_admit, quota_renews_at
from audit.log import trace_active
from proppie.api.errors import Refusal

if TYPE_CHECKING:
    from rest_framework.views import APIView

BEARER = re.compile(r"(?i:bearer) +(pp_[A-Za-z0-9]{8}_[A-Za-z0-9]{40})")
HOW = "Send `Authorization: Bearer YOUR_KEY`. Keys are made at /analytix/console/."


def key_of(request: Request) -> Key:
    assert isinstance(request.auth, Key)
    return request.auth


class KeyAuthentication(BaseAuthentication):
    """Nothing is cached, so a revoked key fails on its very next call."""

    def authenticate(self, request: Request) -> tuple[Any, Key]:
        if not (header := request.META.get("HTTP_AUTHORIZATION", "").strip()):
            raise NotAuthenticated(f"No key was sent. {HOW}", "no_key")
        keys = Key.objects.select_related("organisation", "holder")
        bearer = BEARER.fullmatch(header)
        if not (key := bearer and keys.filter(digest=digest_of(bearer[1])).first()):
            raise AuthenticationFailed(f"That key is not known. {HOW}", "unknown_key")
        if key.state != "active":
            raise AuthenticationFailed(f"The key {key.prefix} is {key.state}.", f"{key.state}_key")
        if key.organisation.is_suspended or (key.holder and not key.holder.is_active):
            raise PermissionDenied("This key's organisation or maker is suspended.", "suspended")
        if trace := trace_active():
            trace.actor = key.actor
        # A team shares its keys, so a call must never act as the person who made one.
        return AnonymousUser(), key

    def authenticate_header(self, request: Request) -> str:
        return "Bearer"


class KeyScheme(OpenApiAuthenticationExtension):
    target_class, name = KeyAuthentication, "key"

    def get_security_definition(self, auto_schema: Any) -> dict[str, str]:
        return {"type": "http", "scheme": "bearer", "description": "A key that starts with pp_."}


class HasScope(BasePermission):
    def has_permission(self, request: Request, view: "APIView") -> bool:
        scope = view.scope  # type: ignore[attr-defined]
        if scope not in key_of(request).scopes:
            raise PermissionDenied(f"This needs a key with the `{scope}` scope.", "missing_scope")
        return True


class Allowance(BaseThrottle):
    """The organisation's rate and monthly quota."""

    def allow_request(self, request: Request, view: "APIView") -> bool:
        key, now = key_of(request), timezone.now()
        organisation, is_metered = key.organisation, getattr(view, "is_metered", True)
        assert request.resolver_match
        endpoint = _endpoint(request.resolver_match.route)
        admission = call_admit(key=key, endpoint=endpoint, is_metered=is_metered, now=now)
        view.headers |= {
            "RateLimit-Limit": str(organisation.calls_a_minute),
            "RateLimit-Remaining": str(admission.left_this_minute),
            "RateLimit-Reset": str(admission.seconds_left_in_minute),
            "Quota-Limit": str(organisation.calls_a_month),
            "Quota-Remaining": str(admission.left_this_month),
        }
        if admission.is_admitted:
            return True
        if is_metered and not admission.left_this_month:
            renewal = quota_renews_at(timezone.localdate(now))
            raise Refusal(
                f"The month's quota of {organisation.calls_a_month:,} calls is used. "
                f"It renews on {renewal:%Y-%m-%d}.",
                code="quota_used",
                wait=math.ceil((renewal - now).total_seconds()),
            )
        raise Refusal(
            f"The limit is {organisation.calls_a_minute:,} calls a minute.",
            code="too_fast",
            wait=admission.seconds_left_in_minute,
        )


@cache
def _endpoint(route: str) -> str:
    """The route as the OpenAPI schema writes it."""
    return "/" + re.sub(r"<(?:\w+:)?(\w+)>", r"{\1}", route)
