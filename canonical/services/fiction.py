"""Import what PropPie makes up itself, for the demo and for benchmarks. Any fault is a bug."""

import csv
from collections.abc import Iterable, Mapping
from io import StringIO

from canonical.importing import ImportOptions, ImportReport
from canonical.services.imports import bytes_import


def csv_of(rows: Iterable[Mapping[str, object]]) -> str:
    rows, text = list(rows), StringIO()
    writer = csv.DictWriter(text, fieldnames=list(rows[0]))
    writer.writeheader()
    writer.writerows(rows)
    return text.getvalue()


def fiction_import(*, name: str, text: str, options: ImportOptions) -> ImportReport:
    actor = "demo" if options.demo else "benchmark"
    report = bytes_import(name=name, data=text.encode(), actor=actor, options=options)
    if report.status != "imported" or report.rows_rejected:
        raise RuntimeError(report.as_text())
    return report
