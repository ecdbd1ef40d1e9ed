"""Read a table's rows into typed values, once its header is known."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any

from canonical.importing.body import Body, Layout
from canonical.importing.options import ImportOptions
from canonical.importing.report import ImportReport
from canonical.parsing import cells, dates, limits
from canonical.parsing.errors import FileRefusedError, RowError
from canonical.parsing.headers import Field, header_words
from compliance.pii import redact
from proppie.text import squeeze

WITHHELD = "[withheld]"

_DATED = (dates.day, dates.period_end)
_NUMERIC = (cells.number, cells.count, cells.money, cells.area_sqm)
_MAY_IDENTIFY = re.compile(r"(\d\D?){4}|@")
_CELLS_REMEMBERED = 2_000


@dataclass(slots=True)
class Row:
    line: int
    # Typed values by field. A blank or unreadable cell has no entry.
    values: dict[str, Any]
    # By field, the text that a citation will show. `mask` may change it.
    shown: dict[str, str]
    report: ImportReport
    # How many rows above this one have the same identity.
    repeat: int = 0
    # How many different rows above this one have the same terms.
    nth: int = 0
    identity: bytes = b""
    group: str = ""
    record_id: int = 0

    def __getitem__(self, name: str) -> Any:
        return self.values[name]

    def get(self, name: str, default: Any = None) -> Any:
        return self.values.get(name, default)

    def warn(self, cause: str, example: str = "") -> None:
        self.report.warn(self.line, cause, example)

    def drop(self, *names: str, cause: str) -> None:
        """Leave values out and say why; the row stays."""
        if dropped := [str(self.values.pop(name)) for name in names if name in self.values]:
            self.warn(cause, ", ".join(dropped)[:60])


@dataclass
class _Column:
    field: Field
    index: int
    header: str
    parse: Callable[[str], Any]
    # Most columns repeat a few values, so each distinct cell is read once.
    seen: dict[str, tuple[str, Any]]

    def read(self, cell: str) -> tuple[str, Any]:
        """The cell as shown, and its value: None if blank, or the error."""
        shown, text = squeeze(cell).encode(errors="replace").decode(), cells.tidy(cell)
        shown = shown.replace("\x00", "")
        value: Any
        try:
            if len(text) > limits.CELL_CHARACTERS:
                raise RowError(f"it is longer than {limits.CELL_CHARACTERS:,} characters")
            value = self.parse(text) if text else None
        except RowError as error:
            value = RowError("it cannot be read" if self.field.private else _redacted(str(error)))
        if self.field.private:
            shown = shown and WITHHELD
        elif self.field.parse is cells.text and isinstance(value, str):
            if (clean := _redacted(value)) != value:
                shown = value = clean
        elif isinstance(value, RowError):
            shown = _redacted(shown[:200])
        if len(self.seen) >= _CELLS_REMEMBERED:
            self.seen.clear()
        self.seen[cell] = shown, value
        return shown, value


def read_rows(
    layout: Layout,
    body: Body,
    fields: tuple[Field, ...],
    options: ImportOptions,
    report: ImportReport,
) -> Iterator[Row]:
    columns = _columns(layout, body, fields, options, report)
    constants = _constants(fields, options)
    required = [field.name for field in fields if field.required]
    for line, texts in body.rows(report):
        row = Row(line, dict(constants), {}, report)
        faults = {}
        for column in columns:
            cell, name = texts[column.index], column.field.name
            row.shown[name], value = column.seen.get(cell) or column.read(cell)
            if isinstance(value, RowError):
                faults[name] = column.header, str(value)
                row.values.pop(name, None)
            elif value is not None:
                row.values[name] = value
        if missing := next((name for name in required if name not in row.values), None):
            report.reject(line, ": ".join(faults.get(missing, (missing, "it is blank"))))
            continue
        if len(faults) >= max(3, len(row.values) / 3):
            example = ": ".join(next(iter(faults.values())))
            report.reject(line, f"{len(faults)} cells do not fit their columns ({example})")
            continue
        for header, cause in faults.values():
            row.warn(f"{header} was unreadable and left out", cause)
        yield row


def _redacted(text: str) -> str:
    return redact(text) if _MAY_IDENTIFY.search(text) else text


def _columns(
    layout: Layout,
    body: Body,
    fields: tuple[Field, ...],
    options: ImportOptions,
    report: ImportReport,
) -> list[_Column]:
    by_name = {field.name: field for field in fields}
    placed = [(by_name[name], index) for name, index in layout.columns.items()]
    dated = [index for field, index in placed if field.parse in _DATED]
    marks = {
        index: cells.DecimalMark()
        for field, index in placed
        if field.numeric or field.parse in _NUMERIC
    }
    order = _survey(body, [] if options.date_order else dated, marks) or options.date_order
    if order and not options.date_order:
        report.note(f"Dates are {'day' if order == 'dmy' else 'month'} first, as its values show.")
    if with_commas := _decimal_comma_columns(marks):
        report.note("Numbers have a decimal comma, as its values show.")
    columns, headers = [], layout.headers
    for column_field, index in sorted(placed, key=lambda pair: pair[1]):
        parse = _fitted(column_field.parse, headers[index], order)
        if index in with_commas:
            parse = partial(_after_comma, parse)
        columns.append(_Column(column_field, index, headers[index], parse, seen={}))
    return columns


def _survey(
    body: Body, dated: list[int], marks: dict[int, cells.DecimalMark]
) -> dates.DateOrder | None:
    """In one pass, settle the order of the whole file's dates and weigh its figures."""

    def dated_cells() -> Iterator[tuple[int, str]]:
        for line, texts in body.rows(ImportReport("unheard")):
            for index, mark in marks.items():
                mark.add(texts[index])
            yield from ((line, texts[index].strip()) for index in dated if texts[index])

    return dates.order_of(dated_cells()) if dated or marks else None


def _decimal_comma_columns(marks: dict[int, cells.DecimalMark]) -> set[int]:
    """A column whose own figures prove nothing follows the others, if they agree."""
    usual = "," if {mark.proven for mark in marks.values()} - {""} == {","} else "."
    return {index for index, mark in marks.items() if (mark.proven or usual) == ","}


def _fitted(
    parse: Callable[..., Any], header: str, order: dates.DateOrder | None
) -> Callable[[str], Any]:
    """Tell a parser the file's date order, or the unit that the header names."""
    if parse in _DATED:
        return partial(parse, order=order)
    if parse is cells.money:
        return partial(parse, scale=cells.money_scale(header_words(header)))
    if parse is cells.area_sqm and (unit := cells.area_unit(" ".join(header_words(header)))):
        return partial(parse, unit=unit)
    return parse


def _after_comma(parse: Callable[[str], Any], cell: str) -> Any:
    return parse(cells.with_decimal_point(cell))


def _constants(fields: tuple[Field, ...], options: ImportOptions) -> dict[str, Any]:
    constants = {}
    for known in fields:
        if text := cells.tidy(options.set.get(known.name, "")):
            try:
                constants[known.name] = _fitted(known.parse, "", options.date_order)(text)
            except RowError as error:
                raise FileRefusedError(f"--set {known.name}: {error}.") from error
    return constants
