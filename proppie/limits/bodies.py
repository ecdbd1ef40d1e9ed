"""Refuse a request for its size before Django reads it, as Django would spool any body first."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass
from http import HTTPStatus
from importlib import import_module
from io import BytesIO
from typing import Any, TypeVar

from channels.db import database_sync_to_async
from django.conf import settings
from django.contrib.auth import get_user
from django.core.handlers.asgi import ASGIRequest
from django.urls import Resolver404, resolve

from proppie.api.reading import LARGEST_BODY as LARGEST_API_BODY
from proppie.limits.heads import LARGEST_HEAD
from proppie.limits.rates import TooFastError, rate_count
from proppie.limits.refusals import Refusal
from proppie.outages import OUTAGES

LARGEST_FORM = 2**20
LONGEST_ADDRESS = 16 * 1024
# For the fields and boundaries that travel with a file.
FORM_OVERHEAD = LARGEST_FORM
# A browser reads no answer until it has sent everything, and shows none if it is cut off.
LINGER_SECONDS = 10
# The key in a request's scope under which its `Refusal` waits to be shown.
REFUSED = "proppie.refused"

Message = dict[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]
Application = Callable[..., Awaitable[None]]
Target = TypeVar("Target")


@dataclass(frozen=True)
class BodyLimit:
    size: int
    is_file: bool = False

    def is_passed_by(self, length: int) -> bool:
        return length > self.size + self.is_file * FORM_OVERHEAD


def takes(size: int, *, is_file: bool = True) -> Callable[[Target], Target]:
    """Let a view, or all the views of a `ModelAdmin`, receive more than a form."""

    def decorate(target: Target) -> Target:
        target.body_limit = BodyLimit(size, is_file)  # type: ignore[attr-defined]
        return target

    return decorate


def body_limit_of(path: str) -> BodyLimit:
    if path.startswith("/api/"):
        return BodyLimit(LARGEST_API_BODY)
    try:
        view = resolve(path).func
    except Resolver404:
        return BodyLimit(LARGEST_FORM)
    return getattr(getattr(view, "model_admin", view), "body_limit", BodyLimit(LARGEST_FORM))


def bodies_bounded(inner: Application) -> Application:
    """A refused request goes on to Django without its body, to be answered like any other."""

    async def application(scope: Message, receive: Receive, send: Send) -> None:
        exchange = _Exchange(scope, receive, send)
        await exchange.admit()
        await inner(exchange.scope, exchange.receive, exchange.send)
        await exchange.finish()

    return application


class _Exchange:
    def __init__(self, scope: Message, receive: Receive, send: Send) -> None:
        self.scope: Message = scope | {REFUSED: None}
        self._receive, self._send = receive, send
        self.headers = dict(scope["headers"])
        declared = self.headers.get(b"content-length", b"")
        self.declared = int(declared) if declared.isdigit() else 0
        self.is_unread = bool(self.declared) or b"transfer-encoding" in self.headers
        self.received, self.is_cut, self.was_large = 0, False, False

    async def admit(self) -> None:
        address = len(self.scope["path"].encode()) + len(self.scope["query_string"])
        head = sum(len(name) + len(value) for name, value in self.scope["headers"])
        if address > LONGEST_ADDRESS:
            self.scope |= {REFUSED: Refusal.of_address(LONGEST_ADDRESS), "query_string": b""}
        elif address + head > LARGEST_HEAD:
            self.scope[REFUSED] = Refusal.of_head(LARGEST_HEAD)
        else:
            await self._weigh(self.declared)

    async def receive(self) -> Message:
        if self.is_cut:
            # Django now listens only for a disconnection, and cancels this once it has answered.
            await asyncio.Future()
        if not self.scope[REFUSED]:
            message = await self._receive()
            self.is_unread = message.get("more_body", False)
            self.received += len(message.get("body", b""))
            await self._weigh(self.received)
            if not self.scope[REFUSED]:
                return message
        self.is_cut = True
        return {"type": "http.request"}

    async def send(self, message: Message) -> None:
        if self._is_lingering and message["type"] == "http.response.start":
            message = message | {"headers": [*message["headers"], (b"connection", b"close")]}
        elif self._is_lingering:
            message = message | {"more_body": True}
        await self._send(message)

    async def finish(self) -> None:
        """The answer has gone. Throw away what still comes, for a while, and then hang up."""
        if not self._is_lingering:
            return
        with suppress(TimeoutError):
            async with asyncio.timeout(LINGER_SECONDS):
                while (await self._receive()).get("more_body"):
                    pass
        await self._send({"type": "http.response.body"})

    @property
    def _is_lingering(self) -> bool:
        return self.is_cut and self.is_unread

    async def _weigh(self, length: int) -> None:
        if length <= min(LARGEST_API_BODY, LARGEST_FORM):
            return
        limit = body_limit_of(self.scope["path"].removeprefix(self.scope.get("root_path", "")))
        if limit.is_passed_by(length):
            self.scope[REFUSED] = Refusal.of_body(limit.size, is_file=limit.is_file)
        elif limit.is_file and length > LARGEST_FORM and not self.was_large:
            self.was_large = True
            check = database_sync_to_async(_upload_refusal, thread_sensitive=False)
            # Django meets the same outage, and has the page for it.
            with suppress(*OUTAGES):
                self.scope[REFUSED] = await check(self.scope)


def _upload_refusal(scope: Message) -> Refusal | None:
    """Whether to take in a large file is settled before it takes up any disk."""
    request = ASGIRequest(scope, BytesIO())
    cookie = request.COOKIES.get(settings.SESSION_COOKIE_NAME)
    try:
        rate_count(kind="upload", visitor=cookie, address=request.META.get("REMOTE_ADDR", ""))
    except TooFastError as error:
        return Refusal.of_rate(error)
    if request.path_info.startswith("/admin/"):
        request.session = import_module(settings.SESSION_ENGINE).SessionStore(cookie)
        if not get_user(request).is_staff:
            why = "Only staff may send a file here. Sign in to the desk, then send it again."
            return Refusal(HTTPStatus.FORBIDDEN, "not_staff", lambda: why)
    return None
