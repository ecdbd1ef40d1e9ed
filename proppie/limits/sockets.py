"""How many websockets one network may open, and hold open on one web process."""

from collections import Counter
from http import HTTPStatus

from asgiref.sync import sync_to_async
from django.conf import settings

from proppie.limits.bodies import Application, Message, Receive, Send
from proppie.limits.rates import WINDOW_SECONDS, TooFastError, network_of, rate_count

# For each question that an address may ask in a minute.
OPEN_ALLOWANCE = 4
OPENING_ALLOWANCE = 10


def sockets_limited(inner: Application) -> Application:
    """It comes before the session is read. A page whose socket is refused posts its form."""
    held: Counter[str] = Counter()

    async def application(scope: Message, receive: Receive, send: Send) -> None:
        address = (scope.get("client") or [""])[0]
        network, most = network_of(address), settings.CHAT_ADDRESS_RATE * OPEN_ALLOWANCE
        try:
            await sync_to_async(rate_count, thread_sensitive=False)(
                kind="socket", visitor=None, address=address, allowance=OPENING_ALLOWANCE
            )
        except TooFastError as error:
            return await _refuse(scope, send, str(error))
        if held[network] >= most:
            return await _refuse(scope, send, f"One network may hold {most} sockets open.")
        held[network] += 1
        try:
            return await inner(scope, receive, send)
        finally:
            held[network] -= 1
            if not held[network]:
                del held[network]

    return application


async def _refuse(scope: Message, send: Send, why: str) -> None:
    if "websocket.http.response" not in scope.get("extensions", {}):
        await send({"type": "websocket.close"})
        return
    headers = [
        (b"content-type", b"text/plain; charset=utf-8"),
        (b"retry-after", b"%d" % WINDOW_SECONDS),
    ]
    status = HTTPStatus.TOO_MANY_REQUESTS.value
    await send({"type": "websocket.http.response.start", "status": status, "headers": headers})
    await send({"type": "websocket.http.response.body", "body": why.encode()})
