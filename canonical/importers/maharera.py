"""MahaRERA's register: exports of projects from either portal, and of their buildings."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from datetime import date
from typing import Any

from canonical.identity import project_key
from canonical.importing import Batch, Field, Incoming, NewRows, Row, RowError, TableImporter
from canonical.importing.body import Layout
from canonical.importing.register_fields import BUILDING_FIELDS, PROJECT_FIELDS
from canonical.models import Entity, Place
from canonical.parsing import register
from canonical.parsing.spools import Tally
from canonical.projection import COMPLETION_DATES
from canonical.selectors.places import place_find
from canonical.services.store import Claim, aliases_add
from proppie import catalogue
from proppie.catalogue import SourceKind
from proppie.text import has_devanagari, name_key

_DATES = (*COMPLETION_DATES, "registration_date", "last_modified")
_BELIEVABLE = date(1990, 1, 1), date(2100, 1, 1)
# What tells apart two projects that have one name and no number.
_TRAITS = ("project_name", "pincode", "survey_number", "completion_date_proposed")
_UNIT_COUNTS = ("building_units", "building_homes", "building_other_units")
# No one site lies in this many pincodes.
_PINCODES_OF_A_DEFAULT = 5


class RegisterImporter(TableImporter):
    default_source = "MahaRERA"
    source_kind = SourceKind.REGISTER
    source_url = "https://maharera.maharashtra.gov.in/"

    def layout(self, file: Incoming) -> Layout | None:
        """A column of RERA numbers is known by its values, whatever it is headed."""
        layout = super().layout(file)
        if layout is None or "rera_number" in layout.columns:
            return layout
        sample = layout.sample
        told = set(map(name_key, file.options.map))
        numbers = Counter(
            index
            for texts in sample
            for index, (header, text) in enumerate(zip(layout.headers, texts, strict=False))
            if register.USUAL_RERA_NUMBER.fullmatch(text.strip().upper())
            and name_key(header) not in told
        )
        for index, count in numbers.most_common(1):
            if count > len(sample) / 2:
                others = {name: at for name, at in layout.columns.items() if at != index}
                layout.columns = others | {"rera_number": index}
        return layout

    def clean(self, row: Row, file: Incoming) -> None:
        if not re.fullmatch(r"\d{0,18}", row.get("portal_id", "")):
            row.drop("portal_id", cause="a project id that is not a number was left out")
        number = row.get("rera_number")
        if number and not register.USUAL_RERA_NUMBER.fullmatch(number):
            row.warn("the RERA number has an unusual form, and was kept", number)
        if not row.values.keys() & {"rera_number", "project_name", "portal_id"}:
            raise RowError("it has neither a RERA number nor a project name")

    def group(self, row: Row) -> str:
        return _key_of(row.values, demo=False)

    def projects_ensure(self, rows: list[Row], batch: Batch) -> list[int]:
        """The entity of each row, with every name that the rows give it."""
        keys = [_key_of(row.values, demo=batch.demo) for row in rows]
        named = [(key, row.get("project_name")) for key, row in zip(keys, rows, strict=True)]
        names = {key: key for key in keys} | {key: name for key, name in named if name}
        ids = batch.entities_ensure(kind=Entity.Kind.PROJECT, names=names)
        aliases_add(names=((ids[key], name) for key, name in named if name and name != names[key]))
        return [ids[key] for key in keys]


class Projects(RegisterImporter):
    kind = "maharera-projects"
    description = "Projects from MahaRERA's register, with or without their RERA numbers"
    fields: tuple[Field, ...] = PROJECT_FIELDS
    dated_by = ("last_modified", "registration_date")

    def recognise(self, file: Incoming) -> float:
        """Many kinds of file mention a RERA number, so a wide one must have more than that."""
        layout = self.layout(file)
        if layout is None or len(layout.columns) < min(3, len(layout.headers) / 2):
            return 0
        return super().recognise(file)

    def accepts(self, found: Collection[str]) -> bool:
        filed = {*_DATES, "registration_status", "registration_category"} & set(found)
        has_id = "portal_id" in found and ("promoter_name" in found or "pincode" in found)
        return "rera_number" in found or ("project_name" in found and bool(filed or has_id))

    def clean(self, row: Row, file: Incoming) -> None:
        super().clean(row, file)
        values = row.values
        for name in _DATES:
            if name in values and not _BELIEVABLE[0] <= values[name] < _BELIEVABLE[1]:
                row.drop(name, cause=f"{name} was not a believable date, and was left out")
        _sort_standings(values)
        _check_point(row)
        if values.get("plots_total") == 0:
            for name in ("plots_area", "plots_booked"):
                if values.get(name) == 0:
                    del values[name]
        if "portal_id" in values and values.get("units_total") == 0:
            row.drop("units_total", "units_booked", cause="0 units was taken as not filed")
        if "rera_number" in row.shown and "rera_number" not in values:
            row.warn("there is no RERA number, so the row is matched by name and pincode")

    def write(self, rows: NewRows, batch: Batch) -> None:
        shared, districts = _shared_points(rows), _districts_by_pincode()
        has_status = False
        for some in rows.batches:
            for row in some:
                if row.repeat:
                    row.warn("a repeat of an earlier row adds nothing")
            firsts = [row for row in some if not row.repeat]
            _spell_districts_in_english(firsts)
            for row in firsts:
                if _point(row) in shared:
                    cause = "coordinates that many pincodes share were left out"
                    row.drop("latitude", "longitude", cause=cause)
                _drop_office_address(row, districts.get(row.get("pincode")))
                has_status |= "registration_status" in row.values
            self._observe(firsts, batch)
        if not has_status:
            batch.report.note(
                "It gives no registration status, and none was assumed. "
                "For a list of revoked projects, give --set registration_status=revoked."
            )

    def _observe(self, rows: list[Row], batch: Batch) -> None:
        ids, as_of = self.projects_ensure(rows, batch), batch.as_of
        batch.observations_add(
            Claim(entity_id, attribute, value, row.record_id, as_of)
            for entity_id, row in zip(ids, rows, strict=True)
            for attribute, value in row.values.items()
        )


class Buildings(RegisterImporter):
    kind = "maharera-buildings"
    description = "The buildings of MahaRERA projects, joined by portal id or RERA number"
    fields = BUILDING_FIELDS

    def accepts(self, found: Collection[str]) -> bool:
        names = set(found)
        has_figures = names & {"building_floors", *_UNIT_COUNTS}
        return bool("building" in names and has_figures and names & {"portal_id", "rera_number"})

    def clean(self, row: Row, file: Incoming) -> None:
        super().clean(row, file)
        if not row.values.keys() & {"rera_number", "portal_id"}:
            raise RowError("it has neither a project id nor a RERA number")
        if not any(row.get(name) for name in _UNIT_COUNTS):
            row.drop(*_UNIT_COUNTS, cause="0 units was taken as not filed")

    def write(self, rows: NewRows, batch: Batch) -> None:
        for some in rows.batches:
            some.sort(key=lambda row: repr(self.identity(row)))
            ids = self.projects_ensure(some, batch)
            batch.observations_add(self._claims(zip(ids, some, strict=True), batch.as_of))

    def _claims(self, rows: Iterator[tuple[int, Row]], as_of: date) -> Iterator[Claim]:
        named: set[int] = set()
        namesakes: Counter[tuple[int, str]] = Counter()
        for entity_id, row in rows:
            building = row.get("building", "Unnamed building")[:190]
            namesakes[entity_id, name_key(building)] += 1
            if (nth := namesakes[entity_id, name_key(building)]) > 1:
                building = f"{building} ({nth})"
            for attribute, value in row.values.items():
                if attribute.startswith("building_"):
                    yield Claim(entity_id, attribute, value, row.record_id, as_of, building)
                elif attribute != "building" and entity_id not in named:
                    yield Claim(entity_id, attribute, value, row.record_id, as_of)
            named.add(entity_id)


def _key_of(values: Mapping[str, Any], *, demo: bool) -> str:
    return values.get("rera_number") or project_key(
        portal_id=values.get("portal_id", ""),
        traits=(*map(values.get, _TRAITS), values.get("registration_date")),
        demo=demo,
    )


def _sort_standings(values: dict[str, Any]) -> None:
    """File each word under the attribute that it belongs to, whichever column held it."""
    words = [values.pop(name, None) for name in ("registration_status", "registration_category")]
    if values.pop("is_deregistered", False):
        words.insert(0, "deregistered")
    for word in filter(None, words):
        is_category = word in catalogue.get("registration_category").choices
        values.setdefault("registration_category" if is_category else "registration_status", word)


def _check_point(row: Row) -> None:
    if point := row.values.pop("coordinates", None):
        row.values["latitude"], row.values["longitude"] = point
    north, east = row.get("latitude"), row.get("longitude")
    if north is None or east is None:
        row.drop("latitude", "longitude", cause="half of a pair of coordinates was left out")
    elif fault := register.point_fault(north, east):
        row.drop("latitude", "longitude", cause=fault)


def _point(row: Row) -> bytes:
    if "latitude" not in row.values:
        return b""
    return f"{row['latitude']:.5f} {row['longitude']:.5f}".encode()


def _shared_points(rows: Iterable[Row]) -> set[bytes]:
    sightings, pincodes = Tally(), Tally()
    for row in rows:
        if (point := _point(row)) and not sightings.add(f"{row.get('pincode')} ".encode() + point):
            pincodes.add(point)
    return {point for point, count in pincodes if count >= _PINCODES_OF_A_DEFAULT}


def _spell_districts_in_english(rows: list[Row]) -> None:
    for district in filter(has_devanagari, {row.get("district", "") for row in rows}):
        if place := place_find(f"{district} district"):
            for row in rows:
                if row.get("district") == district:
                    row.values["district"] = place.districts[0]


def _districts_by_pincode() -> dict[str, set[str]]:
    districts = defaultdict(set)
    for pincodes, names in Place.objects.values_list("pincodes", "districts"):
        for pincode in pincodes:
            districts[pincode].update(names)
    return districts


def _drop_office_address(row: Row, expected: set[str] | None) -> None:
    """The current portal's address is at times the promoter's, with only the site's pincode."""
    if (
        expected
        and "rera_number" not in row.values
        and row.get("district") not in {None, *expected}
    ):
        cause = "an address in another district than its pincode was left out"
        row.drop("district", "taluka", "village", "locality", cause=cause)


IMPORTERS = (Projects(), Buildings())
