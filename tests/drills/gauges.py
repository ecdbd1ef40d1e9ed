"""What a web process uses, and what goes on beside the conversations."""

import statistics
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import psutil

from proppie.reports import p95

MEGABYTE = 1024 * 1024


@contextmanager
def repeated(act, *, pause):
    """Gives the growing list of what `act` returns, and raises what it raises."""
    results, is_over = [], threading.Event()

    def repeat():
        results.append(act())
        while not is_over.wait(pause):
            results.append(act())

    with ThreadPoolExecutor(1) as thread:
        running = thread.submit(repeat)
        try:
            yield results
        finally:
            is_over.set()
        running.result()


def connections_of(cluster, name):
    """The state of each connection that a node holds. It names them by `PGAPPNAME`."""
    rows = cluster.sql("SELECT state FROM pg_stat_activity WHERE application_name = %s", [name])
    return [state for (state,) in rows]


def megabytes_of(node):
    return psutil.Process(node.process.pid).memory_info().rss / MEGABYTE


def cpu_seconds_of(node):
    return sum(psutil.Process(node.process.pid).cpu_times()[:2])


def spread(seconds, *, against=None):
    """A p50 and a p95, and each as a ratio to the same of a baseline."""
    return ", ".join(
        f"{name} {measure(seconds) * 1000:,.0f} ms"
        + (f" ({measure(seconds) / measure(against):.1f}×)" if against else "")
        for name, measure in (("p50", statistics.median), ("p95", p95))
    )
