"""Whether ten times the records make anything that a user waits for more than twice as slow."""

import statistics
from collections.abc import Iterator
from contextlib import ExitStack

from broker.benchmarks import memory
from broker.benchmarks.provider import model_overhead
from broker.benchmarks.turns import settings_for_timing
from canonical.benchmarks.sizes import STATE, TENTH, TINY
from canonical.benchmarks.state import state_store
from canonical.benchmarks.stores import Store, path_timings, store_opened
from canonical.models import Project, Transaction
from canonical.services.scores import scores_refresh
from canonical.services.summaries import answers_prepare
from documents.benchmarks.recall import recalls
from documents.models.library import Chunk
from proppie.reports import Measure, ReportOptions, p95

MOST_RATIO = 2
CALLS = 20


def scale(options: ReportOptions) -> Iterator[Measure]:
    """A quick run sets one tiny store against itself."""
    calls = 2 if options.quick else CALLS
    with ExitStack() as stack:
        stack.enter_context(settings_for_timing())
        stores = []
        for size in (TINY,) if options.quick else (TENTH, STATE):
            name = stack.enter_context(state_store(size, keep=options.keep))
            # A kept store has missed the work that each new day brings.
            scores_refresh()
            answers_prepare()
            stores.append(stack.enter_context(store_opened(name, calls=calls + 1)))
        small, large = stores[0], stores[-1]
        yield Measure("Fictional records on the same map", _held(large), _held(small))
        for path in large.paths.values():
            timings = path_timings(path.name, stores)
            yield from _compared(path.name, timings[0], timings[-1], most_ms=path.most_ms)
        yield model_overhead(large.draws)
        yield from recalls(questions=calls)
        roles = [memory.worker] if options.quick else [memory.web, memory.worker, memory.simulation]
        for role in roles:
            yield memory.memory_peak(role, database=name)


def _held(store: Store) -> str:
    with store.used():
        counts = (model.objects.count() for model in (Project, Transaction, Chunk))
        return "{:,} projects, {:,} deeds, {:,} chunks".format(*counts)


def _compared(
    name: str, small: list[float], large: list[float], *, most_ms: int | None
) -> Iterator[Measure]:
    """The first call is shown apart: it may load what a process then keeps until an import."""
    ours, theirs = statistics.median(large[1:]), statistics.median(small[1:])
    slow = p95(large[1:])
    yield Measure(
        name,
        f"{ours / theirs:.1f}× ({ours:.0f} ms; p95 {slow:.0f}, first {large[0]:.0f})",
        f"{theirs:.0f} ms; p95 {p95(small[1:]):.0f}",
        f"≤ {MOST_RATIO}×",
        ours <= MOST_RATIO * theirs,
    )
    if most_ms:
        yield Measure(f"{name}, p95", f"{slow:.0f} ms", "", f"≤ {most_ms} ms", slow <= most_ms)


REPORTS = (scale,)
