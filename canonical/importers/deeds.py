"""Registered documents from IGR's Index II: search results, bulk exports and single extracts."""

from collections import Counter
from collections.abc import Collection
from contextlib import suppress
from dataclasses import asdict
from datetime import date

import regex
from django.utils import timezone
from django.utils.crypto import salted_hmac

from canonical.deeds.areas import Area, Basis, area_parse
from canonical.deeds.descriptions import Description, description_parse
from canonical.deeds.index2 import index2_parse
from canonical.deeds.kinds import DeedKind, deed_kind, is_leave_and_licence
from canonical.deeds.masking import description_mask
from canonical.deeds.offices import office_key
from canonical.importing import (
    Batch,
    Incoming,
    NewRows,
    Row,
    RowError,
    TableImporter,
)
from canonical.market.columns import fingerprint, header_of
from canonical.market.fields import DEED_FIELDS
from canonical.market.placing import Placer
from canonical.market.screening import transaction_flaw, transaction_segment
from canonical.models.market import LeftOut, Transaction
from canonical.parsing import dates, limits
from canonical.parsing.tables import Table, table_of
from canonical.services.bulk import instances_copy
from proppie.catalogue import SourceKind
from proppie.text import name_key

_PARTIES = ("sellers", "buyers")
_AMOUNTS = ("consideration", "market_value", "stamp_duty", "registration_fee", "rent", "deposit")
_LARGEST_EXTRACT = limits.MEGABYTE // 2


class Deeds(TableImporter):
    kind = "igr-documents"
    description = "Registered sales, leases and other deeds, one a row (IGR Index II)"
    default_source = "IGR Index-II"
    source_kind = SourceKind.REGISTER
    source_url = "https://freesearchigrservice.maharashtra.gov.in/"
    dated_by = ("registered", "executed")
    fields = DEED_FIELDS
    most_rows = limits.STREAMED_ROWS

    def accepts(self, found: Collection[str]) -> bool:
        telling = {"deed", "office", "stamp_duty", "market_value", "consideration", *_PARTIES}
        return len(telling.intersection(found)) >= 2 or {"deed", "rent"} <= set(found)

    def clean(self, row: Row, file: Incoming) -> None:
        has_office = not row.get("office", "0").replace(".", "").isdigit()
        if not (has_office or row.values.keys() & {"executed", "registered", *_AMOUNTS}) and (
            row.get("deed", "0").isdigit()
        ):
            raise RowError("it names no document; it may be the page numbers of a search result")
        today = timezone.localdate()
        future = [name for name in self.dated_by if row.get(name, today) > today]
        row.drop(*future, cause="a date in the future was left out")
        negative = [name for name in _AMOUNTS if row.get(name, 0) < 0]
        row.drop(*negative, cause="a negative amount was left out")

    def mask(self, row: Row) -> None:
        if row.shown.get("description"):
            parties = [row.get(side, "") for side in _PARTIES]
            masked = description_mask(row.shown["description"], parties=parties)
            row.values["description"] = row.shown["description"] = masked

    def identity(self, row: Row) -> object:
        # Deeds can differ in their parties alone. The hash is keyed, so no name can be guessed.
        parties = name_key("".join(row.get(side, "") for side in _PARTIES))
        return super().identity(row), salted_hmac("deed parties", parties).hexdigest()

    def scope(self, batch: Batch) -> object:
        return batch.source.name, name_key(batch.options.place)

    def prepare(self, row: Row) -> None:
        for side in _PARTIES:
            row.values.pop(side, None)
        about = row.values["about"] = description_parse(row.get("description", ""))
        row.values["where"] = row.get("village") or about.village, row.get("city", "")

    def terms(self, row: Row) -> object:
        """The nth deed with these terms here is the nth in another file."""
        terms = [row.get(name) for name in ("executed", "consideration", "area", "village")]
        return deed_kind(row.get("deed", "")), _day(row), *terms

    def write(self, rows: NewRows, batch: Batch) -> None:
        places = Placer(batch).places(row["where"] for row in rows)
        header = header_of(batch, "area")
        flaws: Counter[str] = Counter()
        has_labels = False
        for some in rows.batches:
            deeds = [_placed(row, places[row["where"]], header, batch) for row in some]
            batch.report.added["transactions"] += instances_copy(model=Transaction, instances=deeds)
            flaws.update(deed.flaw for deed in deeds if deed.flaw)
            has_labels |= any(deed.deed_label for deed in deeds)
        if flaws:
            reasons = ", ".join(f"{reason} ({count:,})" for reason, count in flaws.most_common())
            batch.report.note(f"Stored, but left out of medians: {reasons}.")
        if not has_labels:
            batch.report.note("If every row is a sale, import it again with --set deed=sale.")


class Extract(Deeds):
    kind = "igr-extract"
    description = "One Index II extract, as text or a saved page"

    def tables(self, file: Incoming) -> list[Table]:
        if file.content.size > _LARGEST_EXTRACT or "मोबदला" not in file.text:
            return []
        extract = index2_parse(file.page.text(separator="\n") if file.page else file.text)
        if extract is None:
            return []
        items = asdict(extract)
        for name in self.dated_by:
            with suppress(RowError):
                items[name] = dates.day(items[name], "dmy").isoformat()
        return [table_of([(0, list(items)), (1, list(items.values()))])]


def _day(row: Row) -> date | None:
    return row.get("executed") or row.get("registered")


def _area(row: Row, about: Description, header: str) -> Area | None:
    """The description says what its area measures, and the column seldom does."""
    column = area_parse(row.get("area", ""), header=header)
    if column is None and regex.search("[1-9]", regex.sub(r"^\d\)", "", row.get("area", ""))):
        row.warn("an area with no unit was left out", row["area"][:40])
    if about.area and about.area.basis in (Basis.CARPET, Basis.BUILT_UP):
        return about.area
    return column if column and column.sqm else about.area


def _placed(row: Row, place_id: int | None, area_header: str, batch: Batch) -> Transaction:
    about = row["about"]
    deed = _transaction(row, about, _area(row, about, area_header))
    deed.source_id, deed.is_demo, deed.known_from = batch.source.pk, batch.demo, batch.as_of
    deed.locality, deed.place_id = (row["where"][0] or batch.options.place)[:200], place_id
    if not row.repeat:
        _identify(deed, row)
    deed.segment = transaction_segment(deed, about)
    repeat = LeftOut.REPEAT.value if row.repeat else ""
    deed.left_out = deed.flaw = repeat or transaction_flaw(deed, about)
    deed.segment_flaw = repeat or transaction_flaw(deed, about, among=deed.segment)
    return deed


def _transaction(row: Row, about: Description, area: Area | None) -> Transaction:
    label = row.get("deed", "")
    deed = Transaction(
        record_id=row.record_id,
        day=_day(row),
        deed=deed_kind(label).value,
        deed_label=label[:120],
        office=row.get("office", "")[:120],
        document_number=row.get("number", "")[:40],
        project_name=row.get("project", about.project_name)[:255],
        **{name: row.get(name) for name in _AMOUNTS},
    )
    if area:
        deed.area_sqm, deed.area_basis = area.sqm, area.basis.value
        deed.carpet_sqft = area.carpet_sqft(deed.day)
    if deed.deed == DeedKind.SALE and deed.consideration and deed.carpet_sqft:
        deed.rate = float(deed.consideration) / deed.carpet_sqft
    if deed.deed == DeedKind.LEASE:
        deed.rent, deed.deposit = deed.rent or about.rent, deed.deposit or about.deposit
        # On a licence these two columns hold rent and deposit; on a long lease, a premium.
        if is_leave_and_licence(label) and not deed.rent:
            deed.rent, deed.deposit = deed.consideration, deed.deposit or deed.market_value
    return deed


def _identify(deed: Transaction, row: Row) -> None:
    """Give it the keys by which the same document is known in another file."""
    if deed.day is None:
        return
    if deed.office and deed.document_number:
        number = deed.document_number.partition("/")[0].lstrip("0")
        year = row.get("registered", deed.day).year
        deed.document_key = f"{office_key(deed.office)}/{year}/{number}"
    price = None if deed.deed == DeedKind.LEASE else deed.consideration
    if deed.area_sqm or price:
        where = deed.place_id or name_key(deed.locality)
        area = round(deed.area_sqm or 0, 1)
        deed.fingerprint = fingerprint(where, deed.deed, deed.day, area, price, row.nth)


IMPORTERS = [Deeds(), Extract()]
