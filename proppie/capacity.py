"""Share a process between many threads, most of which only wait.

Python runs one thread at a time, so hundreds at work together would all finish late, and each would
want a database connection. Instead a thread works in one of a few seats. When it has to wait for
something slow, it gives up its seat and its connection.

A thread in a transaction keeps what it has and queues for nothing: others may need its locks.
"""

import heapq
import itertools
import threading
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext

from django.db import connection, transaction

from proppie.database import transaction_lock

SEATS = 4
# When no seat has come free for this long, one is added: slow work must not hold up all the rest.
STALL_SECONDS = 1.0


class Room:
    """Space for so many at once. Nobody queues for it."""

    def __init__(self, size: Callable[[], int]) -> None:
        self._size, self._inside, self._lock = size, 0, threading.Lock()

    @contextmanager
    def place(self) -> Iterator[bool]:
        """Says whether there was a place. Any thread may end the block."""
        with self._lock:
            is_free = self._inside < self._size()
            self._inside += is_free
        try:
            yield is_free
        finally:
            with self._lock:
                self._inside -= is_free


class Seats:
    """The lowest ticket is seated first, so work that has begun finishes before newer work."""

    def __init__(self, count: int, *, stall_seconds: float) -> None:
        self._free, self._stall_seconds = count, stall_seconds
        self._queue: list[tuple[int, threading.Event]] = []
        self._moved_at = time.monotonic()
        self._lock = threading.Lock()

    @property
    def queued(self) -> int:
        return len(self._queue)

    def take(self, ticket: int) -> None:
        called = threading.Event()
        with self._lock:
            heapq.heappush(self._queue, (ticket, called))
            if self._free > 0:
                self._call_next()
        while not called.wait(self._stall_seconds):
            with self._lock:
                if self._queue and time.monotonic() - self._moved_at >= self._stall_seconds:
                    self._call_next()

    def leave(self) -> None:
        with self._lock:
            self._free += 1
            if self._free > 0 and self._queue:
                self._call_next()

    def _call_next(self) -> None:
        self._free, self._moved_at = self._free - 1, time.monotonic()
        heapq.heappop(self._queue)[1].set()


class _Worker(threading.local):
    ticket: int | None = None
    is_seated = False


_seats, _tickets, _me = Seats(SEATS, stall_seconds=STALL_SECONDS), itertools.count(1), _Worker()
_queues: defaultdict[str, threading.Lock] = defaultdict(threading.Lock)


@contextmanager
def working() -> Iterator[None]:
    """Run the block in a seat. Inside `waiting`, the thread has its old place in the queue."""
    if _me.is_seated or connection.in_atomic_block:
        yield
        return
    outer = _me.ticket
    _me.ticket = outer or next(_tickets)
    try:
        _sit()
        yield
    finally:
        _rise()
        _me.ticket = outer


@contextmanager
def waiting() -> Iterator[None]:
    """Hold no seat and no database connection while the block waits on something else."""
    if connection.in_atomic_block:
        yield
        return
    was_seated = _me.is_seated
    try:
        _rise()
        yield
    finally:
        if was_seated:
            _sit()


@contextmanager
def sole_transaction(name: str) -> Iterator[None]:
    """A transaction that no other of this name overlaps, in any process.

    Of a process's threads only one waits in the database, and the rest wait with no connection.
    """
    queue = nullcontext() if connection.in_atomic_block else _held(_queues[name])
    with queue, transaction.atomic():
        transaction_lock(name)
        yield


@contextmanager
def _held(lock: threading.Lock) -> Iterator[None]:
    if not lock.acquire(blocking=False):
        with waiting():
            lock.acquire()
    try:
        yield
    finally:
        lock.release()


def _sit() -> None:
    connection.close()
    _seats.take(_me.ticket or 0)
    _me.is_seated = True


def _rise() -> None:
    if _me.is_seated:
        _me.is_seated = False
        _seats.leave()
    connection.close()
