"""Fictional certificates, filings and title reports, imported as any others are."""

from datetime import date, timedelta
from pathlib import Path
from string import Template

from dateutil.relativedelta import relativedelta
from django.utils import timezone

from canonical.importing import ImportOptions
from canonical.models import Project
from canonical.services.fiction import fiction_import
from documents.models.library import Document
from documents.services.library import documents_remove

KALPIT_GREENS = "P00000000001"
CHITRAVADI_COURTYARD = "P00000000002"
_TEXTS = Path(__file__).parent / "texts"


def load() -> None:
    # Their dates follow today's, so a second load on another day would be a second set.
    if Document.objects.filter(is_demo=True, entities__key=KALPIT_GREENS).exists():
        return
    today = timezone.localdate()
    kalpit, courtyard = (_particulars(number) for number in (KALPIT_GREENS, CHITRAVADI_COURTYARD))
    # A month or more from either snapshot of the register, so that neither is contradicted.
    revised, reported = today - timedelta(days=130), today - timedelta(days=50)
    quarter_end = reported + relativedelta(month=(reported.month - 1) // 3 * 3 + 1, day=1, days=-1)
    for project in (kalpit, courtyard):
        _import("certificate", project)
        _import("form-b-v1", project)
    _import("form-b-v2", kalpit | {"filed": revised})
    progress = {"filed": reported, "quarter_end": quarter_end}
    _import("quarterly-report", kalpit | progress | {"booked": 181, "done": 61, "a": 74, "b": 48})
    _import(
        "quarterly-report", courtyard | progress | {"booked": 127, "done": 72, "a": 80, "b": 64}
    )
    _import("title-report-with-gap", kalpit | {"filed": revised}, name="title-report")
    _import("title-report-clean", courtyard | {"filed": revised}, name="title-report")


def remove() -> None:
    documents_remove(documents=Document.objects.filter(is_demo=True))


def _particulars(number: str) -> dict[str, object]:
    project = Project.objects.select_related("entity", "developer", "place").get(rera_number=number)
    registered = project.registration_date or project.as_of
    return {
        "number": number,
        "name": project.entity.name,
        "promoter": project.developer,
        "place": project.place,
        "pincode": project.pincode,
        "units": project.units_total,
        "registered": registered,
        "proposed": project.completion_date_proposed,
        "due": project.completion_date,
        "searched_from": timezone.localdate().year - 30,
        "bought": registered - timedelta(days=320),
        "mortgaged": registered + timedelta(days=150),
        **{
            f"years_{age}": registered - timedelta(days=age * 365 + age * 7)
            for age in (7, 12, 16, 23)
        },
    }


def _import(text: str, values: dict[str, object], name: str = "") -> None:
    written = {
        key: f"{value:%d/%m/%Y}" if isinstance(value, date) else value
        for key, value in values.items()
    }
    template = Template((_TEXTS / f"{text}.txt").read_text(encoding="utf-8"))
    report = fiction_import(
        name=f"demo-{name or text}-{values['number']}.txt",
        text=template.substitute(written),
        options=ImportOptions(demo=True, kind="document"),
    )
    if not report.added["observations"]:
        raise RuntimeError(report.as_text())
