from collections.abc import Iterator
from uuid import UUID

from django.utils.translation import gettext_lazy as _

from broker.models.pages import SharedReport
from compliance.registry import File, Kind, json_file


class SharedReports(Kind):
    name, model, title = "shared_reports", SharedReport, _("Reports that you have shared")
    dated_by = touched_by = "shared_at"

    def export(self, owner: UUID) -> Iterator[File]:
        reports = [
            {
                "title": report.title,
                "link": report.get_absolute_url(),
                "shared_at": report.shared_at,
                "text": report.folio.text,
            }
            for report in self.rows(owner)
        ]
        if reports:
            yield json_file(self.name, reports)


KINDS = [SharedReports()]
