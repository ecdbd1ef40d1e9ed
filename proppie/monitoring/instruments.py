"""Count in memory, and every few seconds add the counts to one hash that all processes share.

The Prometheus client's own way of summing processes needs a shared disk.
"""

import atexit
import json
import os
import threading
import time
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cache as once
from itertools import accumulate, product
from typing import Any

from django.conf import settings
from django.core.cache import cache
from prometheus_client.core import CounterMetricFamily, HistogramMetricFamily, Metric
from redis import Redis, RedisError

SHARE_EVERY_SECONDS = 5
PATIENCE_SECONDS = 2
SUM = "sum"

Labels = tuple[str, ...]
# A histogram has a slot for each bucket's bound, beside the sum.
Slots = dict[str, float]

_instruments: list["Instrument"] = []
_unshared: defaultdict[tuple[str, Labels, str], float] = defaultdict(float)
_counting = threading.Lock()


class Instrument:
    """Each label lists the values that show from the start, as a rate misses a series' first."""

    def __init__(self, name: str, meaning: str, **labels: Iterable[str]) -> None:
        self.name, self.meaning, self.labels = f"proppie_{name}", meaning, list(labels)
        self.expected = list(product(*labels.values()))
        _instruments.append(self)

    def family(self, series: dict[Labels, Slots]) -> Metric:
        raise NotImplementedError


class Counter(Instrument):
    def add(self, *labels: str, amount: float = 1) -> None:
        with _counting:
            _unshared[self.name, labels, SUM] += amount

    def family(self, series: dict[Labels, Slots]) -> Metric:
        family = CounterMetricFamily(self.name, self.meaning, labels=self.labels)
        for labels, slots in series.items():
            family.add_metric(labels, slots.get(SUM, 0))
        return family


class Histogram(Instrument):
    def __init__(
        self, name: str, meaning: str, bounds: Sequence[float], **labels: Iterable[str]
    ) -> None:
        super().__init__(name, meaning, **labels)
        self.bounds = bounds
        self.slots = [*(str(float(bound)) for bound in bounds), "+Inf"]

    def observe(self, value: float, *labels: str) -> None:
        slot = self.slots[bisect_left(self.bounds, value)]
        with _counting:
            _unshared[self.name, labels, slot] += 1
            _unshared[self.name, labels, SUM] += value

    def family(self, series: dict[Labels, Slots]) -> Metric:
        family = HistogramMetricFamily(self.name, self.meaning, labels=self.labels)
        for labels, slots in series.items():
            counts = accumulate(slots.get(slot, 0) for slot in self.slots)
            family.add_metric(labels, list(zip(self.slots, counts, strict=True)), slots.get(SUM, 0))
        return family


@once
def queue_client() -> Any:
    patience = {"socket_timeout": PATIENCE_SECONDS, "socket_connect_timeout": PATIENCE_SECONDS}
    return Redis.from_url(settings.REDIS_URL, retry=None, **patience)


def counts_share() -> None:
    """While the cache is down the counts wait here, in a space that their labels bound."""
    with _counting:
        counts = dict(_unshared)
        _unshared.clear()
    try:
        with queue_client().pipeline() as together:
            for key, amount in counts.items():
                together.hincrbyfloat(cache.make_key("metrics"), json.dumps(key), amount)
            together.execute()
    except RedisError:
        with _counting:
            for key, amount in counts.items():
                _unshared[key] += amount
        raise


def families_read() -> Iterator[Metric]:
    counts_share()
    stored: defaultdict[str, dict[Labels, Slots]] = defaultdict(dict)
    for field, amount in queue_client().hgetall(cache.make_key("metrics")).items():
        name, labels, slot = json.loads(field)
        stored[name].setdefault(tuple(labels), {})[slot] = float(amount)
    for each in _instruments:
        held = stored[each.name]
        yield each.family({key: held.get(key, {}) for key in sorted({*each.expected, *held})})


def sharing_start() -> None:
    """Only processes that serve call this, so a benchmark counts for nothing."""
    _start_in(os.getpid())


@once
def _start_in(process_id: int) -> None:
    def share() -> None:
        with suppress(RedisError):
            counts_share()

    def keep_sharing() -> None:
        while True:
            time.sleep(SHARE_EVERY_SECONDS)
            share()

    threading.Thread(target=keep_sharing, name="metrics", daemon=True).start()
    atexit.register(share)
