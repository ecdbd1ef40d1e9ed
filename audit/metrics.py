"""The log sees every turn, tool, model and verification, so their metrics are read off it."""

import logging
import time
from dataclasses import dataclass, field

from audit.models import Entry
from proppie.monitoring import measures
from proppie.monitoring.tracing import span_current

logger = logging.getLogger("proppie.served")


@dataclass
class Tally:
    """What one trace has taken so far."""

    asked_at: float | None = None
    has_spoken: bool = False
    tools: set[str] = field(default_factory=set)
    rupees: float = 0

    def hear(self, entry: Entry) -> None:
        details, outcome = entry.details, "ok" if entry.ok else "failed"
        if entry.action == "broker.asked":
            self.asked_at = time.perf_counter()
        elif entry.action == "tool.called":
            self.tools.add(name := details.get("tool", ""))
            measures.TOOL_CALLS.add(name, outcome)
        elif entry.action.startswith("model.") and "model" in details:
            measures.MODEL_CALLS.add(details["model"], outcome)
        elif entry.action == "compliance.verified":
            measures.VERIFIER_SECONDS.observe(entry.latency_us / 1e6)
            for verdict in ("passed", "rejected"):
                measures.SENTENCES.add(verdict, amount=details.get(verdict, 0))
            if self.asked_at and details.get("passed") and not self.has_spoken:
                self.has_spoken = True
                measures.FIRST_TOKEN_SECONDS.observe(time.perf_counter() - self.asked_at)

    def close(self, *, ok: bool) -> None:
        """A turn counts even if it failed because the log could not be written."""
        if self.asked_at is None:
            return
        seconds, outcome = time.perf_counter() - self.asked_at, "answered" if ok else "failed"
        kind = "complex" if len(self.tools) > 1 or "simulate" in self.tools else "simple"
        measures.TURNS.add(outcome)
        measures.TURN_RUPEES.observe(self.rupees, kind)
        if ok:
            measures.TURN_SECONDS.observe(seconds, kind)
        fields = {"kind": kind, "ms": round(seconds * 1000, 1), "rupees": round(self.rupees, 4)}
        logger.info("Turn %s", outcome, extra={"fields": fields})


def spend_count(rupees: float, *, tally: Tally | None) -> None:
    measures.MODEL_RUPEES.add(amount=rupees)
    if tally:
        tally.rupees += rupees
    if span := span_current():
        span.origin.rupees += rupees
