from abc import abstractmethod
from collections.abc import Collection, Iterator
from datetime import date

from django.utils import timezone

from canonical.importing.base import Importer, Parsed
from canonical.importing.batch import Batch
from canonical.importing.body import Body, Layout
from canonical.importing.incoming import Incoming
from canonical.importing.report import ImportReport
from canonical.importing.rows import Row, read_rows
from canonical.importing.spooled import NewRows, Rows
from canonical.parsing import limits
from canonical.parsing.errors import FileRefusedError, RowError, quoted
from canonical.parsing.headers import Field, match_headers
from canonical.parsing.tables import Table
from proppie.text import name_key


class TableImporter(Importer):
    """A kind of file with rows. Declare `fields` and `write`; the other hooks have defaults.

    Only columns that a field claims reach a `Record`, since any other might name a person.
    """

    fields: tuple[Field, ...]
    # Date fields that say when a row was entered; the latest dates a file that is given no date.
    dated_by: tuple[str, ...] = ()
    most_rows = limits.ROWS
    skips_seen_bytes = False

    def tables(self, file: Incoming) -> list[Table]:
        """Override to make a table from content that is not one, such as nested JSON."""
        return file.tables

    def accepts(self, found: Collection[str]) -> bool:
        """Whether these fields, beyond the required ones, mark a file as this kind."""
        return True

    def is_total(self, row: Row) -> bool:
        """Whether it sums other rows, in a way that only this kind can tell. Asked in order."""
        return False

    def clean(self, row: Row, file: Incoming) -> None:
        """Check and complete `row.values`. Raise `RowError` to reject the row."""

    def mask(self, row: Row) -> None:
        """Take people's names out of `row.shown`, where free text may hold them."""

    def identity(self, row: Row) -> object:
        """What makes two rows the same, however they were saved. Its `repr` is hashed."""
        return [
            (field.name, str(value).casefold())
            for field in self.fields
            if not field.private and (value := row.values.get(field.name)) is not None
        ]

    def terms(self, row: Row) -> object:
        """Different rows that share this are numbered, in `row.nth`. Its `repr` is hashed."""
        return None

    def group(self, row: Row) -> str:
        """Rows that share this reach `write` in one batch."""
        return ""

    def prepare(self, row: Row) -> None:
        """Add to `row.values` what is slow to work out, while the store is not yet locked."""

    def scope(self, batch: Batch) -> object:
        """Equal rows are one only within a scope. Drop the date if rows carry their own."""
        return self.kind, batch.source.name, batch.dating, name_key(batch.options.place)

    def is_self_dated(self, row: Row) -> bool:
        """Whether the row says when it was true, and so is the same row in a file of any date."""
        return False

    @abstractmethod
    def write(self, rows: NewRows, batch: Batch) -> None:
        """Store each of `rows.batches`. Iterate `rows` first to look ahead at them all."""

    def recognise(self, file: Incoming) -> float:
        layout = self.layout(file)
        if layout is None or self.missing(layout, file) or not self.accepts(layout.columns):
            return 0
        named = sum(map(bool, layout.headers))
        found = len(layout.columns)
        return 0.3 + 0.55 * found / max(named, found) + 0.05 * found / len(self.fields)

    def layout(self, file: Incoming) -> Layout | None:
        """The row, near the top of any table, that reads most like this kind's header."""
        layouts = (
            Layout(table, index, match_headers(texts, self.fields, file.options.map))
            for table in self.tables(file)
            for index, texts in _header_candidates(table)
        )
        best = max(layouts, key=lambda layout: len(layout.columns), default=None)
        return best if best and best.columns else None

    def missing(self, layout: Layout | None, file: Incoming) -> list[str]:
        given = {*(layout.columns if layout else ()), *file.options.set}
        return [field.name for field in self.fields if field.required and field.name not in given]

    def parse(self, file: Incoming, report: ImportReport) -> Parsed:
        layout = self._checked_layout(file, report)
        body = Body(layout, most_rows=self.most_rows)
        rows = Rows(sorted(layout.columns, key=layout.columns.__getitem__), report)
        today, latest, rejected_before = timezone.localdate(), date.min, report.rows_rejected
        for row in read_rows(layout, body, self.fields, file.options, report):
            if self.is_total(row):
                row.warn("skipped as a title, total or footer")
                report.rows -= 1
                continue
            try:
                self.clean(row, file)
            except RowError as error:
                report.reject(row.line, str(error))
                continue
            self.mask(row)
            identity = self.identity(row)
            self.prepare(row)
            rows.add(row, identity=identity, terms=self.terms(row), group=self.group(row))
            latest = max([latest, *(d for d in map(row.get, self.dated_by) if d and d <= today)])
            if len(rows) % limits.BATCH_ROWS == 0:
                file.progress("Reading rows", len(rows), body.size)
        rejected = report.rows_rejected - rejected_before
        if not rows:
            raise FileRefusedError(
                "No row could be read." if rejected else "It has a header and no rows."
            )
        return Parsed(
            content=rows,
            latest=None if latest == date.min else latest,
            headers=[layout.headers[layout.columns[name]] for name in rows.names],
            digest=rows.digest(),
            rows_rejected=rejected,
        )

    def store(self, parsed: Parsed, batch: Batch) -> None:
        scope = repr((self.scope(batch), batch.demo)).encode()
        timeless = repr((self.kind, batch.source.name)).encode()
        rows = NewRows(
            parsed.content, batch, lambda row: timeless if self.is_self_dated(row) else scope
        )
        batch.report.rows_known += len(parsed.content) - len(rows)
        batch.report.rows_added += len(rows)
        if rows:
            self.write(rows, batch)

    def _checked_layout(self, file: Incoming, report: ImportReport) -> Layout:
        names = [field.name for field in self.fields]
        for name in (*file.options.set, *file.options.map.values()):
            if name not in names and name != "-":
                raise FileRefusedError(
                    f"The kind {self.kind} has no field {quoted(name)}. It has: {', '.join(names)}."
                )
        layout = self.layout(file)
        missing = self.missing(layout, file)
        if layout is None or missing:
            wanted = missing or names[:1]
            raise FileRefusedError(
                f"No column holds {' or '.join(wanted)}, which the kind {self.kind} needs. "
                f'Name it with --map "Its header={wanted[0]}".'
            )
        present = {name_key(header) for header in layout.headers}
        for header in file.options.map:
            if name_key(header) not in present:
                report.note(f"The mapping names {quoted(header)}, which is not a header here.")
        used = set(layout.columns.values())
        unused = [text for index, text in enumerate(layout.headers) if text and index not in used]
        if unused:
            report.note(f"Columns not read: {', '.join(map(quoted, unused))}.")
        return layout


def _header_candidates(table: Table) -> Iterator[tuple[int, list[str]]]:
    for index, (_, texts) in enumerate(table.head[: limits.ROWS_ABOVE_HEADER + 1]):
        figures = sum(text.strip()[:1].isdigit() for text in texts)
        if index == 0 or figures <= len(texts) / 3:
            yield index, texts
