"""One registered deed as facts. No party is ever named."""

from collections.abc import Collection

from django.utils.translation import gettext as _

from canonical.models import Transaction
from canonical.selectors.readings import record_passport
from proppie import catalogue
from proppie.facts import Fact, Subject

# The attribute under which each column of a deed is reported.
DEED_COLUMNS = {
    "deed_type": "deed",
    "deed_date": "day",
    "deed_consideration": "consideration",
    "deed_market_value": "market_value",
    "deed_area": "area_sqm",
    "deed_rate": "rate",
    "deed_rent": "rent",
}


def deeds_by_id(ids: Collection[int]) -> dict[int, Transaction]:
    """With all that `deed_facts` reads."""
    return Transaction.objects.select_related("source", "record__file").in_bulk(ids)


def deed_subject(deed: Transaction) -> Subject:
    name = _("Deed in %s") % (deed.project_name or deed.locality)
    return Subject(name=name, kind="transaction", key=f"transaction:{deed.pk}")


def deed_facts(deed: Transaction) -> list[Fact]:
    subject = deed_subject(deed)
    passport = record_passport(deed.record, deed.source, as_of=deed.day or deed.record.file.as_of)
    values = {attribute: getattr(deed, column) for attribute, column in DEED_COLUMNS.items()}
    return [
        Fact(
            subject=subject,
            attribute=attribute,
            value=round(value, 2) if isinstance(value, float) else value,
            unit=catalogue.get(attribute).unit,
            passport=passport,
        )
        for attribute, value in values.items()
        if value is not None
    ]
