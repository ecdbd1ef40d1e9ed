import logging
from collections.abc import Callable
from functools import lru_cache
from typing import Any

from channels.security.websocket import WebsocketDenier
from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.http.request import split_domain_port, validate_host

View = Callable[[HttpRequest], HttpResponse]

logger = logging.getLogger(__name__)


def untrusted_proxies_reported(get_response: View) -> View:
    def middleware(request: HttpRequest) -> HttpResponse:
        if request.META.get("HTTP_X_FORWARDED_PROTO") == "https" and not request.is_secure():
            _untrusted_proxy_report(request.META.get("REMOTE_ADDR", ""))
        return get_response(request)

    return middleware


@lru_cache(maxsize=100)
def _untrusted_proxy_report(address: str) -> None:
    """Otherwise the only sign is a browser that is redirected for ever."""
    logger.warning("%s forwards HTTPS. If it is your proxy, add it to PROPPIE_PROXIES.", address)


def content_security_policy(get_response: View) -> View:
    """Middleware that sets the policy on every response that has none of its own."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        response.headers.setdefault("Content-Security-Policy", settings.CONTENT_SECURITY_POLICY)
        return response

    return middleware


def same_origin_sockets(inner: Callable[..., Any]) -> Callable[..., Any]:
    """An allowed host is not enough: another port on it is another site, with our cookies."""
    deny = WebsocketDenier.as_asgi()

    async def application(scope: dict[str, Any], receive: Any, send: Any) -> None:
        headers = {name: value.decode("latin-1").lower() for name, value in scope["headers"]}
        host = headers.get(b"host", "")
        schemes = ["https"] if settings.SESSION_COOKIE_SECURE else ["http", "https"]
        is_ours = validate_host(split_domain_port(host)[0], settings.ALLOWED_HOSTS)
        is_same = headers.get(b"origin") in [f"{scheme}://{host}" for scheme in schemes]
        await (inner if is_ours and is_same else deny)(scope, receive, send)

    return application
