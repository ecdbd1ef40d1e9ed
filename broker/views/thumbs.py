from uuid import UUID

from django.core.exceptions import BadRequest, PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils.crypto import constant_time_compare
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST

from broker.models import Turn
from broker.presenting.thumbs import thumb_token
from broker.selectors.conversations import turns_of
from compliance.services.generations import generation_rate
from compliance.visitors import visitor_of

THUMBS = {"up": True, "down": False, "none": None}


# An answer that comes over the socket has no request to take a CSRF token from, so it has its own.
@csrf_exempt
@require_POST
def thumb(request: HttpRequest, conversation_id: UUID, number: int) -> HttpResponse:
    turns = turns_of(conversation_id=conversation_id, visitor=visitor_of(request.session))
    turn = get_object_or_404(turns.defer("answer_json"), number=number, status=Turn.Status.ANSWERED)
    if not constant_time_compare(request.POST.get("token", ""), thumb_token(turn)):
        raise PermissionDenied
    if request.POST.get("thumb") not in THUMBS:
        raise BadRequest("A thumb is up, down or none.")
    assert turn.trace_id is not None
    generation_rate(trace_id=turn.trace_id, was_helpful=THUMBS[request.POST["thumb"]])
    page = reverse("broker:conversation", args=[conversation_id])
    return redirect(f"{page}?turn={number}#thumbs-{number}")
