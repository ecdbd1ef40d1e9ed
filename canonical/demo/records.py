"""Write the fictional city's files, and import them as any others are."""

from collections.abc import Iterable
from datetime import date, timedelta

from django.db import transaction
from django.utils import timezone

from canonical.demo.fiction import city, market, register
from canonical.importing import ImportOptions
from canonical.models import Place
from canonical.services.fiction import csv_of, fiction_import
from canonical.services.places import places_save
from canonical.services.store import store_lock
from proppie.catalogue import SourceKind

_DEED_FILE_AGES = (730, 365, 180, 90, 0)


@transaction.atomic
def load() -> None:
    store_lock()
    # Its dates follow today's, so a second load on another day would be a second set of rows.
    if Place.objects.filter(entity__key=city.RUPAKWADI.key).exists():
        return
    places_save(entries=city.PLACES, is_demo=True)
    today = timezone.localdate()
    earlier, later = (today - age for age in register.SNAPSHOT_AGES)
    for as_of in (earlier, later):
        rows = register.snapshot(today, is_earlier=as_of == earlier)
        rows_import(f"projects-{as_of}", rows, "project register", as_of)
    rows_import("brochures", register.brochure(), "developers' brochures", later, SourceKind.OTHER)
    _deeds_import(today)
    rows_import("leases", market.leases(today), "Index II", today)
    rows_import("asking-prices", market.listings(today, offer="sale"), "sale listings", today)
    rows_import("asking-rents", market.listings(today, offer="rent"), "rental listings", today)
    rows_import("city-prices", market.city_series(today), "city price series", today)
    rows_import("ready-reckoner", market.reckoner(today), "ready reckoner", today)


def _deeds_import(today: date) -> None:
    """In several files, so that there is something to see as known on a past date."""
    deeds, before = list(market.deeds(today)), date.min
    for as_of in (today - timedelta(days=age) for age in _DEED_FILE_AGES):
        rows = [row for row in deeds if f"{before}" < str(row["registrationdate"]) <= f"{as_of}"]
        rows_import("deeds" if as_of == today else f"deeds-{as_of}", rows, "Index II", as_of)
        before = as_of


def rows_import(
    name: str,
    rows: Iterable[dict[str, object]],
    source: str,
    as_of: date,
    source_kind: SourceKind | None = None,
) -> None:
    options = ImportOptions(
        demo=True, source=f"Fictional {source}", source_kind=source_kind, as_of=as_of
    )
    fiction_import(name=f"demo-{name}.csv", text=csv_of(rows), options=options)
