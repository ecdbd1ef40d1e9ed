"""Fictional assets, from the well let to the barely described, imported as any others are."""

from collections.abc import Iterator
from datetime import date, timedelta
from pathlib import Path
from string import Template

from dateutil.relativedelta import relativedelta
from django.db import transaction
from django.utils import timezone

from canonical.demo.records import rows_import
from fractional.models import Asset
from fractional.services.assets import document_attach

_TEXTS = Path(__file__).parent / "texts"
_COLUMNS = (
    "id, name, sponsor, use, structure, locality, rera number, price, leasable area, carpet area, "
    "ticket, investors, earning share, holding period, investor lock in, purchase costs, "
    "running costs, yield, target irr, acquisition fee, management fee, performance fee, hurdle, "
    "exit fee"
)
_ASSETS = (
    "rupak-tech-park, Rupak Tech Park, Namuna Yield Partners, office, SM REIT, Rupakwadi, , "
    "118 crore, 102000, 74000, 10 lakh, 860, 100%, 6, 0, 8.1 crore, 62 lakh, 9%, 13%, "
    "1%, 0.5%, 10%, 10%, 0%",
    "mrugjal-one, Mrugjal One, Swapna Fractions, office, SM REIT, Chitravadi, , "
    "42 crore, 30000, 21000, 5 lakh, 140, 80%, 5, 24, , , 10.5%, 19%, 3%, 2%, 20%, 7%, 2%",
    "chitra-business-bay, Chitra Business Bay, Namuna Yield Partners, office, SPV, Chitravadi, , "
    "64 crore, 54000, , 25 lakh, 190, , 5, 12, 4.4 crore, 38 lakh, 8.3%, 14%, 2%, 1%, 15%, 8%, 1%",
    "katha-corporate-house, Katha Corporate House, Udaharan Estates, office, SPV, Kathagaon, , "
    "27 crore, 25000, , 25 lakh, , , 7, , , , , , , 1%, , , ",
    "courtyard-residences, Courtyard Residences, Udaharan Estates, residential, SPV, Chitravadi, "
    "P00000000002, 9.6 crore, 14400, 11200, 10 lakh, 70, , 5, 36, 66 lakh, 5 lakh, 4.5%, 12%, "
    "2%, 1%, 10%, 8%, 1%",
    "kathagaon-logistics-yard, Kathagaon Logistics Yard, Swapna Fractions, warehouse, , Kathagaon, "
    ", 31 crore, , , 15 lakh, , , , , , , 11%, 17%, , , , , ",
)
# Tenant, unit, sq ft, rent per sq ft, escalation; then its start, lock-in and expiry, in months.
_LEASES = {
    "rupak-tech-park": (
        ("Namuna Software Ltd", "Floors 1 and 2", 28000, 88, "5%", -14, 46, 94),
        ("Kalpit Analytics Pvt Ltd", "Floor 3", 21000, 90, "15% every 3 years", -8, 52, 100),
        ("Udaharan Bank Ltd", "Ground floor", 18000, 96, "5%", -26, 34, 82),
        ("Drushtant Labs LLP", "Floor 4", 19000, 86, "5%", -20, 16, 64),
        ("Rupak Design Company", "Floor 5", 16000, 85, "4.5%", -30, 6, 30),
    ),
    "mrugjal-one": (
        ("Abhas Call Services Pvt Ltd", "Floors 1 to 3", 21000, 98, "5%", -46, -10, 14),
        ("Namuna Ekkar", "Suite 4", 1800, 90, "", -38, -26, -2),
        ("Vacant", "Floor 5", 7200, 0, "", 0, 0, 0),
    ),
    "chitra-business-bay": (
        ("Chitra Insurance Ltd", "Wing A", 32000, 82, "5%", -18, 18, 42),
        ("Kalpana Media Pvt Ltd", "Wing B", 22000, 80, "12% every 3 years", -5, 31, 55),
    ),
    "katha-corporate-house": (
        ("Katha Engineering Ltd", "Whole building", 25000, 77, "5%", -11, 49, 97),
    ),
    "courtyard-residences": (
        ("Namuna Stays Pvt Ltd", "Twelve flats", 10800, 24, "5%", -7, 17, 53),
        ("Kalpita Donkar", "Two flats", 1800, 25, "5%", -4, 2, 20),
        ("Drushtant Teenkar", "Two flats", 1800, 23, "", -9, -3, 2),
    ),
}
_DOCUMENTS = (
    ("rupak-tech-park", "title-report-rupak", "Title report on Rupak Tech Park"),
    ("mrugjal-one", "title-report-mrugjal", "Title report on Mrugjal One"),
    ("mrugjal-one", "term-sheet-mrugjal", "Term sheet of Mrugjal One"),
)


@transaction.atomic
def load() -> None:
    # Its dates follow today's, so a second load on another day would be a second rent roll.
    if Asset.objects.filter(is_demo=True, slug__in=_LEASES).exists():
        return
    today = timezone.localdate()
    stated = today - timedelta(days=20)
    terms: list[dict[str, object]] = [
        dict(zip(_COLUMNS.split(", "), row.split(", "), strict=True)) for row in _ASSETS
    ]
    rows_import("term-sheets", terms, "term sheets", stated)
    rows_import("rent-rolls", _leases(today), "rent rolls", stated)
    for slug, name, title in _DOCUMENTS:
        text = Template((_TEXTS / f"{name}.txt").read_text(encoding="utf-8"))
        written = text.substitute(dated=f"{stated:%d/%m/%Y}", searched_from=today.year - 30)
        asset = Asset.objects.get(slug=slug)
        report = document_attach(
            asset=asset, name=f"demo-{name}.txt", data=written.encode(), actor="demo", title=title
        )
        if report.status != "imported":
            raise RuntimeError(report.as_text())


def _leases(today: date) -> Iterator[dict[str, object]]:
    for slug, leases in _LEASES.items():
        for tenant, unit, area, rate, escalation, *months in leases:
            days = [today + relativedelta(months=each, day=1) if rate else "" for each in months]
            yield {
                "asset": slug,
                "tenant": tenant,
                "unit": unit,
                "area (sq ft)": area,
                "monthly rent": area * rate or "",
                "escalation": escalation,
                **dict(zip(("start", "lock-in ends", "expiry"), days, strict=True)),
                "deposit": 6 * area * rate or "",
            }
