from contextlib import suppress
from http import HTTPStatus
from typing import Any
from uuid import UUID, uuid4

from django.core.exceptions import PermissionDenied
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from broker.models import Conversation
from broker.selectors.conversations import conversation_is_anothers, conversations_of, turns_of
from broker.selectors.holdings import holdings_count, starters_list
from broker.services.asking import BusyError, question_accept, turn_room
from broker.services.rates import WINDOW_SECONDS, TooFastError
from broker.services.turns import LONGEST_MESSAGE, turns_abandon
from broker.streaming import turn_stream
from broker.views.privacy import private
from compliance.pii import redact
from compliance.visitors import visitor_ensure, visitor_of
from proppie.jsonlines import BadInputError

TURNS_PER_PAGE = 30
BUSY_SECONDS = 5


@never_cache
@require_safe
def welcome(request: HttpRequest) -> HttpResponse:
    """The conversation's id is chosen here, and it is stored with its first question."""
    return _chat_page(request, uuid4())


@private
@require_http_methods(["GET", "HEAD", "POST"])
def conversation(request: HttpRequest, conversation_id: UUID) -> HttpResponse:
    if request.method == "POST":
        with turn_room.place() as has_place:
            return _ask(request, conversation_id, has_place=has_place)
    if not turns_of(conversation_id=conversation_id, visitor=visitor_of(request.session)).exists():
        raise Http404
    turns_abandon(conversation=Conversation(pk=conversation_id))
    return _chat_page(request, conversation_id, typed=request.session.pop("typed", ""))


def _ask(request: HttpRequest, conversation_id: UUID, *, has_place: bool) -> HttpResponse:
    visitor = visitor_ensure(request.session)
    if conversation_is_anothers(conversation_id=conversation_id, visitor=visitor):
        raise Http404
    typed, offer = request.POST.get("message", ""), request.POST.get("offer", "")
    try:
        turn, is_new = question_accept(
            conversation_id=conversation_id,
            visitor=visitor,
            address=request.META.get("REMOTE_ADDR", ""),
            message=offer or typed,
            key=_key_of(request),
            has_place=has_place,
        )
    except PermissionDenied:
        raise Http404 from None
    except BadInputError as error:
        response = _chat_page(request, conversation_id, typed=typed, refusal=str(error))
        response.status_code = HTTPStatus.BAD_REQUEST
        if isinstance(error, TooFastError):
            response.status_code = HTTPStatus.TOO_MANY_REQUESTS
            response["Retry-After"] = WINDOW_SECONDS
        elif isinstance(error, BusyError):
            response.status_code = HTTPStatus.SERVICE_UNAVAILABLE
            response["Retry-After"] = BUSY_SECONDS
        return response
    if is_new:
        turn_stream(turn=turn)
    if offer and typed:
        request.session["typed"] = redact(typed[:LONGEST_MESSAGE])
    return redirect(f"{request.path}#turn-{turn.number}")


def _key_of(request: HttpRequest) -> UUID:
    try:
        return UUID(request.POST.get("key", ""))
    except ValueError:
        raise BadInputError(_("I could not read that message. Please send it again.")) from None


def _chat_page(request: HttpRequest, conversation_id: UUID, **context: Any) -> HttpResponse:
    visitor = visitor_ensure(request.session)
    turns = turns_of(conversation_id=conversation_id, visitor=visitor)
    pages = Paginator(turns.reverse(), TURNS_PER_PAGE)
    page = pages.get_page(request.GET.get("page") or _page_holding(request, pages.count))
    context |= {
        "conversation_id": conversation_id,
        "conversations": conversations_of(visitor=visitor),
        "page": page,
        "turns": list(page)[::-1],
        "key": uuid4(),
        "longest_message": LONGEST_MESSAGE,
    }
    if not context["turns"]:
        context |= {
            "real": holdings_count(is_demo=False),
            "demo": holdings_count(is_demo=True),
            "starters": starters_list(),
        }
    return render(request, "chat/page.html", context)


def _page_holding(request: HttpRequest, turn_count: int) -> int:
    """Pages run back from the latest turn. `?turn=` asks for the one that holds a turn."""
    with suppress(ValueError):
        return max(turn_count - int(request.GET.get("turn", "")), 0) // TURNS_PER_PAGE + 1
    return 1
