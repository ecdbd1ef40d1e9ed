"""Asking prices and rents from listing portals."""

from collections.abc import Collection, Iterable
from decimal import Decimal
from itertools import islice
from statistics import median
from typing import Any

from canonical.deeds.areas import SQM_PER_UNIT, unit_named
from canonical.importing import (
    Batch,
    FileRefusedError,
    Incoming,
    NewRows,
    Row,
    RowError,
    TableImporter,
)
from canonical.market.columns import fingerprint, header_of
from canonical.market.fields import LISTING_FIELDS, SAYS_RENT
from canonical.market.placing import Placer
from canonical.market.screening import listing_flaw, listing_segment
from canonical.models.market import LeftOut, Listing, Segment
from canonical.parsing import limits
from canonical.parsing.register import is_in_maharashtra
from canonical.parsing.spools import Spool
from canonical.services.bulk import rows_copy
from proppie.catalogue import SourceKind
from proppie.formats import LAKH, SQM_PER_SQFT

# A file's median price tells rents from sales, unless it lies outside both of these.
_USUAL_RENTS = (1_000, 3 * LAKH)
_LEAST_USUAL_PRICE = 5 * LAKH
# Portals print a rent of ₹1,80,000 as "1.8 L", and scrapers keep only the figure.
_MOST_LAKHS_OF_RENT = 10
_SMALLEST_HOME_SQFT = 50


class Listings(TableImporter):
    kind = "listings"
    description = "Asking prices or rents, one listing a row"
    default_source = "Portal listings"
    source_kind = SourceKind.PORTAL
    dated_by = ("posted",)
    fields = LISTING_FIELDS
    most_rows = limits.STREAMED_ROWS

    def accepts(self, found: Collection[str]) -> bool:
        return "bedrooms" in found or (
            "locality" in found and bool({"carpet", "covered"} & {*found})
        )

    def clean(self, row: Row, file: Incoming) -> None:
        if row["price"] <= 0:
            raise RowError("its price is not above zero")

    def write(self, rows: NewRows, batch: Batch) -> None:
        places = Placer(batch).places(map(_where, rows))
        offer = "" if all("offer" in row.values for row in rows) else _offer_of_file(batch)
        repeats = 0
        for some in rows.batches:
            self._copy(some, batch, places, offer)
            repeats += sum(bool(row.repeat) for row in some if "listing_id" not in row.values)
        if repeats:
            batch.report.note(
                f"Rows that equal an earlier one and have no id all count ({repeats:,})."
            )

    def _copy(
        self, rows: list[Row], batch: Batch, places: dict[tuple[str, str], int | None], offer: str
    ) -> None:
        units = {name: unit_named(header_of(batch, name)) for name in ("carpet", "covered")}
        listings = []
        for row in rows:
            where = _where(row)
            listing = _listing(row, row.get("offer", offer), units)
            # Without an id, equal rows may be identical flats, and those are the most typical.
            is_repeat = row.repeat and "listing_id" in row.values
            if is_repeat:
                listing["flaw"] = listing["segment_flaw"] = LeftOut.REPEAT.value
            terms = fingerprint(places[where], self.identity(row), row.repeat)
            listings.append(
                listing
                | {"left_out": listing["flaw"], "fingerprint": terms, "known_from": batch.as_of}
                | {"source_id": batch.source.pk, "is_demo": batch.demo}
                | {"locality": (where[0] or batch.options.place)[:200], "place_id": places[where]}
                | {"day": min(row.get("posted", batch.as_of), batch.as_of)}
            )
        batch.report.added["listings"] += rows_copy(
            model=Listing, columns=list(listings[0]), rows=(list(row.values()) for row in listings)
        )


def _where(row: Row) -> tuple[str, str]:
    return row.get("locality", ""), row.get("city", "")


def _median_price(rows: Iterable[Row]) -> Decimal:
    prices: Spool[Decimal] = Spool()
    for row in rows:
        prices.add(row["price"], key=float(row["price"]))
    return median(islice(prices, (len(prices) - 1) // 2, len(prices) // 2 + 1))


def _offer_of_file(batch: Batch) -> str:
    if SAYS_RENT.search(header_of(batch, "price")):
        return "rent"
    usual = _median_price(batch.parsed.content)
    is_rent = _USUAL_RENTS[0] <= usual <= _USUAL_RENTS[1]
    if not is_rent and usual < _LEAST_USUAL_PRICE:
        raise FileRefusedError(
            f"Its usual price, {usual}, could be a rent or a sale price. Give --set offer=sale or "
            '--set offer=rent; if prices are in lakhs, head their column "price (lakh)".'
        )
    offer = "rent" if is_rent else "sale"
    batch.report.note(
        f"Assumed from its prices that these are for {offer}; --set offer= changes that."
    )
    return offer


def _listing(row: Row, offer: str, units: dict[str, str]) -> dict[str, Any]:
    price: Decimal = row["price"]
    if offer == "rent" and price < _MOST_LAKHS_OF_RENT:
        row.warn("a rent that had lost its unit was read as lakhs", str(price))
        price *= LAKH
    carpet, covered = (_sqft(row, name, units[name]) for name in ("carpet", "covered"))
    if carpet and covered and carpet > 2 * covered:
        row.warn("a carpet area far above the covered area was left out", f"{carpet:g}")
        carpet = None
    rate = float(price) / carpet if carpet and offer == "sale" else None
    bedrooms, layout = row.get("bedrooms", (None, ""))
    has_position = is_in_maharashtra(row.get("latitude"), row.get("longitude"))
    property_type = row.get("property_type", "")[:60]
    segment = listing_segment(property_type)
    flaw = listing_flaw(offer=offer, price=price, rate=rate, segment=segment)
    return {
        "record_id": row.record_id,
        "offer": offer,
        "price": price,
        "rate": rate,
        "carpet_sqft": carpet,
        "covered_sqft": covered,
        "bedrooms": bedrooms,
        "layout": layout or row.get("layout", "BHK" if bedrooms else "").upper()[:10],
        "property_type": property_type,
        "project_name": (row.get("project") or row.get("society", ""))[:255],
        "latitude": row["latitude"] if has_position else None,
        "longitude": row["longitude"] if has_position else None,
        "segment": segment,
        "segment_flaw": flaw,
        "flaw": flaw if segment == Segment.RESIDENTIAL else LeftOut.NOT_A_HOME.value,
    }


def _sqft(row: Row, name: str, header_unit: str) -> float | None:
    size, unit = row.get(name, (0, ""))
    sqft = round(size * SQM_PER_UNIT[unit or header_unit or "sqft"] / SQM_PER_SQFT, 2)
    if size and sqft < _SMALLEST_HOME_SQFT:
        row.warn("an area too small for a home was left out", f"{size:g}")
    return sqft if sqft >= _SMALLEST_HOME_SQFT else None


IMPORTERS = [Listings()]
