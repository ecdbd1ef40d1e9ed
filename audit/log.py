"""Write to the log. Each trace is its own hash chain, so concurrent turns share no lock."""

import json
import secrets
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import Any
from uuid import UUID, uuid4

from django.conf import settings
from django.db import DatabaseError, connection, transaction
from django.utils import timezone
from django.utils.module_loading import import_string
from pydantic_core import to_jsonable_python

from audit.digests import entry_digest, payload_hash
from audit.metrics import Tally
from audit.models import Entry, Payload
from proppie.monitoring.tracing import trace_id_taken

# Floats are left out because PostgreSQL may write one back differently, which breaks its digest.
Detail = str | int | bool | None | list[str]

# One statement, not a transaction of two: a turn logs about ten entries, and waits for each.
_INSERT = """
WITH entry AS (
    INSERT INTO audit_entry
        (trace_id, position, at, action, actor, ok, latency_us, details, payload_hash, digest)
    VALUES (%(trace_id)s, %(position)s, %(at)s, %(action)s, %(actor)s, %(ok)s, %(latency_us)s,
        %(details)s, %(payload_hash)s, %(digest)s)
    RETURNING id
), payload AS (
    INSERT INTO audit_payload (entry_id, owner, salt, body)
    SELECT id, %(owner)s::uuid, %(salt)s, %(body)s FROM entry WHERE %(is_kept)s
)
SELECT id FROM entry
"""


@dataclass
class Trace:
    actor: str
    # Whose payloads these are, for export and erasure.
    owner: UUID | None = None
    # If false, entries are signed as ever, but what went in and came out is never stored.
    keeps_payloads: bool = True
    id: UUID = field(default_factory=uuid4)
    length: int = 0
    last_digest: str = ""
    tally: Tally = field(default_factory=Tally, repr=False)
    lock: threading.Lock = field(default_factory=threading.Lock, repr=False)


@dataclass
class Step:
    """What a timed step will log; the code inside `step_logged` fills it in."""

    inputs: Any = None
    outputs: Any = None
    ok: bool = True
    details: dict[str, Detail] = field(default_factory=dict)


_active: ContextVar[Trace | None] = ContextVar("trace", default=None)


@contextmanager
def trace_open(*, actor: str, owner: UUID | None = None) -> Iterator[Trace]:
    """Put everything logged inside the block under one new trace id."""
    with trace_id_taken() as trace_id:
        trace = Trace(actor=actor, owner=owner, id=trace_id)
        token, ok = _active.set(trace), False
        try:
            yield trace
            ok = True
        finally:
            _active.reset(token)
            trace.tally.close(ok=ok)


def trace_active() -> Trace | None:
    return _active.get()


def event_record(
    action: str,
    *,
    inputs: Any = None,
    outputs: Any = None,
    ok: bool = True,
    latency_us: int = 0,
    details: dict[str, Detail] | None = None,
    actor: str | None = None,
) -> Entry:
    """Append one entry to the active trace, or to a trace of its own.

    Inputs and outputs are redacted and erasable. Details stay for ever: put nothing personal there.
    """
    trace = _active.get() or Trace(actor="system")
    body = _serialise({"inputs": inputs, "outputs": outputs})
    salt = secrets.token_hex(16)
    with trace.lock:
        entry = Entry(
            trace_id=trace.id,
            position=trace.length,
            at=timezone.now(),
            action=action,
            actor=actor or trace.actor,
            ok=ok,
            latency_us=latency_us,
            details=details or {},
            payload_hash=payload_hash(salt=salt, body=body),
        )
        entry.digest = entry_digest(entry, previous=trace.last_digest)
        trace.tally.hear(entry)
        _insert(entry, trace, salt=salt, body=body)
        trace.length, trace.last_digest = trace.length + 1, entry.digest
    return entry


@contextmanager
def step_logged(action: str, *, inputs: Any = None, **details: Detail) -> Iterator[Step]:
    """Time a block and log it, whether it succeeds or raises."""
    step, started = Step(inputs=inputs, details=details), time.perf_counter_ns()
    try:
        yield step
    except BaseException as error:
        step.ok, step.outputs = False, {"error": str(error), "partial": step.outputs}
        step.details["error"] = type(error).__name__
        # A broken transaction can log nothing, and the error must not be masked by another.
        if not (isinstance(error, DatabaseError) and connection.in_atomic_block):
            _step_record(action, step, started)
        raise
    _step_record(action, step, started)


def payloads_erase(*, owner: UUID) -> int:
    erased, _ = Payload.objects.filter(owner=owner).delete()
    event_record("audit.payloads.erased", details={"count": erased})
    return erased


def _insert(entry: Entry, trace: Trace, *, salt: str, body: str) -> None:
    is_kept = trace.keeps_payloads
    values: dict[str, Any] = {**vars(entry), "details": json.dumps(entry.details)}
    values.update(is_kept=is_kept, owner=trace.owner, salt=salt, body=body if is_kept else "")
    with transaction.mark_for_rollback_on_error(), connection.cursor() as cursor:
        cursor.execute(_INSERT, values)
        [entry.pk] = cursor.fetchone()
    entry._state.adding, entry._state.db = False, connection.alias


def _step_record(action: str, step: Step, started: int) -> None:
    event_record(
        action,
        inputs=step.inputs,
        outputs=step.outputs,
        ok=step.ok,
        latency_us=(time.perf_counter_ns() - started) // 1000,
        details=step.details,
    )


def _serialise(content: dict[str, Any]) -> str:
    redact: Callable[[str], str] = import_string(settings.AUDIT_REDACTOR)
    redacted: dict[str, str] = {}

    def clean(value: Any) -> Any:
        if isinstance(value, str):
            if value not in redacted:
                redacted[value] = redact(value)
            return redacted[value]
        if isinstance(value, dict):
            return {clean(key): clean(item) for key, item in value.items()}
        return [clean(item) for item in value] if isinstance(value, list) else value

    plain = to_jsonable_python(content, exclude_none=True)
    return json.dumps(clean(plain), ensure_ascii=False).encode(errors="replace").decode()
