import textwrap
from collections import Counter
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser

from canonical.importing import FileRefusedError, ImportOptions, TableImporter
from canonical.importing.detection import importers
from canonical.importing.options import pairs
from canonical.services.imports import locations_import
from proppie.catalogue import SourceKind


class Command(BaseCommand):
    help = "Import files, folders or URLs. Each file's kind is detected from its content."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.prog = "proppie import"
        add = parser.add_argument
        add("locations", nargs="*", metavar="PATH", help="a file, a folder or a URL")
        add("--kind", help="the kind of file, instead of detecting it")
        add("--kinds", action="store_true", help="list the kinds and their fields")
        add("--as-of", metavar="DATE", help="when the data was true; default: its latest entry")
        add("--source", help="the publisher, as citations will name it")
        add("--source-kind", choices=[kind.value for kind in SourceKind], help="how it ranks")
        add("--place", help="the locality or city, where rows name none")
        add("--set", action="append", metavar="FIELD=VALUE", help="a value for rows that lack it")
        add("--map", action="append", metavar="HEADER=FIELD", help="what a column means")
        add("--date-order", type=str.lower, choices=["dmy", "mdy"], help="how to read 03/04/2024")
        add("--json", action="store_true", help="print a JSON line for each file")

    def handle(self, *args: Any, locations: list[str], verbosity: int, **flags: Any) -> None:
        if flags["kinds"]:
            self._list_kinds()
            return
        if not locations:
            raise CommandError("Name a file, a folder or a URL to import.", returncode=2)
        self.verbosity = verbosity
        outcomes: Counter[str] = Counter()
        for report in locations_import(
            locations=locations,
            options=_options(flags),
            actor="command line",
            progress=self._show_progress,
        ):
            self._show_progress("", 0, 0)
            outcomes[report.status] += 1
            for piece in report.json_pieces() if flags["json"] else [report.as_text()]:
                self.stdout.write(piece, ending="")
            self.stdout.write()
        summary = ", ".join(f"{count} {status}" for status, count in outcomes.items())
        if outcomes["refused"]:
            raise CommandError(f"Files: {summary}. A refused file changed nothing.")
        if not flags["json"]:
            self.stdout.write(f"Files: {summary or 'none; a README or import.toml is skipped'}.")

    def _show_progress(self, stage: str, done: int, total: int) -> None:
        text = f"{stage}: {done:,} of {total:,}" if total else stage
        if self.verbosity and self.stderr.isatty():
            self.stderr.write(f"\r\x1b[K{text}", style_func=str, ending="")
            self.stderr.flush()
        elif self.verbosity and stage and not total:
            self.stderr.write(text, style_func=str)

    def _list_kinds(self) -> None:
        for kind, importer in sorted(importers().items()):
            self.stdout.write(f"{kind}: {importer.description}")
            if isinstance(importer, TableImporter):
                names = ", ".join(field.name + "*" * field.required for field in importer.fields)
                self.stdout.write(textwrap.indent(textwrap.fill(names, 96), "    "))
        self.stdout.write("* required")


def _options(flags: dict[str, Any]) -> ImportOptions:
    given = {name: flags.get(name) for name in ImportOptions.model_fields}
    try:
        for name in ("set", "map"):
            given[name] = pairs(flags[name] or [], origin=f"--{name}")
        return ImportOptions.checked(given, origin="Options")
    except FileRefusedError as error:
        raise CommandError(str(error), returncode=2) from error
