"""Django's PostgreSQL backend, made to say at once that the server is down.

The pool alone cannot tell a dead server from a busy one, and waits out its timeout for both. Its
own check has no time limit, and after a restart it sleeps twice as long for each stale connection.
"""

import select
import time
from typing import Any, ClassVar

import psycopg
from django.db.backends.postgresql import base
from psycopg.pq import ExecStatus

from proppie.holds import holds_drop

CHECK_SECONDS = 5
# One request can ask for a connection several times, and should wait for a hung server only once.
REFUSAL_STANDS_SECONDS = 1


class DatabaseWrapper(base.DatabaseWrapper):
    # Shared by all threads. While the server is in doubt, a new connection must succeed first.
    is_in_doubt: ClassVar[bool] = False
    refusal: ClassVar[tuple[float, str]] = (0, "")

    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        if not self.pool:
            return super().get_new_connection(conn_params)
        while True:
            if DatabaseWrapper.is_in_doubt or self.pool.closed:
                self._server_reach(conn_params)
            try:
                lent = super().get_new_connection(conn_params)
            except psycopg.OperationalError:
                DatabaseWrapper.is_in_doubt = True
                raise
            if _answers(lent):
                return lent
            DatabaseWrapper.is_in_doubt = True
            lent.pgconn.finish()
            self.pool.putconn(lent)

    def close(self) -> None:
        if self.connection is not None and self.connection.broken:
            DatabaseWrapper.is_in_doubt = True
        super().close()

    def close_pool(self) -> None:
        if self.pool:
            holds_drop()
            DatabaseWrapper.refusal = 0, ""
        super().close_pool()

    def _server_reach(self, parameters: dict[str, Any]) -> None:
        until, cause = DatabaseWrapper.refusal
        if time.monotonic() < until:
            raise psycopg.OperationalError(cause)
        try:
            psycopg.connect(**parameters).close()
        except psycopg.OperationalError as error:
            DatabaseWrapper.refusal = time.monotonic() + REFUSAL_STANDS_SECONDS, str(error)
            raise
        DatabaseWrapper.is_in_doubt = False


def _answers(connection: psycopg.Connection) -> bool:
    """One empty query, through libpq, since psycopg puts no time limit on an answer."""
    wire, readable = connection.pgconn, select.poll()
    try:
        readable.register(wire.socket, select.POLLIN)
        wire.send_query(b"")
        while True:
            while wire.is_busy():
                if not readable.poll(CHECK_SECONDS * 1000):
                    return False
                wire.consume_input()
            if (result := wire.get_result()) is None:
                return True
            if result.status != ExecStatus.EMPTY_QUERY:
                return False
    except psycopg.OperationalError:
        return False
