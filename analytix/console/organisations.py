from collections.abc import Callable
from functools import wraps
from typing import Any, cast
from uuid import UUID

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.cache import never_cache

from analytix.console.forms import OrganisationForm
from analytix.models import Membership
from analytix.selectors.organisations import memberships_of
from analytix.services.organisations import organisation_create
from compliance.models import User
from proppie.jsonlines import BadInputError

View = Callable[..., HttpResponse]


def for_members(view: View) -> View:
    """Hand the view the user's membership. To anyone else, the organisation does not exist."""

    @never_cache
    @login_required
    @wraps(view)
    def guarded(request: HttpRequest, organisation_id: UUID, **more: Any) -> HttpResponse:
        mine = memberships_of(user=request.user)
        return view(request, get_object_or_404(mine, organisation=organisation_id), **more)

    return guarded


def console_render(request: HttpRequest, page: str, me: Membership, **context: Any) -> HttpResponse:
    frame = {
        "me": me,
        "organisation": me.organisation,
        "others": memberships_of(user=request.user).exclude(pk=me.pk),
        "page": page,
    }
    return render(request, f"analytix/console/{page}.html", frame | context)


@never_cache
def home(request: HttpRequest) -> HttpResponse:
    if not request.user.is_authenticated:
        return render(request, "analytix/console/welcome.html")
    if membership := memberships_of(user=request.user).first():
        return _onward(request, membership.organisation_id)
    return found(request)


@login_required
def found(request: HttpRequest) -> HttpResponse:
    form = OrganisationForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        try:
            owner = cast(User, request.user)
            organisation = organisation_create(name=form.cleaned_data["name"], owner=owner)
        except BadInputError as error:
            form.add_error(None, str(error))
        else:
            return _onward(request, organisation.pk)
    return render(request, "analytix/console/new.html", {"form": form})


def _onward(request: HttpRequest, organisation_id: UUID) -> HttpResponse:
    wanted = request.GET.get("next", "")
    if wanted.startswith("/") and url_has_allowed_host_and_scheme(wanted, allowed_hosts=None):
        return redirect(wanted)
    return redirect("console:keys", organisation_id)
