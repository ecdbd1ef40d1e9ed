from uuid import UUID

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_safe

from broker.selectors.conversations import conversations_all
from broker.services.forgetting import conversation_delete
from broker.views.privacy import private
from compliance.visitors import visitor_ensure
from proppie.jsonlines import BadInputError

PER_PAGE = 30


@private
@require_safe
def history(request: HttpRequest) -> HttpResponse:
    pages = Paginator(conversations_all(visitor=visitor_ensure(request.session)), PER_PAGE)
    page = pages.get_page(request.GET.get("page"))
    return render(request, "accounts/history.html", {"page": page})


@private
@require_http_methods(["GET", "HEAD", "POST"])
def delete(request: HttpRequest, conversation_id: UUID) -> HttpResponse:
    own = conversations_all(visitor=visitor_ensure(request.session))
    conversation = get_object_or_404(own, pk=conversation_id)
    if request.method != "POST":
        return render(request, "accounts/delete.html", {"conversation": conversation})
    try:
        conversation_delete(conversation=conversation)
    except BadInputError as error:
        messages.error(request, str(error))
    else:
        messages.success(request, _("That conversation is deleted."))
    return redirect("accounts:history")
