from allauth.account.decorators import reauthentication_required
from allauth.account.views import LogoutView
from django.conf import settings
from django.contrib import auth, messages
from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from broker.accounts.views.returning import redirect_back
from broker.services.forgetting import buyer_erase
from broker.services.rates import TooFastError, rate_check
from broker.views.privacy import private
from compliance.models import Consent
from compliance.notice import NOTICE, NOTICE_VERSION
from compliance.registry import kinds
from compliance.selectors.addresses import address_verified
from compliance.services.erasure import owner_export
from compliance.services.personas import (
    age_declare,
    consent_grant,
    consent_withdraw,
    consents_standing,
    invitation_decline,
    owner_is_minor,
)
from compliance.visitors import visitor_ensure
from proppie.jsonlines import BadInputError

Purpose = Consent.Purpose
# The chat keeps an unsent question in the browser's storage.
CLEARED = '"storage"'


@private
@require_safe
def notice(request: HttpRequest) -> HttpResponse:
    owner = visitor_ensure(request.session)
    standing = consents_standing(owner=owner)
    context = {
        "items": [
            {"purpose": purpose, "text": text, "stands": purpose in standing}
            | {"obstacle": _obstacle(request, purpose, standing)}
            for purpose, text in NOTICE.items()
        ],
        "is_minor": owner_is_minor(owner=owner),
        "address": address_verified(owner=owner),
        "version": NOTICE_VERSION,
        "contact": settings.PRIVACY_CONTACT,
    }
    return render(request, "accounts/privacy.html", context)


@require_POST
def consent(request: HttpRequest) -> HttpResponse:
    """The button that was pressed is named `give` or `withdraw`, and holds the purpose."""
    owner = visitor_ensure(request.session)
    named = request.POST.get("withdraw") or request.POST.get("give")
    if named not in Purpose.values:
        raise BadRequest("No such purpose.")
    purpose = Purpose(named)
    if request.POST.get("withdraw"):
        consent_withdraw(owner=owner, purpose=purpose)
        if purpose == Purpose.PERSONA:
            invitation_decline(owner=owner)
        messages.success(request, _("Withdrawn: %s.") % purpose.label)
    elif obstacle := _obstacle(request, purpose, consents_standing(owner=owner)):
        messages.error(request, obstacle)
    else:
        consent_grant(owner=owner, purpose=purpose)
        messages.success(request, _("Agreed: %s.") % purpose.label)
        if purpose == Purpose.PERSONA:
            return redirect("accounts:situation")
    return redirect_back(request, "accounts:privacy")


@require_POST
def age(request: HttpRequest) -> HttpResponse:
    age_declare(owner=visitor_ensure(request.session), is_minor="minor" in request.POST)
    return redirect("accounts:privacy")


@private
@require_POST
def export(request: HttpRequest) -> HttpResponse:
    owner = visitor_ensure(request.session)
    try:
        rate_check(kind="export", visitor=owner, address=request.META.get("REMOTE_ADDR", ""))
    except TooFastError:
        return render(request, "429.html", status=429)
    disposition = content_disposition_header(True, f"proppie-{timezone.localdate()}.zip")
    headers = {"Content-Type": "application/zip", "Content-Disposition": disposition}
    return HttpResponse(owner_export(owner=owner), headers=headers)


@private
@require_http_methods(["GET", "HEAD", "POST"])
@reauthentication_required(enabled=lambda request: request.user.is_authenticated)
def erase(request: HttpRequest) -> HttpResponse:
    owner = visitor_ensure(request.session)
    if request.method != "POST":
        held = [kind for kind in kinds() if kind.rows(owner).exists()]
        context = {
            "destroyed": [kind for kind in held if not kind.is_retained],
            "sealed": [kind for kind in held if kind.is_retained],
        }
        return render(request, "accounts/erase.html", context)
    try:
        archive = buyer_erase(owner=owner)
    except BadInputError as error:
        messages.error(request, str(error))
        return redirect("accounts:erase")
    auth.logout(request)
    response = render(request, "accounts/erased.html", {"archive": archive, "owner": owner})
    response["Clear-Site-Data"] = CLEARED
    return response


def sign_out(request: HttpRequest) -> HttpResponse:
    response = LogoutView.as_view()(request)
    if request.method == "POST":
        response["Clear-Site-Data"] = CLEARED
    return response


def _obstacle(request: HttpRequest, purpose: Consent.Purpose, standing: set[str]) -> str:
    """Why this consent cannot be given here and now, if it cannot."""
    if purpose == Purpose.PERSONA_TO_MODEL and Purpose.PERSONA not in standing:
        return _("This comes after “%s”.") % Purpose.PERSONA.label
    if purpose == Purpose.ALERT_MAIL and not request.user.is_authenticated:
        return _("This needs an account.")
    if purpose == Purpose.WHATSAPP:
        return _("You are asked for this on WhatsApp itself.")
    return ""
