"""The reports behind `proppie bench` and `proppie eval`.

An app offers one by listing a function in `REPORTS`, in its `benchmarks` or `evaluations` module.
"""

import json
import statistics
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, CommandParser
from django.db import connection
from django.test.utils import override_settings
from rich.console import Console
from rich.table import Table

from proppie.database import database_disconnect
from proppie.discovery import discover


@dataclass(frozen=True)
class Measure:
    name: str
    result: str
    baseline: str = ""
    target: str = ""
    met: bool | None = None


@dataclass(frozen=True)
class ReportOptions:
    # A folder of real records, where the operator has one. A report says so if it needs it.
    data: Path | None = None
    # Smaller inputs: enough to show that the report runs, not to quote.
    quick: bool = False
    # The largest inputs, where those take too long to be the default.
    full: bool = False
    # Whether a generated store is taken from an earlier run, and left for the next.
    keep: bool = False


Report = Callable[[ReportOptions], Iterable[Measure]]


def timings_ms(calls: Iterable[Callable[[], object]]) -> list[float]:
    timings = []
    for call in calls:
        started = time.perf_counter()
        call()
        timings.append((time.perf_counter() - started) * 1000)
    return timings


def p95(samples: Sequence[float]) -> float:
    return statistics.quantiles(samples, n=20, method="inclusive")[-1]


def files_kept_in(folder: Path | str) -> override_settings:
    """Use a folder as the file store, even where the real one is a bucket."""
    on_disk = {"default": {"BACKEND": "proppie.files.folder.FolderStore"}}
    return override_settings(MEDIA_ROOT=folder, STORAGES={**settings.STORAGES, **on_disk})


@contextmanager
def scratch_store() -> Iterator[None]:
    """An empty, migrated database and file store, so that a report never alters the real ones."""
    real_name = connection.settings_dict["NAME"]
    with TemporaryDirectory() as folder, files_kept_in(folder):
        scratch_name = f"proppie_scratch_{Path(folder).name}"
        previous_test_name = connection.settings_dict["TEST"]["NAME"]
        connection.settings_dict["TEST"]["NAME"] = scratch_name
        database_disconnect()
        connection.creation.create_test_db(verbosity=0, autoclobber=True, serialize=False)
        try:
            yield
        finally:
            connection.creation.destroy_test_db(real_name, verbosity=0)
            connection.settings_dict["TEST"]["NAME"] = previous_test_name


class ReportCommand(BaseCommand):
    module_name: str

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("names", nargs="*", metavar="REPORT", help="default: all of them")
        parser.add_argument("--data", type=Path, help="a folder of real records to measure on")
        parser.add_argument("--quick", action="store_true", help="use small inputs")
        parser.add_argument("--full", action="store_true", help="use the largest inputs")
        parser.add_argument(
            "--keep", action="store_true", help="keep generated stores, and use those kept before"
        )
        parser.add_argument("--json", action="store_true", help="print a JSON line per measure")

    def handle(self, *args: Any, names: list[str], data: Path | None, **options: Any) -> None:
        modules = discover(self.module_name)
        reports: dict[str, Report] = {
            report.__name__: report
            for module in modules
            for report in getattr(module, "REPORTS", ())
        }
        if unknown := [name for name in names if name not in reports]:
            raise CommandError(f"No report {unknown[0]!r}. Choose from: {', '.join(reports)}.")
        if data and not data.is_dir():
            raise CommandError(f"--data must name a folder; {data} is not one.")
        chosen = ReportOptions(
            data=data, quick=options["quick"], full=options["full"], keep=options["keep"]
        )
        for name in names or reports:
            measures = list(reports[name](chosen))
            if options["json"]:
                for measure in measures:
                    self.stdout.write(json.dumps({"report": name, **asdict(measure)}))
            else:
                self._print(name, measures)

    def _print(self, name: str, measures: list[Measure]) -> None:
        table = Table("Measure", "Result", "Baseline", "Target", "Met", title=name)
        for measure in measures:
            met = {True: "yes", False: "NO", None: ""}[measure.met]
            table.add_row(measure.name, measure.result, measure.baseline, measure.target, met)
        console = Console(width=120, markup=False, highlight=False)
        with console.capture() as captured:
            console.print(table)
        self.stdout.write(captured.get())
