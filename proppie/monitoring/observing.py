"""Give each request, socket and task a trace id, a line in the log and its place in the metrics."""

import logging
import time
from collections.abc import Callable
from contextlib import ExitStack
from datetime import datetime
from typing import Any
from uuid import UUID

from celery import Task
from celery.signals import before_task_publish, task_postrun, task_prerun
from django.conf import settings
from django.http import HttpRequest, HttpResponse

from proppie.monitoring import measures
from proppie.monitoring.instruments import sharing_start
from proppie.monitoring.tracing import Origin, span_current, span_open
from proppie.security import View

TRACE_HEADER = "X-Trace-Id"
# By a path's first part. All else is the Broker's.
SURFACES = {"api": "api", "analytix": "analytix", "fractional": "fractional", "admin": "desk"}

logger = logging.getLogger("proppie.served")


def requests_observed(get_response: View) -> View:
    def middleware(request: HttpRequest) -> HttpResponse:
        if request.path.startswith(settings.STATIC_URL):
            return get_response(request)
        started = time.perf_counter()
        with span_open(Origin(can_lend_id=True)) as span:
            request.span = span  # type: ignore[attr-defined]
            response = get_response(request)
            response.headers.setdefault(TRACE_HEADER, str(span.trace_id))
            _request_note(request, response, time.perf_counter() - started, span.origin)
        return response

    return middleware


def _request_note(
    request: HttpRequest, response: HttpResponse, seconds: float, origin: Origin
) -> None:
    surface = SURFACES.get(request.path_info[1:].partition("/")[0], "broker")
    measures.REQUESTS.add(surface, f"{response.status_code // 100}xx")
    measures.REQUEST_SECONDS.observe(seconds, surface)
    if surface == "api":
        measures.API_RUPEES.observe(origin.rupees)
    if logger.isEnabledFor(logging.INFO):
        # The route stands for the path, which can hold a token or a question.
        route = request.resolver_match and f"/{request.resolver_match.route}"
        fields = {"route": route, "status": response.status_code, "ms": round(seconds * 1000, 1)}
        logger.info("%s %s", request.method, route or "-", extra={"fields": fields})


def sockets_observed(inner: Callable[..., Any]) -> Callable[..., Any]:
    async def application(scope: dict[str, Any], receive: Any, send: Any) -> None:
        async def send_with_id(message: dict[str, Any]) -> None:
            if message["type"] == "websocket.accept":
                header = (TRACE_HEADER.lower().encode(), str(span.trace_id).encode())
                message = {**message, "headers": [*message.get("headers", ()), header]}
                logger.info("Socket opened")
            await send(message)

        with span_open(Origin()) as span:
            await inner(scope, receive, send_with_id)

    return application


@before_task_publish.connect
def _task_label(headers: dict[str, Any], **_: Any) -> None:
    headers["queued_at"] = time.time()
    if span := span_current():
        headers["span"] = [str(span.origin.id), str(span.trace_id)]


@task_prerun.connect
def _task_begin(task: Task, **_: Any) -> None:
    request = task.request
    if request.is_eager:
        return
    sharing_start()
    origin_id, trace_id = map(UUID, request.get("span") or [request.id] * 2)
    request.observed, request.started = ExitStack(), time.perf_counter()
    request.observed.enter_context(span_open(Origin(origin_id), trace_id))
    if queued_at := request.get("queued_at"):
        due_at = datetime.fromisoformat(request.eta).timestamp() if request.eta else queued_at
        waited = max(time.time() - due_at, 0)
        measures.QUEUE_WAIT_SECONDS.observe(waited, request.delivery_info["routing_key"])


@task_postrun.connect
def _task_end(task: Task, state: str | None, **_: Any) -> None:
    if observed := task.request.get("observed"):
        with observed:
            outcome = (state or "failure").lower()
            measures.TASKS.add(task.name, outcome)
            milliseconds = round((time.perf_counter() - task.request.started) * 1000, 1)
            fields = {"task": task.name, "outcome": outcome, "ms": milliseconds}
            logger.info("Task %s: %s", task.name, outcome, extra={"fields": fields})
