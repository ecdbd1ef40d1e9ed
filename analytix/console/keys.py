from typing import Any

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.db.models import Sum
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils import timezone
from django.views.decorators.debug import sensitive_variables
from django.views.decorators.http import require_POST

from analytix.console.forms import KeyForm
from analytix.console.organisations import console_render, for_members
from analytix.models import Membership
from analytix.selectors.usage import first_call_path, keys_of, usage_in_month
from analytix.services.keys import key_create, key_revoke
from analytix.services.metering import quota_renews_at
from proppie.jsonlines import BadInputError


@for_members
@sensitive_variables()
def keys(request: HttpRequest, me: Membership) -> HttpResponse:
    """A new secret is put straight into this response, since a redirect would have to store it."""
    organisation, today = me.organisation, timezone.localdate()
    form = KeyForm(request.POST if request.method == "POST" else None)
    made: dict[str, Any] = {}
    if form.is_valid():
        try:
            key, secret = key_create(
                organisation=organisation,
                name=form.cleaned_data["name"],
                holder=me.user,
                scopes=form.cleaned_data["scopes"],
                expires_at=form.expires_at,
            )
        except BadInputError as error:
            form.add_error(None, str(error))
        else:
            path = first_call_path(key=key)
            url = path and request.build_absolute_uri(path)
            made, form = {"secret": secret, "first_url": url}, KeyForm()
    held = list(keys_of(organisation=organisation))
    form.initial["name"] = f"Key {len(held) + 1}"
    by_endpoint = usage_in_month(organisation=organisation, month=today).values(
        "key__name", "key__prefix", "endpoint"
    )
    usage = list(by_endpoint.annotate(total=Sum("calls")).order_by("-total", "endpoint"))
    return console_render(
        request,
        "keys",
        me,
        form=form,
        keys=sorted(held, key=lambda key: key.state != "active"),
        usage=usage,
        calls=sum(row["total"] for row in usage),
        renews_at=quota_renews_at(today),
        **made,
    )


@require_POST
@for_members
def revoke(request: HttpRequest, me: Membership, key_id: int) -> HttpResponse:
    key = get_object_or_404(me.organisation.keys, pk=key_id)
    if not (me.is_owner or key.holder_id == me.user_id):
        raise PermissionDenied
    key_revoke(key=key, actor=me.user.actor)
    messages.success(request, f"{key} is revoked.")
    return redirect("console:keys", me.organisation_id)
