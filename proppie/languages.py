"""The language of the interface, for pages and websockets alike."""

from collections.abc import Callable
from io import BytesIO
from typing import Any

from django.core.handlers.asgi import ASGIRequest
from django.http import HttpRequest, HttpResponseBase
from django.middleware import locale
from django.utils import translation

ENGLISH = "en"
MARATHI = "mr"

# Not translated. Django's own words and the formats stay in English there too.
ENGLISH_ONLY = ("/admin/", "/analytix/", "/api/", "/fractional/")


def active_language() -> str:
    return MARATHI if (translation.get_language() or "").startswith(MARATHI) else ENGLISH


class LocaleMiddleware(locale.LocaleMiddleware):
    def process_request(self, request: HttpRequest) -> None:
        super().process_request(request)
        if request.path.startswith(ENGLISH_ONLY):
            translation.activate(ENGLISH)
            request.LANGUAGE_CODE = ENGLISH

    def process_response(self, request: HttpRequest, response: HttpResponseBase) -> Any:
        """Django leaves the language active, for whatever the same thread does next."""
        response = super().process_response(request, response)
        translation.deactivate()
        return response


def localised_sockets(inner: Callable[..., Any]) -> Callable[..., Any]:
    """The active language is a context variable, so it follows a socket's tasks and threads."""

    async def application(scope: dict[str, Any], receive: Any, send: Any) -> None:
        handshake = ASGIRequest({**scope, "method": "GET"}, BytesIO())
        with translation.override(translation.get_language_from_request(handshake)):
            await inner(scope, receive, send)

    return application
