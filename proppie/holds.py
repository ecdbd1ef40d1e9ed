"""Say that this process is at work on something, in a way that ends when the process does.

A hold is a PostgreSQL advisory lock. All of a process's holds share one connection outside the
pool, so work that waits for a model keeps its hold and no pooled connection. A restart of the
server ends every hold, so what is held must still guard its last write.
"""

import secrets
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from typing import Any

import psycopg
from django.db import OperationalError, connection, models

from proppie.database import database_reach

# So that the server notices within half a minute that a whole machine has gone.
_KEEPALIVES = (
    "SET tcp_keepalives_idle = 10; SET tcp_keepalives_interval = 5; SET tcp_keepalives_count = 3"
)


@dataclass
class _Session:
    direct: psycopg.Connection
    id: int = field(default_factory=lambda: secrets.randbits(63))
    # PostgreSQL would grant a session's own lock to its other threads too.
    names: set[str] = field(default_factory=set)

    def ask(self, query: str, *parameters: Any) -> Any:
        with connection.wrap_database_errors:
            return next(self.direct.execute(query, parameters))[0]


_session: _Session | None = None
_turn_taking = threading.Lock()


class HasEnded(models.Func):
    """In a query: whether the process that `process_id` gave this id to is gone."""

    function = "pg_try_advisory_xact_lock_shared"
    output_field = models.BooleanField()


def process_id() -> int:
    """To store with work that this process alone can finish."""
    with _turn_taking:
        return _session_alive().id


@contextmanager
def held(name: str) -> Iterator[bool]:
    """Gives whether the hold is ours. It never waits for another holder."""
    with _turn_taking:
        session = _session_alive()
        take = "SELECT pg_try_advisory_lock(hashtextextended(%s, 0))"
        if is_ours := name not in session.names and session.ask(take, name):
            session.names.add(name)
    try:
        yield is_ours
    finally:
        if is_ours:
            with _turn_taking, suppress(OperationalError):
                session.names.remove(name)
                session.ask("SELECT pg_advisory_unlock(hashtextextended(%s, 0))", name)


def holds_drop() -> None:
    with _turn_taking:
        if _session:
            _session.direct.close()


def _session_alive() -> _Session:
    global _session
    if _session:
        with suppress(OperationalError):
            _session.ask("SELECT 1")
            return _session
        _session.direct.close()
    session = _Session(database_reach())
    with connection.wrap_database_errors:
        session.direct.execute(f"{_KEEPALIVES}; SET idle_session_timeout = 0")
    session.ask("SELECT pg_advisory_lock(%s)", session.id)
    _session = session
    return session
