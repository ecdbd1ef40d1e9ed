"""A limit's answer: a page, or the API's error. Showing it reads nothing from the database."""

from collections.abc import Callable
from dataclasses import dataclass
from http import HTTPStatus
from typing import Self

from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.utils.translation import gettext as _

from proppie.api.errors import Failure, Problem
from proppie.limits.rates import WINDOW_SECONDS, TooFastError


@dataclass(frozen=True)
class Refusal:
    status: HTTPStatus
    code: str
    # Worded late: a request is refused before its language is known.
    why: Callable[[], str]

    @classmethod
    def of_body(cls, largest: int, *, is_file: bool) -> Self:
        def why() -> str:
            if is_file:
                return _("That file is over %d MB. Split it, or scan it smaller.") % (largest >> 20)
            return _("What was sent is larger than %s.") % size_text(largest)

        return cls(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, "too_large", why)

    @classmethod
    def of_address(cls, longest: int) -> Self:
        def why() -> str:
            return _("The address is longer than %s.") % size_text(longest)

        return cls(HTTPStatus.REQUEST_URI_TOO_LONG, "too_large", why)

    @classmethod
    def of_head(cls, largest: int) -> Self:
        def why() -> str:
            return _("The headers and cookies are larger than %s.") % size_text(largest)

        return cls(HTTPStatus.REQUEST_HEADER_FIELDS_TOO_LARGE, "too_large", why)

    @classmethod
    def of_rate(cls, error: TooFastError) -> Self:
        def why() -> str:
            return str(error.reworded(_("Please wait a minute, then try again.")))

        return cls(HTTPStatus.TOO_MANY_REQUESTS, "too_fast", why)

    def response(self, request: HttpRequest) -> HttpResponse:
        is_fast = self.status == HTTPStatus.TOO_MANY_REQUESTS
        if request.path_info.startswith("/api/"):
            failure = Failure(error=Problem(code=self.code, message=self.why(), fields=[]))
            response = HttpResponse(failure.model_dump_json(), "application/json", self.status)
        else:
            page = render_to_string("refused.html", {"why": self.why(), "is_fast": is_fast})
            response = HttpResponse(page, status=self.status)
        response["Content-Length"] = len(response.content)
        response["Cache-Control"] = "no-store"
        if is_fast:
            response["Retry-After"] = WINDOW_SECONDS
        return response


def size_text(size: int) -> str:
    return f"{size >> 20} MB" if size >= 2**20 else f"{size >> 10} KB"
