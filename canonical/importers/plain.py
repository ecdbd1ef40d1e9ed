"""PropPie's own CSV, for any attribute of the catalogue: a row per value, or a column each."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterator
from copy import copy
from dataclasses import replace
from functools import cache, partial
from typing import Any

from django.utils import timezone
from rapidfuzz import process

from canonical.identity import developer_key
from canonical.importing import (
    Batch,
    Field,
    ImportReport,
    Incoming,
    NewRows,
    Parsed,
    Row,
    RowError,
    TableImporter,
)
from canonical.importing.body import Layout
from canonical.importing.register_fields import PROJECT_FIELDS
from canonical.models import Entity
from canonical.parsing import cells, dates, register
from canonical.parsing.errors import quoted
from canonical.parsing.tables import Split
from canonical.selectors.places import place_index
from canonical.services.projects import developers_ensure
from canonical.services.sources import source_ensure
from canonical.services.store import Claim, aliases_add
from compliance.pii import redact
from proppie import catalogue
from proppie.catalogue import Attribute
from proppie.facts import Unit
from proppie.text import name_key

_ABOUT = (
    Field(
        "entity",
        ("entity", "entity key", "subject", "rera number", "rera id", "place", "developer"),
        required=True,
    ),
    Field("as_of", ("as of", "as of date", "as on", "date"), dates.period_end),
    Field("source", ("source name",)),
    Field("qualifier"),
)
_ABOUT_NAMES = {field.name for field in _ABOUT}
_PARSERS: dict[Unit, Callable[..., Any]] = {
    **dict.fromkeys(
        (Unit.INR, Unit.INR_PER_SQFT, Unit.INR_PER_SQM, Unit.INR_PER_MONTH), cells.money
    ),
    Unit.COUNT: cells.count,
    Unit.SQM: cells.area_sqm,
    Unit.DATE: dates.day,
    Unit.YES_NO: cells.yes_no,
    Unit.TEXT: cells.text,
    Unit.PASSAGE: cells.text,
}
_NOT_NUMERIC = {Unit.DATE, Unit.YES_NO, Unit.TEXT, Unit.PASSAGE}
_LONGEST = {"source": 180, "qualifier": 200}


class PlainImporter(TableImporter):
    default_source = "Operator's file"
    dated_by = ("as_of",)

    def is_self_dated(self, row: Row) -> bool:
        return "as_of" in row.values

    def clean(self, row: Row, file: Incoming) -> None:
        said = _said(row)
        if not said:
            raise RowError("it gives no value that can be read")
        if cells.tidy(row.shown.get("as_of", "")) and "as_of" not in row.values:
            raise RowError(f"its date, {quoted(row.shown['as_of'])}, cannot be read")
        if "as_of" in row.values and row["as_of"] > timezone.localdate():
            raise RowError(f"its date, {row['as_of']}, is in the future")
        for name, most in _LONGEST.items():
            if len(row.get(name, "")) > most:
                raise RowError(f"its {name} is longer than {most} characters")
        subjects = sorted({catalogue.get(key).subject for key in said})
        if len(subjects) > 1:
            raise RowError(f"it mixes attributes of a {' and a '.join(subjects)}")
        key = _entity_key(row["entity"], subjects[0], demo=file.options.demo)
        if subjects == [Entity.Kind.PROJECT] and not register.USUAL_RERA_NUMBER.fullmatch(key):
            row.warn("the RERA number has an unusual form, and was kept", key)
        row.values["key"] = subjects[0], key

    def identity(self, row: Row) -> object:
        values = row.values | {"entity": ""}
        return sorted((name, str(value).casefold()) for name, value in values.items())

    def group(self, row: Row) -> str:
        return row["key"][1]

    def write(self, rows: NewRows, batch: Batch) -> None:
        for some in rows.batches:
            self._observe([row for row in some if not row.repeat], batch)

    def _observe(self, rows: list[Row], batch: Batch) -> None:
        ids = _entities_ensure(rows, batch)
        by_source: dict[str, list[Claim]] = defaultdict(list)
        for row in rows:
            subject, key = row["key"]
            said, qualifier = _said(row), row.get("qualifier", "")
            about = {"record_id": row.record_id, "as_of": row.get("as_of", batch.as_of)}
            claims = by_source[row.get("source")]
            claims += [
                Claim(ids[key], *each, qualifier=qualifier, **about) for each in said.items()
            ]
            if subject == Entity.Kind.PROJECT:
                claims.append(Claim(ids[key], "rera_number", key, **about))
        kind = batch.options.source_kind or self.source_kind
        for name, claims in by_source.items():
            source = source_ensure(name=name, kind=kind, demo=batch.demo) if name else None
            batch.observations_add(claims, source=source)


class LongForm(PlainImporter):
    kind = "plain"
    description = "Any attribute of a project, developer or place, one value to a row"
    fields = (
        *_ABOUT,
        Field("attribute", ("attribute key", "attribute name", "field"), str, required=True),
        Field("value", (), str, required=True),
    )

    def parse(self, file: Incoming, report: ImportReport) -> Parsed:
        """The value column holds every type, so settle its dates and decimal marks first."""
        layout = self.layout(file)
        if layout is None or not {"attribute", "value"} <= layout.columns.keys():
            return super().parse(file, report)
        order = file.options.date_order or dates.order_of(_dated_cells(layout))
        figures = (cells.tidy(said["value"]) for _, said, is_figure in _values(layout) if is_figure)
        settled = copy(file)
        if cells.decimal_mark(figures) == ",":
            settled.tables = [replace(layout.table, scan=partial(_with_points, layout))]
        settled.options = file.options.model_copy(update={"date_order": order})
        return super().parse(settled, report)

    def clean(self, row: Row, file: Incoming) -> None:
        attribute = _attribute_named(row.values.pop("attribute"))
        parse, text = _parser(attribute), row.values.pop("value")
        if parse is cells.text:
            text = row.shown["value"] = redact(text)
        order = {"order": file.options.date_order} if parse is dates.day else {}
        row.values[attribute.key] = parse(text, **order)
        super().clean(row, file)


class WideForm(PlainImporter):
    kind = "plain-wide"
    description = "Any attributes of projects, developers or places, one to a column"

    def __init__(self) -> None:
        columns = (Field(a.key, (a.key, a.label, a.label_mr), _parser(a)) for a in _importable())
        self.fields = (*_ABOUT, *columns)

    def accepts(self, found: Collection[str]) -> bool:
        return bool(set(found) - _ABOUT_NAMES)


def _values(layout: Layout) -> Iterator[tuple[Split, dict[str, str], bool]]:
    """Each row of the long form, its cells by field, and whether its value is a figure."""
    for split in layout.table.scan():
        said = {name: "".join(split.cells[at : at + 1]) for name, at in layout.columns.items()}
        unit = _unit_of(said["attribute"])
        yield split, said, bool(said["value"] and unit and unit not in _NOT_NUMERIC)


def _unit_of(name: str) -> Unit | None:
    attribute = _by_name().get(name_key(name))
    return attribute.unit if attribute else None


def _dated_cells(layout: Layout) -> Iterator[tuple[int, str]]:
    header_line, _ = layout.table.head[layout.header_index]
    for split, said, _ in _values(layout):
        if split.line > header_line:
            yield split.line, said.get("as_of", "")
            if _unit_of(said["attribute"]) == Unit.DATE:
                yield split.line, said["value"]


def _with_points(layout: Layout) -> Iterator[Split]:
    for split, said, is_figure in _values(layout):
        texts = list(split.cells)
        if is_figure:
            texts[layout.columns["value"]] = cells.with_decimal_point(said["value"])
        yield split._replace(cells=texts)


def _importable() -> list[Attribute]:
    return [
        attribute
        for attribute in catalogue.attributes().values()
        if not attribute.derived
        and attribute.subject in Entity.Kind.values
        and attribute.key not in {"rera_number", *_ABOUT_NAMES}
    ]


@cache
def _by_name() -> dict[str, Attribute]:
    by_label = {name_key(name): a for a in _importable() for name in (a.label, a.label_mr)}
    return by_label | {name_key(attribute.key): attribute for attribute in _importable()}


def _attribute_named(name: str) -> Attribute:
    if attribute := _by_name().get(name_key(name)):
        return attribute
    if name in catalogue.attributes():
        raise RowError(f"{name} is computed or is the entity's key, so it cannot be imported")
    near = process.extractOne(name.lower(), [each.key for each in _importable()], score_cutoff=75)
    hint = f"; the nearest is {near[0]}" if near else ""
    raise RowError(f"{quoted(name)} is not an attribute{hint}")


def _parser(attribute: Attribute) -> Callable[..., Any]:
    if attribute.choices:
        return partial(_choice, attribute.choices)
    of_register = (field.parse for field in PROJECT_FIELDS if field.name == attribute.key)
    return next(of_register, _PARSERS.get(attribute.unit, cells.number))


def _choice(choices: tuple[str, ...], cell: str) -> str:
    for choice in choices:
        if name_key(choice) == name_key(cell):
            return choice
    raise RowError(f"{quoted(cell)} is not one of {', '.join(choices)}")


def _said(row: Row) -> dict[str, Any]:
    return {key: value for key, value in row.values.items() if key not in {*_ABOUT_NAMES, "key"}}


def _entity_key(text: str, subject: str, *, demo: bool) -> str:
    held = Entity.objects.filter(kind=subject, is_demo=demo).values_list("key", flat=True)
    if ":" in text and (key := held.filter(key__iexact=text).first()):
        return key
    if subject == Entity.Kind.PROJECT:
        try:
            return register.rera_number(text)
        except RowError as error:
            raise RowError(f"name a project by its RERA number, not {quoted(text)}") from error
    if subject == Entity.Kind.DEVELOPER and name_key(text) and ":" not in text:
        if register.USUAL_RERA_NUMBER.fullmatch(text.upper()):
            raise RowError(f"the attribute is a developer's, and {text} is a project")
        return developer_key(text, demo=demo)
    known = place_index().find(text) if subject == Entity.Kind.PLACE else None
    if known and (key := held.filter(pk=known.id).first()):
        return key
    raise RowError(f"no {subject} is known as {quoted(text)}")


def _entities_ensure(rows: list[Row], batch: Batch) -> dict[str, int]:
    """Projects and developers are made if they are new. Other kinds were found by `clean`."""
    names: dict[str, dict[str, str]] = {Entity.Kind.PROJECT: {}, Entity.Kind.DEVELOPER: {}}
    for row in rows:
        subject, key = row["key"]
        if subject in names:
            is_name = subject == Entity.Kind.DEVELOPER and ":" not in row["entity"]
            names[subject][key] = row["entity"] if is_name else key
    ids = dict(Entity.objects.filter(key__any={r["key"][1] for r in rows}).values_list("key", "pk"))
    for kind, named in names.items():
        ids |= batch.entities_ensure(kind=kind, names=named)
    spellings = (name for key, name in names[Entity.Kind.DEVELOPER].items() if name != key)
    developers_ensure(spellings=spellings, demo=batch.demo)
    aliases_add(
        names=((ids[r["key"][1]], r["project_name"]) for r in rows if r.get("project_name"))
    )
    return ids


IMPORTERS = (LongForm(), WideForm())
