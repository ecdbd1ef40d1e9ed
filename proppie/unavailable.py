"""Tell whoever asks that a service is down. Nothing here needs a service."""

import logging
import sys
from collections.abc import Callable
from contextlib import suppress
from http import HTTPStatus
from typing import Any

from django.core.exceptions import SuspiciousOperation
from django.http import HttpRequest, HttpResponse, QueryDict
from django.template.loader import render_to_string
from django.utils.cache import add_never_cache_headers
from django.views import defaults

from proppie.api.errors import error_response
from proppie.outages import OUTAGES, RETRY_AFTER_SECONDS, FileStoreError

# The websocket close code that static/chat.js knows.
TRY_AGAIN_LATER = 1013

logger = logging.getLogger(__name__)


def server_error(request: HttpRequest) -> HttpResponse:
    """Django's `handler500`, which unlike a middleware also hears of errors in middleware."""
    error = sys.exception()
    if request.path_info.startswith("/api/") and isinstance(error, Exception):
        failure = error_response(error)
        response = HttpResponse(failure.data.model_dump_json(), status=failure.status_code)
        response["Content-Type"] = "application/json"
    elif isinstance(error, OUTAGES):
        context = {
            "is_file_store": isinstance(error, FileStoreError),
            "is_repeatable": request.method in ("GET", "HEAD"),
            "form": _form_of(request),
        }
        page = render_to_string("503.html", context)
        response = HttpResponse(page, status=HTTPStatus.SERVICE_UNAVAILABLE)
    else:
        return defaults.server_error(request)
    if response.status_code == HTTPStatus.SERVICE_UNAVAILABLE:
        response["Retry-After"] = RETRY_AFTER_SECONDS
    add_never_cache_headers(response)
    return response


def _form_of(request: HttpRequest) -> QueryDict | None:
    if request.content_type == "application/x-www-form-urlencoded":
        with suppress(SuspiciousOperation):
            return request.POST
    return None


def sockets_excused(inner: Callable[..., Any]) -> Callable[..., Any]:
    """End a socket that meets an outage in a way that says so. The page opens another."""

    async def application(scope: dict[str, Any], receive: Any, send: Any) -> None:
        sent: set[str] = set()

        async def send_noted(message: dict[str, Any]) -> None:
            sent.add(message["type"])
            await send(message)

        try:
            await inner(scope, receive, send_noted)
        except OUTAGES as error:
            logger.warning("A socket met an outage: %s", error)
            # The other end may have left first.
            with suppress(OSError, RuntimeError):
                if "websocket.accept" in sent:
                    await send({"type": "websocket.close", "code": TRY_AGAIN_LATER})
                else:
                    wait = (b"retry-after", b"%d" % RETRY_AFTER_SECONDS)
                    start = {"type": "websocket.http.response.start", "status": 503}
                    await send(start | {"headers": [wait]})
                    await send({"type": "websocket.http.response.body", "body": b""})

    return application
