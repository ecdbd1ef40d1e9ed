from contextlib import suppress
from http import HTTPStatus
from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST

from broker.accounts.forms import SituationForm
from broker.models import Turn
from broker.persona import features_stated
from broker.selectors.conversations import turns_of
from broker.views.privacy import private
from compliance.models import Consent
from compliance.notice import NOTICE
from compliance.services.personas import (
    consent_stands,
    invitation_decline,
    owner_is_minor,
    persona_agree,
    persona_get,
)
from compliance.visitors import visitor_ensure


@private
@require_http_methods(["GET", "HEAD", "POST"])
def situation(request: HttpRequest) -> HttpResponse:
    owner = visitor_ensure(request.session)
    if owner_is_minor(owner=owner):
        return redirect("accounts:privacy")
    kept = persona_get(owner=owner, purpose=Consent.Purpose.PERSONA)
    turn = _turn_named(request, owner)
    initial = (kept.model_dump() if kept else {}) | (features_stated(turn.question) if turn else {})
    initial["horizon"] = initial.get("horizon") and round(initial["horizon"])
    initial["to_model"] = consent_stands(owner=owner, purpose=Consent.Purpose.PERSONA_TO_MODEL)
    form = SituationForm(request.POST if request.method == "POST" else None, initial=initial)
    if form.is_valid():
        persona_agree(owner=owner, features=form.features, to_model=form.cleaned_data["to_model"])
        messages.success(request, _("I will remember that, and say so whenever I use it."))
        return redirect(_chat_of(turn))
    context = {"form": form, "kept": kept, "notice": NOTICE[Consent.Purpose.PERSONA]}
    status = HTTPStatus.BAD_REQUEST if form.is_bound else HTTPStatus.OK
    return render(request, "accounts/situation.html", context, status=status)


@require_POST
def decline(request: HttpRequest) -> HttpResponse:
    owner = visitor_ensure(request.session)
    invitation_decline(owner=owner)
    messages.success(request, _("I will not ask again. Everything works without it."))
    return redirect(_chat_of(_turn_named(request, owner)))


def _turn_named(request: HttpRequest, owner: UUID) -> Turn | None:
    """The turn in which they spoke of their situation. Only its address is in ours."""
    with suppress(ValueError):
        turns = turns_of(conversation_id=UUID(request.GET.get("c", "")), visitor=owner)
        return turns.filter(number=int(request.GET.get("turn", ""))).first()
    return None


def _chat_of(turn: Turn | None) -> str:
    if turn is None:
        return reverse("broker:welcome")
    return reverse("broker:conversation", args=[turn.conversation_id])
