from http import HTTPStatus

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.crypto import constant_time_compare
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods, require_safe

from broker.services.rates import TooFastError, rate_check
from broker.tasks.whatsapp import contacts_wake
from broker.views.privacy import private
from broker.whatsapp.deliveries import delivery_parse, signature_is_valid
from broker.whatsapp.inbox import delivery_store
from broker.whatsapp.links import export_open, source_open
from compliance.services.erasure import owner_export
from proppie.limits.bodies import takes
from proppie.presenting.sources import source_render

# Meta's own limit.
LARGEST_DELIVERY_BYTES = 3 * 1024 * 1024


@takes(LARGEST_DELIVERY_BYTES, is_file=False)
@csrf_exempt
@require_http_methods(["GET", "POST"])
def webhook(request: HttpRequest) -> HttpResponse:
    if not settings.WHATSAPP_IS_ON:
        raise Http404
    if request.method == "GET":
        return _handshake(request)
    body = request.read(LARGEST_DELIVERY_BYTES + 1)
    if len(body) > LARGEST_DELIVERY_BYTES:
        return _plain("The body is over 3 MB.", HTTPStatus.REQUEST_ENTITY_TOO_LARGE)
    signature = request.headers.get("X-Hub-Signature-256", "")
    if not signature_is_valid(body, signature, settings.WHATSAPP_APP_SECRET):
        return _plain("X-Hub-Signature-256 does not match the body.", HTTPStatus.FORBIDDEN)
    try:
        delivery = delivery_parse(body, phone_id=settings.WHATSAPP_PHONE_ID)
    except ValueError as error:
        return _plain(str(error), HTTPStatus.BAD_REQUEST)
    contacts_wake(delivery_store(delivery=delivery))
    return _plain("")


@private
@require_safe
def source(request: HttpRequest, token: str, path: str = "") -> HttpResponse:
    linked = source_open(token)
    if linked is None:
        return _link_dead(request)
    path = path or next(iter(linked.answer.citations))
    return source_render(request, linked, linked.answer, path)


@private
@require_safe
def export(request: HttpRequest, token: str) -> HttpResponse:
    contact = export_open(token)
    if contact is None:
        return _link_dead(request)
    try:
        rate_check(kind="export", visitor=contact.owner, address=request.META["REMOTE_ADDR"])
    except TooFastError as error:
        return _plain(str(error), HTTPStatus.TOO_MANY_REQUESTS)
    headers = {"Content-Disposition": 'attachment; filename="proppie-data.zip"'}
    return HttpResponse(owner_export(owner=contact.owner), "application/zip", headers=headers)


def _handshake(request: HttpRequest) -> HttpResponse:
    token = request.GET.get("hub.verify_token", "")
    is_ours = constant_time_compare(token, settings.WHATSAPP_VERIFY_TOKEN)
    if not is_ours or request.GET.get("hub.mode") != "subscribe":
        return _plain("hub.mode or hub.verify_token is wrong.", HTTPStatus.FORBIDDEN)
    return _plain(request.GET.get("hub.challenge", ""))


def _link_dead(request: HttpRequest) -> HttpResponse:
    return render(request, "whatsapp/dead_link.html", status=HTTPStatus.NOT_FOUND)


def _plain(text: str, status: HTTPStatus = HTTPStatus.OK) -> HttpResponse:
    return HttpResponse(text, "text/plain; charset=utf-8", status)
