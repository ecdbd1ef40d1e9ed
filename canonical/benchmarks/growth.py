"""Whether an import's time and memory keep step with its file, and not with the store."""

import json
import os
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from django.conf import settings
from django.db import connection, transaction

from canonical.benchmarks.files import deed_rows, file_write, project_rows
from canonical.benchmarks.geography import geography
from canonical.benchmarks.imports import peak_megabytes, timed_import
from canonical.benchmarks.register import Row
from canonical.benchmarks.sizes import STATE, TENTH, TINY, Size
from canonical.benchmarks.state import state_store
from canonical.services.linking import developers_match
from canonical.services.places import places_save
from canonical.services.store import references_check
from proppie.database import database_used
from proppie.reports import Measure, ReportOptions, files_kept_in, scratch_store

MOST_MEGABYTES = 1_500
# What counts as no growth, given the noise between two runs.
FLAT = 1.2
MOST_SLOWING = 2
_USUAL_DEEDS = 100_000
_SMALL_FILE_ROWS = 20
_ROUNDS = 5

Rows = Callable[[int], Iterator[Row]]


class _Cost(NamedTuple):
    seconds: float
    locked_seconds: float
    megabytes: float


def import_growth(options: ReportOptions) -> Iterator[Measure]:
    projects, deeds = STATE.projects, STATE.deeds if options.full else _USUAL_DEEDS
    kinds: list[tuple[str, Rows, int]] = [
        ("projects", project_rows, projects),
        ("deeds", deed_rows, deeds),
    ]
    for noun, rows, count in kinds:
        yield from _compared(noun, rows, 100 if options.quick else count)


def small_imports(options: ReportOptions) -> Iterator[Measure]:
    sizes = (TINY, TINY) if options.quick else (TENTH, STATE)
    tenth, state = (_small_file_seconds(size, keep=options.keep) for size in sizes)
    for noun in tenth:
        ratio = state[noun] / tenth[noun]
        yield Measure(
            f"A file of {_SMALL_FILE_ROWS} {noun}, into a store of {sizes[1].projects:,} projects",
            f"{ratio:.1f}× ({state[noun]:.2f} s)",
            f"into one of {sizes[0].projects:,}: {tenth[noun]:.2f} s",
            f"within {MOST_SLOWING}×",
            ratio <= MOST_SLOWING,
        )


def import_measure(database: str, path: str, warm_up: str) -> None:
    """Runs in a process of its own, and prints the cost."""
    locked_at: list[float] = []

    def progress(stage: str, done: int, total: int) -> None:
        if stage == "Storing":
            locked_at.append(time.perf_counter())

    with database_used(database), files_kept_in(Path(path).parent):
        # Loading the code is no part of the time per row, and would flatter the larger file.
        _import_undone(Path(warm_up))
        with peak_megabytes() as samples:
            seconds, _ = timed_import(Path(path), progress)
        cost = _Cost(seconds, time.perf_counter() - locked_at[0], max(samples))
    sys.stdout.write(json.dumps(cost))


def _compared(noun: str, rows: Rows, count: int) -> Iterator[Measure]:
    few = count // 10
    small, large = _cost(rows, few), _cost(rows, count)
    slowing, swelling = large.seconds / small.seconds / 10, large.megabytes / small.megabytes
    yield Measure(
        f"Time for each of {count:,} {noun}",
        f"{slowing:.2f}× ({1000 * large.seconds / count:.2f} ms; {large.seconds:.0f} s in all)",
        f"{few:,} {noun}: {1000 * small.seconds / few:.2f} ms",
        f"within {FLAT}×",
        slowing <= FLAT,
    )
    yield Measure(
        f"Peak memory for {count:,} {noun}",
        f"{swelling:.2f}× ({large.megabytes:.0f} MB)",
        f"{few:,} {noun}: {small.megabytes:.0f} MB",
        f"within {FLAT}×, and < {MOST_MEGABYTES:,} MB",
        swelling <= FLAT and large.megabytes < MOST_MEGABYTES,
    )
    yield Measure(
        f"Other writers wait, for {count:,} {noun}",
        f"{large.locked_seconds / large.seconds:.2f}× ({large.locked_seconds:.0f} s)",
        "the whole import",
    )


def _cost(rows: Rows, count: int) -> _Cost:
    with scratch_store(), TemporaryDirectory() as folder:
        places_save(entries=geography().entries)
        arguments = (
            connection.settings_dict["NAME"],
            str(file_write(Path(folder, "rows.csv"), rows(count))),
            str(file_write(Path(folder, "few.csv"), rows(_SMALL_FILE_ROWS))),
        )
        code = f"from {__name__} import import_measure; import_measure{arguments!r}"
        command = [sys.executable, "-m", "django", "shell", "--no-imports", "--command", code]
        own = {"DJANGO_SETTINGS_MODULE": "proppie.settings", "PROPPIE_HOME": str(settings.HOME)}
        return _Cost(*json.loads(subprocess.check_output(command, env=os.environ | own)))


def _small_file_seconds(size: Size, *, keep: bool) -> dict[str, float]:
    held = islice(project_rows(size.projects), _SMALL_FILE_ROWS)
    kinds = {
        "projects": (row | {"number_of_booked_appartments": 1} for row in held),
        "deeds": deed_rows(_SMALL_FILE_ROWS),
    }
    with (
        state_store(size, keep=keep, parts=("register", "deeds", "mentions")),
        TemporaryDirectory() as folder,
        files_kept_in(Path(folder)),
    ):
        # A store that was kept from before stems were stored gains them once, here.
        developers_match(entity_ids=())
        paths = {noun: file_write(Path(folder, f"{noun}.csv"), kinds[noun]) for noun in kinds}
        return {
            noun: statistics.median(_import_undone(path) for _ in range(_ROUNDS))
            for noun, path in paths.items()
        }


def _import_undone(path: Path) -> float:
    with transaction.atomic():
        started = time.perf_counter()
        timed_import(path)
        references_check()
        seconds = time.perf_counter() - started
        transaction.set_rollback(True)
    return seconds


REPORTS = (import_growth, small_imports)
