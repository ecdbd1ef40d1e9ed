"""Liveness and readiness. Checks run side by side, so one that hangs holds up no answer."""

import logging
import os
import threading
from collections.abc import Callable
from concurrent.futures import Future, wait
from functools import cache

from django.core.files.storage import FileSystemStorage, default_storage
from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.http import HttpRequest, JsonResponse

from proppie.installation import key_problems
from proppie.monitoring.instruments import queue_client

PATIENCE_SECONDS = 3

logger = logging.getLogger(__name__)


def livez(request: HttpRequest) -> JsonResponse:
    """It asks nothing of any service, since a restart would not mend one."""
    return JsonResponse({"alive": True})


def healthz(request: HttpRequest) -> JsonResponse:
    checks = readiness()
    return JsonResponse(checks, status=200 if all(checks.values()) else 503)


def readiness() -> dict[str, bool]:
    _migrations_needed()
    runs = {name: check.run() for name, check in _CHECKS.items()}
    wait(runs.values(), PATIENCE_SECONDS)
    return {name: run.done() and run.result() for name, run in runs.items()}


class _Check:
    """Callers share the run that is under way, so a hung service holds one thread at most."""

    def __init__(self, passes: Callable[[], bool]) -> None:
        self.passes, self.lock = passes, threading.Lock()
        self.latest: Future[bool] | None = None

    def run(self) -> Future[bool]:
        with self.lock:
            if self.latest is None or self.latest.done():
                self.latest = Future()
                threading.Thread(target=self._finish, args=[self.latest], daemon=True).start()
            return self.latest

    def _finish(self, run: Future[bool]) -> None:
        passes = False
        try:
            passes = self.passes()
        except Exception as error:
            logger.warning("Not ready: %s: %s", type(error).__name__, error)
        finally:
            try:
                connection.close()
            finally:
                run.set_result(passes)


def _database_answers() -> bool:
    with connection.cursor() as cursor:
        cursor.execute("SELECT 1")
    return True


def _is_migrated() -> bool:
    with connection.cursor() as cursor:
        cursor.execute("SELECT app, name FROM django_migrations")
        return _migrations_needed() <= set(cursor.fetchall())


@cache
def _migrations_needed() -> set[tuple[str, str]]:
    return set(MigrationLoader(None).graph.leaf_nodes())


def _files_answer() -> bool:
    if isinstance(default_storage, FileSystemStorage):
        os.makedirs(default_storage.location, mode=0o700, exist_ok=True)  # noqa: PTH103
        return os.access(default_storage.location, os.R_OK)
    # Unlike asking for one object, this fails if the bucket is gone.
    default_storage.listdir("operator")
    return True


_CHECKS = {
    "database": _Check(_database_answers),
    "migrations": _Check(_is_migrated),
    "keys": _Check(lambda: not key_problems()),
    "queue": _Check(lambda: queue_client().ping()),
    "files": _Check(_files_answer),
}
