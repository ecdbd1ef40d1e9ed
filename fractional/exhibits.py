"""The rent roll, the comparable sales and the parts of a score, as their citations open them."""

from typing import Any

from django.core.paginator import Paginator

from fractional.analysis.comparables import premises_rows
from fractional.selectors.assets import LEASE_TERMS, assets_shown, lease_facts
from proppie import catalogue, formats
from proppie.exhibits import ROWS_PER_PAGE, Exhibit, opener
from proppie.facts import Unit


@opener("rent_roll")
def rent_roll_open(*, page_number: int, asset_id: str) -> Exhibit | None:
    if (asset := assets_shown().filter(slug=asset_id).first()) is None:
        return None
    pages = Paginator(list(asset.leases.all()), ROWS_PER_PAGE)
    rows = []
    for lease in pages.get_page(page_number):
        facts = lease_facts(lease)
        texts = {
            name: f"{formats.value_text(f.value, f.unit, in_prose=False)} {f.qualifier}".strip()
            for name, f in facts.items()
        }
        where = ", ".join(filter(None, map(lease.passport.get, ("source", "locator"))))
        rows.append([str(lease), *(texts.get(name, "") for name in LEASE_TERMS), where])
    labels = [catalogue.label(f"lease_{name}") for name in LEASE_TERMS]
    note = "This is the rent roll as it is held today."
    return _table(["Tenant", *labels, "Source"], rows, note, pages.num_pages)


@opener("premises")
def premises_open(*, page_number: int, **query: Any) -> Exhibit | None:
    found = premises_rows(**query).order_by("value", "pk")
    columns = ("day", "locality", "carpet_sqft", "value", "record__file__name", "record__line")
    pages = Paginator(found.values_list(*columns), ROWS_PER_PAGE)
    rows = [
        [
            formats.day(day),
            locality,
            formats.value_text(round(area), Unit.SQFT) if area else "",
            formats.rupees(round(rate)),
            f"{file}, {line}",
        ]
        for day, locality, area, rate, file, line in pages.get_page(page_number)
    ]
    headings = ["Date", "Locality", "Carpet area", "Per sq ft", "Source row"]
    return _table(headings, rows, "These are the rows held today.", pages.num_pages)


@opener("asset_score")
def asset_score_open(*, page_number: int, parts: list[dict[str, Any]]) -> Exhibit | None:
    rows = [
        [part["name"], part["weight"], "not known" if part["points"] is None else part["points"]]
        for part in parts
    ]
    note = "A part that is not known is left out, and the others share its weight."
    return _table(["Part", "Weight", "Points"], rows, note)


def _table(columns: list[str], rows: list[Any], note: str, page_count: int = 1) -> Exhibit | None:
    context = {"columns": columns, "rows": rows, "note": note}
    return Exhibit("exhibits/rows.html", context, page_count) if rows else None
