"""The web server. `proppie up` holds its socket open, so that a restart refuses no connection."""

import resource
import socket
import sys
from collections.abc import Iterable
from contextlib import suppress

import uvicorn
from django.core.management import CommandError
from redis import RedisError

from proppie.limits.heads import BoundedHeads
from proppie.monitoring.instruments import counts_share

# A websocket frame holds one chat message.
LARGEST_FRAME_BYTES = 64 * 1024
# Each conversation, and each call to a model, is an open file. Many systems start at 256 or 1,024.
OPEN_FILES = 10_000


def listen(host: str, ports: Iterable[int]) -> socket.socket:
    """On the first of the ports that is free."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    problems = []
    for port in ports:
        try:
            return socket.create_server((host, port), family=family, backlog=2048)
        except (OSError, OverflowError) as error:
            problems.append(f"Cannot listen on {host}:{port}: {error}. Try another --port.")
    raise CommandError(problems[0])


class _Server(uvicorn.Server):
    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        await super().shutdown(sockets)
        # Uvicorn next ends the process by its signal, which skips exit handlers.
        with suppress(RedisError):
            counts_share()


def _open_files_allow() -> None:
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = OPEN_FILES if hard == resource.RLIM_INFINITY else min(OPEN_FILES, hard)
    if 0 <= soft < wanted:
        resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))


def serve(listener: socket.socket) -> None:
    _open_files_allow()
    config = uvicorn.Config(
        "proppie.asgi:application",
        http=BoundedHeads,
        lifespan="off",
        # The application logs requests, redacts, and decides which proxies to believe.
        log_config=None,
        log_level="warning",
        access_log=False,
        proxy_headers=False,
        server_header=False,
        ws_max_size=LARGEST_FRAME_BYTES,
        timeout_graceful_shutdown=5,
    )
    _Server(config).run([listener])


if __name__ == "__main__":
    serve(socket.socket(fileno=int(sys.argv[1])))
