from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from analytix.console.forms import RoleForm
from analytix.console.organisations import console_render, for_members
from analytix.models import Invitation, Membership
from analytix.services import organisations as services
from analytix.services.keys import digest_of
from proppie.jsonlines import BadInputError


@for_members
def members(request: HttpRequest, me: Membership) -> HttpResponse:
    organisation, link = me.organisation, ""
    form = RoleForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        _require_owner(me)
        try:
            secret = services.invitation_create(inviter=me, role=form.cleaned_data["role"])
        except BadInputError as error:
            form.add_error(None, str(error))
        else:
            # Paths are logged, so the secret goes in the query.
            link = request.build_absolute_uri(reverse("console:join", query={"code": secret}))
    return console_render(
        request,
        "members",
        me,
        form=form,
        link=link,
        members=organisation.memberships.select_related("user").order_by("joined_at"),
        invitations=organisation.invitations.filter(expires_at__gt=timezone.now()).order_by("pk"),
    )


@require_POST
@for_members
def change(request: HttpRequest, me: Membership, member_id: int) -> HttpResponse:
    """Set the role that is sent, or else remove the member. Anyone may remove themselves."""
    member = get_object_or_404(me.organisation.memberships, pk=member_id)
    form, is_leaving = RoleForm(request.POST), member == me and "remove" in request.POST
    if not is_leaving:
        _require_owner(me)
    try:
        if "remove" in request.POST:
            services.member_remove(membership=member, actor=me.user.actor)
            messages.success(request, "The membership has ended, and its keys are revoked.")
        elif form.is_valid():
            role = form.cleaned_data["role"]
            services.member_set_role(membership=member, role=role, actor=me.user.actor)
    except BadInputError as error:
        messages.error(request, str(error))
        is_leaving = False
    return (
        redirect("console:home") if is_leaving else redirect("console:members", me.organisation_id)
    )


@require_POST
@for_members
def cancel(request: HttpRequest, me: Membership, invitation_id: int) -> HttpResponse:
    _require_owner(me)
    invitation = get_object_or_404(me.organisation.invitations, pk=invitation_id)
    services.invitation_cancel(invitation=invitation, actor=me.user.actor)
    return redirect("console:members", me.organisation_id)


@never_cache
def join(request: HttpRequest) -> HttpResponse:
    still_open = Invitation.objects.filter(expires_at__gt=timezone.now())
    invitation = still_open.filter(digest=digest_of(request.GET.get("code", ""))).first()
    if invitation and request.method == "POST" and request.user.is_authenticated:
        try:
            services.invitation_accept(invitation=invitation, user=request.user)
            return redirect("console:keys", invitation.organisation_id)
        except BadInputError:
            invitation = None
    status = 200 if invitation else 404
    return render(request, "analytix/console/join.html", {"invitation": invitation}, status=status)


def _require_owner(me: Membership) -> None:
    if not me.is_owner:
        raise PermissionDenied
