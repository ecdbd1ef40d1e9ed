from http import HTTPStatus
from uuid import UUID

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, render
from django.template.loader import render_to_string
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from broker.accounts.views.returning import redirect_back
from broker.models.saved import Alert, SavedProject
from broker.selectors.saved import saved_rows
from broker.services.alert_mail import subscriber_of
from broker.services.alerts import alerts_mark_read, alerts_raise
from broker.services.rates import rate_check
from broker.services.saving import project_save, project_unsave
from broker.views.privacy import private
from compliance.models import Consent
from compliance.selectors.addresses import address_verified
from compliance.services.personas import consent_stands, consent_withdraw, owner_is_minor
from compliance.visitors import visitor_ensure
from proppie.answers import source_line
from proppie.exhibits import exhibit_open
from proppie.jsonlines import BadInputError

ALERTS_PER_PAGE = 20
SAVES_PER_QUESTION = 3


@private
@require_safe
def saved(request: HttpRequest) -> HttpResponse:
    owner = visitor_ensure(request.session)
    # Checking here too keeps this page right while the worker is stopped.
    alerts_raise(watched=SavedProject.objects.filter(owner=owner))
    pages = Paginator(Alert.objects.filter(owner=owner), ALERTS_PER_PAGE)
    page = pages.get_page(request.GET.get("page"))
    alerts_mark_read(alerts=list(page))
    context = {
        "page": page,
        "rows": saved_rows(owner=owner),
        "is_mailed": consent_stands(owner=owner, purpose=Consent.Purpose.ALERT_MAIL),
        "is_minor": owner_is_minor(owner=owner),
        "address": address_verified(owner=owner),
    }
    return render(request, "accounts/saved.html", context)


@require_POST
def save(request: HttpRequest) -> HttpResponse:
    """The button that was pressed is named `save` or `remove`, and holds the project's key."""
    owner, refusal = visitor_ensure(request.session), ""
    address = request.META.get("REMOTE_ADDR", "")
    try:
        rate_check(kind="save", visitor=owner, address=address, allowance=SAVES_PER_QUESTION)
        if key := request.POST.get("remove"):
            project_unsave(owner=owner, key=key)
        else:
            project_save(owner=owner, key=request.POST.get("save", ""))
    except BadInputError as error:
        refusal = str(error)
    if not request.accepts("text/html"):
        status = HTTPStatus.BAD_REQUEST if refusal else HTTPStatus.OK
        return JsonResponse({"refusal": refusal}, status=status)
    if refusal:
        messages.error(request, refusal)
    return redirect_back(request, "accounts:saved")


@private
@require_safe
def alert_source(request: HttpRequest, alert_id: UUID, mark: int) -> HttpResponse:
    alert = get_object_or_404(Alert, pk=alert_id, owner=visitor_ensure(request.session))
    if mark not in alert.answer.sources:
        raise Http404
    fact = alert.answer.sources[mark].fact
    context = {"mark": mark, "line": source_line(fact), "passport": fact.passport}
    if exhibit := fact.passport.pointer and exhibit_open(fact.passport.pointer, page_number=1):
        context["exhibit"] = render_to_string(exhibit.template, exhibit.context, request)
    return render(request, "accounts/alert_source.html", context)


# Mail programs post here with no cookie (RFC 8058). A GET changes nothing, as scanners open links.
@csrf_exempt
@private
@require_http_methods(["GET", "HEAD", "POST"])
def unsubscribe(request: HttpRequest, token: str) -> HttpResponse:
    if (owner := subscriber_of(token=token)) is None:
        raise Http404
    if request.method == "POST":
        consent_withdraw(owner=owner, purpose=Consent.Purpose.ALERT_MAIL)
    return render(request, "accounts/unsubscribe.html")
