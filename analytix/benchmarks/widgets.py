"""Every widget through the API, on the generated state. No response is cached."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from itertools import cycle, islice
from statistics import fmean, median
from time import perf_counter

from django.db import connection

from analytix.benchmarks.calling import Caller, caller_open
from analytix.benchmarks.plain import COUNTERPARTS, Asked
from analytix.benchmarks.questions import PLACE_LEVELS, Filters, Questions
from analytix.tasks.register import register_catch_up
from analytix.widgets.registry import WIDGETS, Widget
from canonical.benchmarks.sizes import STATE, TINY
from canonical.benchmarks.state import state_store
from canonical.models import Project, Transaction
from canonical.tasks.summaries import market_catch_up
from proppie.reports import Measure, ReportOptions, p95

MOST_RATIO = 5
LEAST_SPEED_UP = 5

Draw = Callable[[Widget, str], Filters]


def widgets(options: ReportOptions) -> Iterator[Measure]:
    size = TINY if options.quick else STATE
    with state_store(size, keep=options.keep, parts=("register", "deeds", "mentions")):
        yield from widgets_measure(
            calls=8 if options.quick else 200, rounds=1 if options.quick else 4
        )


def widgets_measure(*, calls: int, rounds: int) -> Iterator[Measure]:
    """`calls` of each widget on standard windows, and `rounds` at each level of place on others."""
    # What the worker does after an import, and each midnight.
    market_catch_up()
    register_catch_up()
    with connection.cursor() as cursor:
        cursor.execute("ANALYZE analytix_projectstate")
    held = f"{Transaction.objects.count():,} deeds, {Project.objects.count():,} projects"
    yield Measure("Generated store", held)
    questions = Questions()
    with caller_open() as caller:
        for widget in WIDGETS.values():
            # A process reads the register into memory once, on its first such call.
            caller.widget(widget.type, questions.standard(widget, questions.levels(widget)[0]))
        for widget in WIDGETS.values():
            yield _standard(widget, caller, questions, calls)
        for widget in WIDGETS.values():
            draws = {"any window": questions.arbitrary} if widget.window != "none" else {}
            for name, draw in (draws | {"past date": questions.past}).items():
                name = f"{widget.title}, {name}"
                if widget.type in COUNTERPARTS:
                    yield _beside_sql(name, widget, caller, draw, rounds)
                else:
                    levels = questions.levels(widget) * rounds
                    ms = [caller.widget(widget.type, draw(widget, each)).ms for each in levels]
                    yield Measure(name, f"median {median(ms):.1f} ms, slowest {max(ms):.0f} ms")


def _standard(widget: Widget, caller: Caller, questions: Questions, calls: int) -> Measure:
    own, baseline, filled = [], [], 0
    for level in islice(cycle(questions.levels(widget)), calls):
        baseline.append(caller.one_row(questions.row_id()).ms)
        reply = caller.widget(widget.type, questions.standard(widget, level))
        own.append(reply.ms)
        filled += bool(reply.body["data"])
    ratio = p95(own) / p95(baseline)
    return Measure(
        f"{widget.title}, standard windows",
        f"{ratio:.1f}× (p95 {p95(own):.1f} ms; {filled} of {calls} with rows)",
        f"one row by key: p95 {p95(baseline):.1f} ms",
        f"within {MOST_RATIO}×",
        ratio <= MOST_RATIO and filled > 0,
    )


def _beside_sql(name: str, widget: Widget, caller: Caller, draw: Draw, rounds: int) -> Measure:
    """The whole API call, with its key check and audit entry, against the bare query."""
    counterpart, unequal = COUNTERPARTS[widget.type], 0
    own, plain = defaultdict(list), defaultdict(list)
    for level in PLACE_LEVELS * rounds:
        filters = draw(widget, level) | counterpart.pinned
        reply, asked = caller.widget(widget.type, filters), Asked.of(filters)
        started = perf_counter()
        figures = counterpart.figures(asked)
        plain[level].append((perf_counter() - started) * 1000)
        own[level].append(reply.ms)
        unequal += not counterpart.agrees(reply.body, figures)
    speed_up = sum(map(sum, plain.values())) / sum(map(sum, own.values()))
    agreement = f"{unequal} UNEQUAL" if unequal else "equal"
    return Measure(
        name,
        f"{speed_up:.1f}× as fast, {agreement} ({_means(own)})",
        f"SQL: {_means(plain)}",
        f"{LEAST_SPEED_UP}× as fast",
        speed_up >= LEAST_SPEED_UP and not unequal,
    )


def _means(timings: dict[str, list[float]]) -> str:
    return ", ".join(f"{level} {fmean(each):,.0f}" for level, each in timings.items()) + " ms"


REPORTS = (widgets,)
