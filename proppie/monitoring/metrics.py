"""Prometheus metrics, summed over every process on every machine."""

from collections.abc import Iterator
from contextlib import suppress

from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseNotFound
from django.utils.crypto import constant_time_compare
from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4, generate_latest
from prometheus_client.core import GaugeMetricFamily, Metric
from redis import RedisError

from proppie.monitoring.health import readiness
from proppie.monitoring.instruments import families_read, queue_client
from proppie.queues import Queue


def metrics(request: HttpRequest) -> HttpResponse:
    if not settings.METRICS_TOKEN:
        return HttpResponseNotFound("Set PROPPIE_METRICS_TOKEN.\n", content_type="text/plain")
    given = request.headers.get("Authorization", "")
    if not constant_time_compare(given, f"Bearer {settings.METRICS_TOKEN}"):
        return HttpResponse(status=401, headers={"WWW-Authenticate": "Bearer"})
    return HttpResponse(generate_latest(_Installation()), content_type=CONTENT_TYPE_PLAIN_0_0_4)


class _Installation:
    def collect(self) -> Iterator[Metric]:
        checks = readiness()
        ready = GaugeMetricFamily("proppie_ready", "Whether a check passes.", labels=["check"])
        for name, passes in checks.items():
            ready.add_metric([name], int(passes))
        yield ready
        if checks["queue"]:
            with suppress(RedisError):
                yield _queue_lengths()
                yield from families_read()


def _queue_lengths() -> Metric:
    lengths = GaugeMetricFamily("proppie_queue_length", "Tasks waiting.", labels=["queue"])
    for queue in Queue:
        lengths.add_metric([queue.value], queue_client().llen(queue.value))
    return lengths
