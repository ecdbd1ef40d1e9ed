"""What a turn with a model costs beyond the model's own time, through the real OpenAI SDK."""

import json
import os
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any
from unittest.mock import patch
from uuid import uuid4

from django.conf import settings
from django.test.utils import override_settings

from broker.benchmarks.turns import turn_taken
from canonical.benchmarks.paths import Draw
from compliance.models import Generation
from proppie import catalogue
from proppie.reports import Measure, p95, timings_ms

MOST_ADDED_MS = 150


class _Provider(ThreadingHTTPServer):
    """A model that looks a project up, and then writes two sentences from what it is given."""

    number = ""
    own_ms = 0.0

    def deltas(self, messages: list[dict[str, Any]]) -> list[dict[str, Any]]:
        if messages[-1]["role"] != "tool":
            asked = json.dumps({"entity_type": "project", "entity_id": self.number})
            call = {"index": 0, "id": "1", "function": {"name": "search", "arguments": asked}}
            return [{"tool_calls": [call]}]
        [subject] = json.loads(messages[-1]["content"])["subjects"]
        references = {fact["is"]: fact["ref"] for fact in reversed(subject["facts"])}
        due, units = (references[catalogue.label(k)] for k in ("completion_date", "units_total"))
        text = f"The completion date filed for it is {{{due}}}. It has {{{units}}} apartments."
        return [{"content": text[at : at + 4]} for at in range(0, len(text), 4)]


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True
    server: _Provider

    def log_message(self, *args: Any) -> None:
        pass

    def do_POST(self) -> None:
        started = time.perf_counter()
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        deltas = self.server.deltas(body["messages"])
        choices = [{"index": 0, "delta": delta} for delta in deltas]
        ending = "tool_calls" if "tool_calls" in deltas[0] else "stop"
        choices.append({"index": 0, "delta": {}, "finish_reason": ending})
        events = [json.dumps({"id": "1", "model": "scripted", "choices": [c]}) for c in choices]
        stream = "".join(f"data: {event}\n\n" for event in (*events, "[DONE]")).encode()
        self.server.own_ms += (time.perf_counter() - started) * 1000
        self.send_response(200)
        self.send_header("Content-Type", "text/event-stream")
        self.send_header("Content-Length", str(len(stream)))
        self.end_headers()
        self.wfile.write(stream)


def model_overhead(draws: Sequence[Draw]) -> Measure:
    """The first draw only loads the SDK."""
    added = []
    with _provider_used() as provider:
        for draw in draws:
            provider.number, provider.own_ms = draw.number, 0
            # No answer may come from the cache.
            caches = {"default": settings.CACHES["default"] | {"KEY_PREFIX": uuid4().hex}}
            with override_settings(CACHES=caches):
                [ms] = timings_ms([partial(turn_taken, f"When will {draw.number} be ready?")])
            outcome = Generation.objects.latest("pk").outcome
            if not provider.own_ms or outcome != Generation.Outcome.VERIFIED:
                raise RuntimeError(f"The model's answer on {draw.number} was not served: {outcome}")
            added.append(ms - provider.own_ms)
    slow = p95(added[1:])
    return Measure(
        f"A model turn, beyond the provider's own time: p95 of {len(added) - 1}",
        f"{slow:.0f} ms",
        "two calls to a scripted provider on loopback",
        f"< {MOST_ADDED_MS} ms",
        slow < MOST_ADDED_MS,
    )


@contextmanager
def _provider_used() -> Iterator[_Provider]:
    with _Provider(("127.0.0.1", 0), _Handler) as provider:
        threading.Thread(target=provider.serve_forever, args=[0.05], daemon=True).start()
        url = f"http://127.0.0.1:{provider.server_port}/v1"
        variables = {"OPENAI_API_KEY": "none", "OPENAI_BASE_URL": url, "NO_PROXY": "127.0.0.1"}
        tiers = {"frontier": ["openai:scripted"], "cheap": []}
        try:
            with (
                patch.dict(os.environ, variables),
                override_settings(MODEL_TIERS=tiers, MODEL_ROUTE="model"),
            ):
                yield provider
        finally:
            provider.shutdown()
