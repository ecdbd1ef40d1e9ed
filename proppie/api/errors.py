"""Every failure leaves the API in one shape."""

import logging
from collections.abc import Iterator
from typing import Any

from django.core import exceptions as django_errors
from django.http import Http404
from pydantic import Field
from rest_framework import exceptions
from rest_framework.response import Response

from proppie.api.shapes import Shape
from proppie.jsonlines import BadInputError
from proppie.outages import OUTAGES, RETRY_AFTER_SECONDS

logger = logging.getLogger(__name__)

LONGEST_MESSAGE = 500
MOST_FAULTS = 20


class FieldFault(Shape):
    field: str = Field(description="A parameter's name, or a dotted path into the body.")
    message: str


class Problem(Shape):
    code: str = Field(description="Stable, for programs.", examples=["invalid"])
    message: str = Field(description="Names the cause, for people.")
    fields: list[FieldFault]


class Failure(Shape):
    """The body of every response with a status of 400 or more."""

    error: Problem


class TooLarge(exceptions.APIException):
    status_code, default_code = 413, "too_large"


class Unanswerable(exceptions.APIException):
    """The request fits the schema, but names what is unknown or does not go together."""

    status_code, default_code = 422, "unanswerable"


class Unavailable(exceptions.APIException):
    status_code, default_code = 503, "unavailable"
    default_detail = "A service that the API needs is not answering. Try again shortly."
    wait = RETRY_AFTER_SECONDS


class ServerFault(exceptions.APIException):
    default_code = "server_error"
    default_detail = "The fault is ours, and has been logged. Quote the X-Trace-Id header."


class Refusal(exceptions.Throttled):
    """A 429 whose message is left as given."""

    def __init__(self, message: str, *, code: str, wait: int) -> None:
        super().__init__(detail=message, code=code)
        self.wait = wait


def error_response(error: Exception, context: Any = None) -> Response:
    """DRF's exception handler."""
    known = _as_api_error(error)
    if isinstance(known.detail, dict | list):
        faults = list(_faults(known.detail))[:MOST_FAULTS]
        message = " ".join(f"{each.field}: {each.message}" for each in faults)
        problem = Problem(code=known.default_code, message=message, fields=faults)
    else:
        problem = Problem(code=str(known.get_codes()), message=_short(known.detail), fields=[])
    response = Response(Failure(error=problem), status=known.status_code, exception=True)
    if challenge := getattr(known, "auth_header", None):
        response["WWW-Authenticate"] = challenge
    if wait := getattr(known, "wait", None):
        response["Retry-After"] = str(wait)
    return response


def _as_api_error(error: Exception) -> exceptions.APIException:
    match error:
        case exceptions.UnsupportedMediaType():
            return exceptions.UnsupportedMediaType(
                "", "Send the body as JSON, with the header `Content-Type: application/json`."
            )
        case exceptions.APIException():
            return error
        case BadInputError():
            return Unanswerable(str(error))
        case Http404():
            return exceptions.NotFound(*error.args[:1])
        case django_errors.PermissionDenied():
            return exceptions.PermissionDenied(*error.args[:1])
        case django_errors.TooManyFieldsSent() | django_errors.RequestDataTooBig():
            return TooLarge("The request has too many parameters, or too large a body.")
    if isinstance(error, OUTAGES):
        logger.warning("An API call met an outage: %s", error)
        return Unavailable()
    logger.error("An API call failed", exc_info=error)
    return ServerFault()


def _faults(detail: Any, path: tuple[str, ...] = ()) -> Iterator[FieldFault]:
    if isinstance(detail, dict):
        for name, inner in detail.items():
            yield from _faults(inner, (*path, str(name)))
    elif isinstance(detail, list):
        for inner in detail:
            yield from _faults(inner, path)
    else:
        yield FieldFault(field=_short(".".join(path) or "request"), message=_short(detail))


def _short(text: Any) -> str:
    """Messages quote the caller's input, which may be long or not even valid Unicode."""
    clean = str(text).encode(errors="replace").decode()
    return clean if len(clean) <= LONGEST_MESSAGE else f"{clean[:LONGEST_MESSAGE]}…"
