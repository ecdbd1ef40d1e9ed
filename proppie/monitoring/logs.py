"""Log lines that carry the trace id. The handler's filter has redacted them by now."""

import json
import logging
from datetime import UTC, datetime
from typing import Any

from proppie.monitoring.tracing import span_current


class JsonFormatter(logging.Formatter):
    """One object a line. `extra={"fields": {...}}` adds to it, and must hold nothing personal."""

    def format(self, record: logging.LogRecord) -> str:
        line = {
            "at": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname,
            "logger": record.name,
            "message": record.getMessage(),
            **_ids_of(record),
            **getattr(record, "fields", {}),
        }
        if traceback := record.exc_text or record.stack_info:
            line["traceback"] = traceback
        return json.dumps(line, default=str)


class PlainFormatter(logging.Formatter):
    def __init__(self) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s")

    def formatMessage(self, record: logging.LogRecord) -> str:
        trace_id = _ids_of(record).get("trace_id")
        return super().formatMessage(record) + (f" [trace {trace_id}]" if trace_id else "")


def _ids_of(record: logging.LogRecord) -> dict[str, Any]:
    # Django logs a 4xx response after the middleware has finished.
    span = span_current() or getattr(getattr(record, "request", None), "span", None)
    return {"trace_id": span.trace_id, "origin_id": span.origin.id} if span else {}
