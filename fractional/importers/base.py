import re
from collections.abc import Callable
from contextlib import suppress
from copy import copy
from dataclasses import replace
from datetime import date
from typing import Any

from django.utils import timezone

from canonical.importing import (
    Batch,
    Change,
    Field,
    FileRefusedError,
    ImportReport,
    Incoming,
    Parsed,
    Row,
    RowError,
    TableImporter,
)
from canonical.importing.rows import Layout
from canonical.parsing import cells, dates
from fractional.importers.cells import choice
from fractional.models import Asset
from fractional.provenance import SPONSORS_OWN, passport_stated
from fractional.services.assets import assets_outdate

STATED_BY = Field("stated_by", (), choice(sponsor="sponsor", independent="independent|third"))
_AS_ON = re.compile(r"\bas (?:on|of|at)\b[ :-]*(.+)", re.IGNORECASE)


def column(
    name: str, synonyms: str, parse: Callable[..., Any] = cells.text, **options: bool
) -> Field:
    return Field(name, tuple(synonyms.split(", ")), parse, **options)


class StatementImporter(TableImporter):
    """A file of someone's statements about assets: the sponsor's, unless it says otherwise."""

    default_source = SPONSORS_OWN.capitalize()
    # The file's own header for each field, which may name a unit.
    headers: dict[str, str]

    def parse(self, file: Incoming, report: ImportReport) -> Parsed:
        reader, layout = copy(self), self.layout(file)
        found = {name: layout.headers[at] for name, at in layout.columns.items()} if layout else {}
        reader.headers = {field.name: found.get(field.name, "") for field in self.fields}
        parsed = TableImporter.parse(reader, file, report)
        return replace(parsed, latest=_date_in_title(layout)) if layout else parsed

    def passport(self, row: Row, batch: Batch) -> dict[str, Any]:
        by_sponsor = row.get("stated_by") != "independent"
        if not (by_sponsor or batch.options.source):
            raise FileRefusedError("Name the independent source with --source.")
        return passport_stated(
            source=batch.source.name,
            locator=f"{batch.file.name}, row {row.line}",
            as_of=batch.as_of,
            by_sponsor=by_sponsor,
            demo=batch.demo,
            record_id=row.record_id,
        )


def _date_in_title(layout: Layout) -> date | None:
    """A roll is usually headed "As on 30 June 2026", and an old one must not replace a newer."""
    for _line, texts in layout.table.head[: layout.header_index]:
        if found := _AS_ON.search(" ".join(" ".join(texts)[:500].split())):
            with suppress(RowError):
                day = dates.day(found[1].strip(" .)"))
                return day if day <= timezone.localdate() else None
    return None


def asset_for(batch: Batch, *, slug: str, name: str) -> Asset:
    """The asset with this id, else the only one with this name, else a new and unsaved one."""
    asset = Asset.objects.filter(slug=slug).first()
    if asset is None and name:
        namesakes = Asset.objects.filter(name__iexact=name, is_demo=batch.demo)
        asset = namesakes[0] if len(namesakes) == 1 else None
    if asset and asset.is_demo != batch.demo:
        raise FileRefusedError(f"Real and fictional data never mix: {slug} belongs to the other.")
    return asset or Asset(slug=slug, name=(name or slug)[:200], is_demo=batch.demo)


def link(change: Change) -> None:
    """Deeds, listings, scores and documents all feed a summary, so any import may date one."""
    assets_outdate()
