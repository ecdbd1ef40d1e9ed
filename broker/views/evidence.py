"""What lies behind an answer: each fact's passport and exhibit, and the turn's trace."""

from http import HTTPStatus
from uuid import UUID

from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from audit.integrity import trace_entries, trace_problems
from broker.models import Turn
from broker.presenting.work import StepView
from broker.selectors.conversations import turns_of
from broker.views.privacy import private
from compliance.visitors import visitor_of
from proppie.presenting.sources import source_render


@private
@require_safe
def source(request: HttpRequest, conversation_id: UUID, number: int, path: str) -> HttpResponse:
    turn = _turn_of(request, conversation_id, number)
    if turn.status == Turn.Status.RUNNING:
        return render(request, "chat/unfinished.html", _way_back(turn), status=HTTPStatus.ACCEPTED)
    if turn.answer is None:
        raise Http404
    return source_render(request, turn, turn.answer, path, **_way_back(turn))


@private
@require_safe
def work(request: HttpRequest, conversation_id: UUID, number: int) -> HttpResponse:
    turn = _turn_of(request, conversation_id, number)
    if turn.trace_id is None:
        raise Http404
    steps = [StepView(entry) for entry in trace_entries(turn.trace_id)]
    context = {
        "turn": turn,
        "steps": steps,
        "is_intact": bool(steps) and not trace_problems(turn.trace_id),
    }
    return render(request, "chat/work.html", context | _way_back(turn))


@private
@require_safe
def work_json(request: HttpRequest, conversation_id: UUID, number: int) -> HttpResponse:
    turn = _turn_of(request, conversation_id, number)
    if turn.trace_id is None:
        raise Http404
    steps = [StepView(entry).record for entry in trace_entries(turn.trace_id)]
    return JsonResponse({"trace_id": turn.trace_id, "steps": steps})


def _way_back(turn: Turn) -> dict[str, str]:
    conversation = reverse("broker:conversation", args=[turn.conversation_id])
    return {
        "back_url": f"{conversation}?turn={turn.number}#turn-{turn.number}",
        "back_label": _("Back to the answer"),
    }


def _turn_of(request: HttpRequest, conversation_id: UUID, number: int) -> Turn:
    turns = turns_of(conversation_id=conversation_id, visitor=visitor_of(request.session))
    return get_object_or_404(turns, number=number)
