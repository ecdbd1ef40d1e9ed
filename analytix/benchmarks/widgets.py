"""Every widget through the API, on the generated state. No response is cached."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from datetime import timedelta
from itertools import cycle, islice
from statistics import fmean, median
from time import perf_counter

from django.db import connection
from django.utils import timezone

from analytix.benchmarks.calling import Caller, caller_open
from analytix.benchmarks.plain import COUNTERPARTS, Asked
from analytix.benchmarks.questions import Filters, Questions
from analytix.tasks.register import register_catch_up
from analytix.widgets.registry import WIDGETS, Widget
from canonical.benchmarks.sizes import STATE, TINY
from canonical.benchmarks.state import state_store
from canonical.models import Project, Transaction
from canonical.tasks.summaries import market_catch_up
from proppie.reports import Measure, ReportOptions, p95

MOST_RATIO = 5
LEAST_SPEED_UP = 5
# GRs come with the library.
PARTS = ("register", "deeds", "library", "mentions")

# A measure, and whether the figures behind it were there and right.
Judged = tuple[Measure, bool]


def widgets(options: ReportOptions) -> Iterator[Measure]:
    size = TINY if options.quick else STATE
    with state_store(size, keep=options.keep, parts=PARTS):
        yield from widgets_measure(is_quick=options.quick)


def widgets_measure(*, is_quick: bool) -> Iterator[Measure]:
    # Calls of each widget on standard windows, and rounds at each level of place on others.
    calls, rounds = (8, 1) if is_quick else (200, 4)
    # What the worker does after an import, and each midnight.
    market_catch_up()
    register_catch_up()
    with connection.cursor() as cursor:
        cursor.execute("ANALYZE analytix_projectstate")
    held = f"{Transaction.objects.count():,} deeds, {Project.objects.count():,} projects"
    yield Measure("Generated store", held)
    questions = Questions()
    with caller_open() as caller:
        yield _first_calls(caller, questions)
        judged = [_standard(widget, caller, questions, calls) for widget in WIDGETS.values()]
        for widget in WIDGETS.values():
            draws = {"any window": questions.arbitrary} if widget.window != "none" else {}
            levels = questions.levels_beside_sql(widget) * rounds
            measure = _beside_sql if widget.type in COUNTERPARTS else _alone
            for name, draw in (draws | {"past date": questions.past}).items():
                asked = [(level, draw(widget, level)) for level in levels]
                judged.append(measure(f"{widget.title}, {name}", widget, caller, asked))
    for each, is_sound in judged:
        # In a tiny store every time is the fixed cost, so only wrong or missing figures can fail.
        each = replace(each, target="", met=None) if is_quick else each
        yield each if is_sound else replace(each, met=False)


def _first_calls(caller: Caller, questions: Questions) -> Measure:
    """A process reads rows into memory once after each import."""
    lately = {"known_on": timezone.localdate() - timedelta(days=1)}
    ms = {
        widget.title: caller.widget(widget.type, questions.past(widget, level) | lately).ms
        for widget in WIDGETS.values()
        for level in questions.levels(widget)[:1]
    }
    slowest = max(ms, key=ms.__getitem__)
    return Measure(
        "First call of each widget in a process",
        f"{sum(ms.values()):,.0f} ms in all; slowest {ms[slowest]:,.0f} ms ({slowest})",
    )


def _standard(widget: Widget, caller: Caller, questions: Questions, calls: int) -> Judged:
    own, baseline, filled = [], [], 0
    for level in islice(cycle(questions.levels(widget)), calls):
        baseline.append(caller.one_row(questions.row_id()).ms)
        reply = caller.widget(widget.type, questions.standard(widget, level))
        own.append(reply.ms)
        filled += bool(reply.body["data"])
    ratio = p95(own) / p95(baseline)
    measure = Measure(
        f"{widget.title}, standard windows",
        f"{ratio:.1f}× (p95 {p95(own):.1f} ms; {filled} of {calls} with rows)",
        f"one row by key: p95 {p95(baseline):.1f} ms",
        f"within {MOST_RATIO}×",
        ratio <= MOST_RATIO,
    )
    return measure, filled > 0


def _alone(name: str, widget: Widget, caller: Caller, asked: list[tuple[str, Filters]]) -> Judged:
    ms = [caller.widget(widget.type, filters).ms for _level, filters in asked]
    return Measure(name, f"median {median(ms):.1f} ms, slowest {max(ms):.0f} ms"), True


def _beside_sql(
    name: str, widget: Widget, caller: Caller, asked: list[tuple[str, Filters]]
) -> Judged:
    """The whole API call, with its key check and audit entry, against the bare query."""
    counterpart, unequal = COUNTERPARTS[widget.type], 0
    own, plain = defaultdict(list), defaultdict(list)
    for level, drawn in asked:
        filters = drawn | counterpart.pinned
        reply, query = caller.widget(widget.type, filters), counterpart.query_for(Asked.of(filters))
        started = perf_counter()
        figures = query()
        plain[level].append((perf_counter() - started) * 1000)
        own[level].append(reply.ms)
        unequal += not counterpart.agrees(reply.body, figures)
    speed_up = sum(map(sum, plain.values())) / sum(map(sum, own.values()))
    by_scope = ", ".join(
        f"{level} {sum(plain[level]) / sum(ms):.1f}× ({fmean(ms):,.0f} ms)"
        for level, ms in own.items()
    )
    measure = Measure(
        name,
        f"{speed_up:.1f}× in all, {f'{unequal} UNEQUAL' if unequal else 'equal'}: {by_scope}",
        f"SQL: {_means(plain)}",
        f"{LEAST_SPEED_UP}× as fast in all",
        speed_up >= LEAST_SPEED_UP,
    )
    return measure, not unequal


def _means(timings: dict[str, list[float]]) -> str:
    return ", ".join(f"{level} {fmean(each):,.0f}" for level, each in timings.items()) + " ms"


REPORTS = (widgets,)
