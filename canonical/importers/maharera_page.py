"""One project's page, saved from MahaRERA's old portal."""

from functools import partial

from canonical.importers.maharera import RegisterImporter
from canonical.importing import Batch, Field, Incoming, NewRows, Row, RowError
from canonical.importing.register_fields import PROJECT_FIELDS
from canonical.parsing import cells, dates, register
from canonical.parsing.headers import match_headers
from canonical.parsing.project_page import page_entries
from canonical.parsing.tables import Table, table_of
from canonical.services.store import Claim

_LABELS = (
    *(field for field in PROJECT_FIELDS if field.name != "rera_number"),
    Field("building_slabs", ("number of slab of super structure",), cells.count),
    Field("building_work_done", (), cells.number),
    Field("amenity_work_done", (), cells.number),
    Field("flat_type_carpet_area", (), cells.area_sqm),
    Field("flat_type_units", (), cells.count),
    Field("flat_type_booked", (), cells.count),
)
_HEADERS = ["Project name", "Pincode", "Part", "Label", "Value"]
# The page shows neither. A number that appears on it is an agent's.
_FROM_OPERATOR = ("rera_number", "registration_status")


class ProjectPage(RegisterImporter):
    kind = "maharera-page"
    description = "A project's page saved from the old MahaRERA portal; --set its rera_number"
    fields = (
        Field("rera_number", (), register.rera_number),
        Field("registration_status", (), register.standing),
        Field("project_name", required=True),
        Field("pincode", (), cells.pincode),
        Field("part"),
        Field("label", required=True),
        Field("value", required=True),
    )

    def tables(self, file: Incoming) -> list[Table]:
        entries = page_entries(file.page) if file.page is not None else []
        known = [entry for entry in entries if _field_of(entry[1]) and cells.tidy(entry[2])]
        whole = {_field_of(label): value for part, label, value in reversed(known) if not part}
        about = {field.name: value for field, value in whole.items() if field}
        if "project_name" not in about:
            return []
        project = [about["project_name"], about.get("pincode", "")]
        return [table_of(enumerate([list(_HEADERS), *([*project, *entry] for entry in known)]))]

    def clean(self, row: Row, file: Incoming) -> None:
        super().clean(row, file)
        field = _field_of(row["label"])
        if field is None:
            raise RowError("its label is not known")
        parse = partial(dates.day, order="dmy") if field.parse is dates.day else field.parse
        row.values |= {"attribute": field.name, "value": parse(row["value"])}

    def group(self, row: Row) -> str:
        return "page"

    def write(self, rows: NewRows, batch: Batch) -> None:
        self._observe(next(rows.batches), batch)

    def _observe(self, rows: list[Row], batch: Batch) -> None:
        entity_id, first = self.projects_ensure(rows, batch)[0], rows[0]
        if "rera_number" not in first.values:
            batch.report.note("The page does not show its RERA number: --set rera_number=P...")
        said = [(row, row["attribute"], row["value"], row.get("part", "")[:200]) for row in rows]
        said += [(first, name, first[name], "") for name in _FROM_OPERATOR if name in first.values]
        batch.observations_add(
            Claim(entity_id, attribute, value, row.record_id, batch.as_of, part)
            for row, attribute, value, part in said
        )


def _field_of(label: str) -> Field | None:
    found = match_headers([label], _LABELS, {})
    return next((field for field in _LABELS if field.name in found), None)


IMPORTERS = (ProjectPage(),)
