"""A buyer's papers: as a page of their own, and as a panel that the chat fetches."""

from http import HTTPStatus
from typing import Any
from uuid import UUID, uuid4

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from broker.presenting.papers import panel_context
from broker.selectors.conversations import turns_of
from broker.services.papers import paper_accept
from broker.services.rates import TooFastError
from broker.views.privacy import private
from compliance.models import Consent
from compliance.services.personas import consent_grant
from compliance.visitors import visitor_ensure, visitor_of
from documents.models.papers import Paper
from documents.papers.limits import LARGEST_BYTES
from documents.selectors.papers import papers_of
from documents.services.papers import papers_remove
from proppie.jsonlines import BadInputError
from proppie.limits.bodies import takes


@takes(LARGEST_BYTES)
@private
@require_http_methods(["GET", "HEAD", "POST"])
def papers(request: HttpRequest, conversation_id: UUID) -> HttpResponse:
    """`conversation_id` is only where to go back to. Papers belong to the visitor."""
    if request.method != "POST":
        return _shown(request, conversation_id)
    try:
        paper = _upload(request)
    except BadInputError as error:
        response = _shown(request, conversation_id, refusal=str(error))
        is_fast = isinstance(error, TooFastError)
        response.status_code = HTTPStatus.TOO_MANY_REQUESTS if is_fast else HTTPStatus.BAD_REQUEST
        return response
    return redirect(f"{request.path}?new={paper.pk}")


@private
@require_safe
def start(request: HttpRequest) -> HttpResponse:
    return redirect("papers:list", uuid4())


@private
@require_POST
def delete(request: HttpRequest, conversation_id: UUID, paper_id: UUID) -> HttpResponse:
    own = papers_of(owner=visitor_of(request.session)).filter(pk=paper_id)
    if not own.exists():
        raise Http404
    papers_remove(papers=own)
    return redirect("papers:list", conversation_id)


def _upload(request: HttpRequest) -> Paper:
    visitor, file = visitor_ensure(request.session), request.FILES.get("paper")
    if file is None:
        raise BadInputError(_("Choose a file first."))
    if request.POST.get("consent"):
        try:
            consent_grant(owner=visitor, purpose=Consent.Purpose.PAPERS)
        except PermissionDenied:
            raise BadInputError(_("Under 18, I cannot keep papers for you.")) from None
    return paper_accept(
        owner=visitor,
        name=file.name or "",
        # One byte over the limit is enough to refuse it.
        content=file.read(LARGEST_BYTES + 1),
        address=request.META.get("REMOTE_ADDR", ""),
    )


def _shown(request: HttpRequest, conversation_id: UUID, **context: Any) -> HttpResponse:
    visitor = visitor_ensure(request.session)
    context |= panel_context(visitor, conversation_id) | {
        "key": uuid4(),
        "has_turns": turns_of(conversation_id=conversation_id, visitor=visitor).exists(),
    }
    return render(request, "papers/page.html", context)
