"""What a request, socket or task is known by in the logs, whichever thread works on it."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from uuid import UUID, uuid4


@dataclass
class Origin:
    """The request, socket or scheduled task that began some work, on whichever machine."""

    id: UUID = field(default_factory=uuid4)
    # A request lends its id to its first audit trace, so that its header finds that trace.
    can_lend_id: bool = False
    rupees: float = 0


@dataclass(frozen=True)
class Span:
    origin: Origin
    trace_id: UUID


_current: ContextVar[Span | None] = ContextVar("span", default=None)


def span_current() -> Span | None:
    return _current.get()


@contextmanager
def span_open(origin: Origin, trace_id: UUID | None = None) -> Iterator[Span]:
    span = Span(origin, trace_id or origin.id)
    token = _current.set(span)
    try:
        yield span
    finally:
        _current.reset(token)


@contextmanager
def trace_id_taken() -> Iterator[UUID]:
    """An id that no audit trace has had, under which the block logs."""
    outer = _current.get()
    origin = outer.origin if outer else Origin(can_lend_id=True)
    trace_id = origin.id if origin.can_lend_id else uuid4()
    origin.can_lend_id = False
    with span_open(origin, trace_id):
        yield trace_id
