"""How much an import costs beyond writing its rows."""

import csv
import random
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date, timedelta
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil
from django.db import connection, transaction

from canonical.importing.incoming import Progress, no_progress
from canonical.models import Alias, Entity, Match, Observation, Project, Record
from canonical.parsing.limits import MEGABYTE
from canonical.services.imports import locations_import
from proppie.reports import Measure, ReportOptions, scratch_store

MOST_RATIO = 5
MOST_MEGABYTES = 500
TABLES = [model._meta.db_table for model in (Entity, Alias, Match, Record, Observation, Project)]


def imports(options: ReportOptions) -> Iterator[Measure]:
    with scratch_store(), TemporaryDirectory() as scratch:
        if options.data:
            nested = options.data / "maharera"
            location, what = nested if nested.is_dir() else options.data, "real"
        else:
            location, what = _generated(Path(scratch), 200 if options.quick else 10_000), "made-up"
        held = _highest_entity_id()
        with peak_megabytes() as peak:
            seconds, rows = timed_import(location)
        again, _ = timed_import(location)
        copy_seconds, copied = _timed_copy(Path(scratch), above_entity_id=held)
    ratio = seconds / copy_seconds
    yield Measure(
        f"Import of {rows:,} {what} rows",
        f"{ratio:.1f}× ({seconds:.1f} s)",
        f"COPY of the {copied:,} resulting rows: {copy_seconds:.1f} s",
        f"within {MOST_RATIO}×",
        ratio <= MOST_RATIO,
    )
    yield Measure("The same files again", f"{again / seconds:.2f}× ({again:.1f} s)", "first import")
    yield Measure(
        "Peak memory of the importing process",
        f"{max(peak):.0f} MB",
        f"{peak[0]:.0f} MB before it",
        f"under {MOST_MEGABYTES} MB",
        max(peak) < MOST_MEGABYTES,
    )


def timed_import(location: Path, progress: Progress = no_progress) -> tuple[float, int]:
    started = time.perf_counter()
    reports = list(
        locations_import(locations=[str(location)], actor="benchmark", progress=progress)
    )
    if refused := [report.as_text() for report in reports if report.status == "refused"]:
        raise RuntimeError(refused[0])
    return time.perf_counter() - started, sum(report.rows for report in reports)


def _highest_entity_id() -> int:
    return Entity.objects.order_by("-pk").values_list("pk", flat=True).first() or 0


def _timed_copy(folder: Path, *, above_entity_id: int) -> tuple[float, int]:
    """Dump what the import wrote, empty the tables, and load it again with the same checks."""
    # The gazetteer's entities were there before the import, and other tables point at them.
    new = {"canonical_entity": "id", "canonical_alias": "entity_id"}
    where = {table: f"WHERE {column} > {above_entity_id}" for table, column in new.items()}
    with connection.cursor() as cursor:
        for table in TABLES:
            query = f"COPY (SELECT * FROM {table} {where.get(table, '')}) TO STDOUT"
            with cursor.copy(query) as copy, (folder / table).open("wb") as dump:
                dump.writelines(copy)
        cursor.execute(f"TRUNCATE {', '.join(TABLES[2:])} CASCADE")
        for table in reversed(new):
            cursor.execute(f"DELETE FROM {table} {where[table]}")
            cursor.execute(f"VACUUM FULL {table}")
        copied, started = 0, time.perf_counter()
        with transaction.atomic():
            for table in TABLES:
                with cursor.copy(f"COPY {table} FROM STDIN") as copy:
                    copy.write((folder / table).read_bytes())
                copied += cursor.rowcount
    return time.perf_counter() - started, copied


@contextmanager
def peak_megabytes() -> Iterator[list[float]]:
    """Sample resident memory, since the process's own high-water mark counts other reports."""
    process, finished = psutil.Process(), threading.Event()
    samples = [process.memory_info().rss / MEGABYTE]

    def sample() -> None:
        while not finished.wait(0.05):
            samples.append(process.memory_info().rss / MEGABYTE)

    sampler = threading.Thread(target=sample)
    sampler.start()
    try:
        yield samples
    finally:
        finished.set()
        sampler.join()


def _generated(folder: Path, count: int) -> Path:
    chance = random.Random(1)
    counts = ("apartments", "booked", "basements", "plinths", "podiums", "stilts", "floors")
    names = ("rera id", "project name", "promoter", "district", "pincode", "project status")
    dated = ("proposed completion date", "extended completion date", "last modified")
    path = folder / "projects.csv"
    with path.open("w", newline="") as file:
        writer = csv.writer(file)
        writer.writerow((*names, *dated, "project area", *counts))
        for index in range(count):
            days = (date(2018, 1, 1) + timedelta(chance.randrange(2200)) for _ in dated)
            writer.writerow(
                (
                    *(f"P9{index:010}", f"Namuna Heights {index}", f"Namuna {index // 2} LLP"),
                    *("Kalpanagar", 449_001 + index % 200, "New Project"),
                    *(f"{day:%m/%d/%Y}" for day in days),
                    round(chance.uniform(300, 30_000), 2),
                    *(f"{chance.randrange(200)}.0" for _ in counts),
                )
            )
    return path


REPORTS = (imports,)
