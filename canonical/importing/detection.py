"""Choose an importer by a file's content."""

from dataclasses import replace
from functools import cache

from canonical.importing.base import Importer
from canonical.importing.incoming import Incoming
from canonical.importing.report import ImportReport
from canonical.importing.tabular import TableImporter
from canonical.parsing.errors import FileRefusedError, quoted
from proppie.discovery import discover


@cache
def importers() -> dict[str, Importer]:
    modules = discover("importers")
    return {each.kind: each for module in modules for each in getattr(module, "IMPORTERS", ())}


def parts_of(file: Incoming, report: ImportReport) -> list[tuple[Importer, Incoming]]:
    """The file with its importer; or, for a workbook, each sheet that has one."""
    kind = file.options.kind
    if kind and kind not in importers():
        raise FileRefusedError(f"No kind {quoted(kind)}. Choose from: {', '.join(importers())}.")
    parts = []
    if file.is_workbook and len(file.tables) > 1:
        for table in file.tables:
            sheet = replace(file, name=f"{file.name} [{table.name}]")
            sheet.tables = [table]
            if len(table.head) > 1 and (importer := _best(sheet)):
                parts.append((importer, sheet))
            else:
                report.note(f"The sheet {quoted(table.name)} is of no known kind and was skipped.")
    if parts:
        return parts
    if importer := importers()[kind] if kind else _best(file):
        return [(importer, file)]
    raise FileRefusedError(_why_unknown(file))


def _best(file: Incoming) -> Importer | None:
    best, best_score, refusal = None, 0.0, None
    for importer in importers().values():
        if file.options.kind in {"", importer.kind}:
            try:
                score = importer.recognise(file)
            except FileRefusedError as error:
                # What is broken as JSON or too large as a table may be whole as something else.
                refusal = refusal or error
                continue
            if score > best_score:
                best, best_score = importer, score
    if refusal and best_score < 0.3:
        raise refusal
    return best


def _why_unknown(file: Incoming) -> str:
    layouts = [
        (layout, importer)
        for importer in importers().values()
        if isinstance(importer, TableImporter) and (layout := importer.layout(file))
    ]
    fix = 'Give --kind, and --map "Its header=field" for its columns; --kinds lists them.'
    if not layouts:
        if not (file.tables and file.tables[0].head):
            return "Its content is of no known kind: it holds no table or document."
        first = ", ".join(map(quoted, file.tables[0].head[0][1][:8]))
        return f"Its content is of no known kind. Its first row is {first}. {fix}"
    layout, importer = max(layouts, key=lambda pair: len(pair[0].columns))
    lacking = " or ".join(importer.missing(layout, file))
    because = f"no column holds {lacking}" if lacking else "too few of its columns are known"
    return (
        f"Its content is of no known kind. It is nearest to {importer.kind}, but {because}. {fix}"
    )
