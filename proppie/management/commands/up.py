import secrets
import signal
import socket
import threading
from http.client import HTTPConnection
from typing import Any

from django.conf import settings
from django.contrib.auth import get_user_model
from django.core.management import BaseCommand, CommandError, CommandParser, call_command
from django.db import connection

from proppie.local import LocalServiceError
from proppie.local.children import Child
from proppie.local.lease import services_start
from proppie.queues import PROMPT, SLOW
from proppie.serve import listen

FIRST_STAFF_NAME = "admin"


class Command(BaseCommand):
    help = "Start the database, workers, scheduler and web server. Ctrl-C stops them all."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--port", type=int, help="default: 8000, or the next one free")
        parser.add_argument("--host", default="127.0.0.1", help="the address to listen on")
        parser.add_argument("--no-demo", action="store_true", help="skip the fictional data")

    def handle(self, *args: Any, host: str, port: int | None, no_demo: bool, **_: Any) -> None:
        with listen(host, range(8000, 8100) if port is None else [port]) as listener:
            self._first_start(load_demo=not no_demo)
            connection.close()
            stopping = threading.Event()
            for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
                signal.signal(number, lambda *_: stopping.set())
            children = _children_start(listener)
            try:
                self._supervise(children, listener, stopping)
            finally:
                for child in children:
                    child.ask_to_stop()
                for child in children:
                    child.reap()

    def _first_start(self, *, load_demo: bool) -> None:
        """The first staff user marks an install as started, so removed demo data stays removed."""
        users = get_user_model().objects
        if users.filter(is_superuser=True).exists():
            return
        if load_demo:
            call_command("demo", verbosity=0)
        password = secrets.token_urlsafe(12)
        users.create_superuser(FIRST_STAFF_NAME, password=password)
        self._say(f"Staff login at /admin/ (shown once): {FIRST_STAFF_NAME} / {password}")

    def _supervise(
        self, children: list[Child], listener: socket.socket, stopping: threading.Event
    ) -> None:
        host, port = listener.getsockname()[:2]
        host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
        shown = f"[{host}]" if ":" in host else host
        announced = False
        while not stopping.wait(1 if announced else 0.1):
            try:
                services_start(settings.HOME)
            except LocalServiceError as error:
                # A killed PostgreSQL cannot start again until its last query has ended.
                self.stderr.write(f"{error}\nTrying again.")
            for child in filter(Child.has_ended, children):
                if not announced:
                    raise CommandError(f"The {child.name} failed to start; its error is above.")
                self.stderr.write(f"The {child.name} ended; starting it again.")
                child.reap()
                child.start()
            if not announced and _is_healthy(host, port):
                announced = True
                self._say(f"PropPie is ready at http://{shown}:{port}/ (Ctrl-C stops it)")

    def _say(self, line: str) -> None:
        self.stdout.write(line)
        self.stdout.flush()


def _children_start(listener: socket.socket) -> list[Child]:
    """Slow work has a process of its own, as threads would share one interpreter lock."""
    return [
        Child("web server", "proppie.serve", str(listener.fileno()), inherit=(listener.fileno(),)),
        Child("prompt worker", "proppie", "worker", f"--queues={','.join(PROMPT)}"),
        Child("slow worker", "proppie", "worker", f"--queues={','.join(SLOW)}"),
        Child("scheduler", "proppie", "scheduler"),
    ]


def _is_healthy(host: str, port: int) -> bool:
    client = HTTPConnection(host, port, timeout=1)
    try:
        client.request("GET", "/healthz")
        return client.getresponse().status == 200
    except OSError:
        return False
    finally:
        client.close()
