"""What every page's view shares: a limit on its rate, and how a kept page is drawn."""

from collections.abc import Callable
from functools import wraps
from http import HTTPStatus
from typing import Any
from uuid import uuid4

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _

from broker.models.pages import KeptPage
from broker.presenting.folios import folio_context
from broker.services.rates import WINDOW_SECONDS, TooFastError, rate_check
from broker.views.privacy import View
from compliance.visitors import visitor_of

# For each question that a visitor may ask. Building a page costs far more than reading one.
ALLOWANCES = {"page": 1, "lookup": 6}


def limited(kind: str) -> Callable[[View], View]:
    def decorate(view: View) -> View:
        @wraps(view)
        def limited_view(request: HttpRequest, **arguments: Any) -> HttpResponse:
            try:
                rate_check(
                    kind=kind,
                    # A reader with no session is given none, and is counted by address alone.
                    visitor=visitor_of(request.session) or uuid4(),
                    address=request.META.get("REMOTE_ADDR", ""),
                    allowance=ALLOWANCES[kind],
                )
            except TooFastError as error:
                advice = _("That is a lot of pages at once. Please wait a minute, then reload.")
                why = str(error.reworded(advice))
                response = refusal(request, HTTPStatus.TOO_MANY_REQUESTS, _("One moment"), why)
                response["Retry-After"] = WINDOW_SECONDS
                return response
            return view(request, **arguments)

        return limited_view

    return decorate


def refusal(request: HttpRequest, status: HTTPStatus, heading: str, why: str) -> HttpResponse:
    return render(request, "pages/refusal.html", {"heading": heading, "why": why}, status=status)


def not_held(request: HttpRequest) -> HttpResponse:
    why = _(
        "Nothing in the records here goes by that name or number. It may be filed under another "
        "name, or be newer than this copy of the register."
    )
    return refusal(request, HTTPStatus.NOT_FOUND, _("Not in these records"), why)


def edition_expired(request: HttpRequest) -> HttpResponse:
    why = _("The page that you came from is out of date. Go back, reload it and try again.")
    return refusal(request, HTTPStatus.NOT_FOUND, _("That page has expired"), why)


def page_render(request: HttpRequest, kept: KeptPage, **context: Any) -> HttpResponse:
    return render(request, f"pages/{kept.folio.kind}.html", folio_context(kept) | context)
