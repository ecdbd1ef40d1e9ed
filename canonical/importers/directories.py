"""Lists of post offices, villages and wards: the places beyond the gazetteer."""

import json
from collections.abc import Collection, Iterator
from typing import Any

import regex

from canonical.importing import Batch, Field, Incoming, NewRows, Row, RowError, TableImporter
from canonical.market.columns import LATITUDE, LONGITUDE
from canonical.models import DirectoryEntry
from canonical.parsing import cells
from canonical.parsing.register import is_in_maharashtra
from canonical.parsing.tables import Table, cell_text, table_of
from canonical.services.bulk import rows_copy
from proppie.catalogue import SourceKind
from proppie.text import name_key

_SUFFIX = regex.compile(
    r"\s+(?:[BSH]\.? ?O|G\.?P\.?O|D?SO|PO)\b.*| ?\((?:CT|OG|N\.? ?V\.?)\).*", regex.I
)
_WARD_NUMBER = regex.compile(r"^(?:admin )?ward (?:no\.? ?)?(\d+)[ :-]+(?=\S)", regex.I)
_MAHARASHTRA_CENSUS_CODE = "27"


class Directory(TableImporter):
    entry_kind: DirectoryEntry.Kind
    source_kind = SourceKind.STATISTICS

    def scope(self, batch: Batch) -> object:
        return self.kind

    def boundary(self, row: Row, batch: Batch) -> str | None:
        return None

    def write(self, rows: NewRows, batch: Batch) -> None:
        def entries(some: list[Row]) -> Iterator[tuple[Any, ...]]:
            for row in some:
                name = (_SUFFIX.sub("", row["name"]) or row["name"])[:200]
                yield (
                    *(row.record_id, self.entry_kind.value, name, name_key(name)[:200]),
                    *(
                        row.get("district", "").strip(".").title()[:60],
                        row.get("taluka", "").title()[:60],
                    ),
                    *(row.get("pincode", ""), row.get("code", "")[:20]),
                    *(row.get("latitude"), row.get("longitude"), self.boundary(row, batch)),
                )

        columns = ("record_id", "kind", "name", "key", "district", "taluka", "pincode", "code")
        for some in rows.batches:
            batch.report.added["directory entries"] += rows_copy(
                model=DirectoryEntry,
                columns=(*columns, "latitude", "longitude", "boundary"),
                rows=entries(some),
            )


class PostOffices(Directory):
    kind = "post-offices"
    description = "Post offices with their pincodes (India Post)"
    default_source = "India Post pincode directory"
    entry_kind = DirectoryEntry.Kind.POST_OFFICE
    fields = (
        Field("name", ("office name", "post office", "post office name"), required=True),
        Field("pincode", ("pin code", "pin", "postal code"), cells.pincode, required=True),
        Field("district", ("district name",)),
        Field("taluka", ("taluk",)),
        Field("office_type", ("branch type",)),
        Field("delivery", ("delivery status",)),
        LATITUDE,
        LONGITUDE,
    )

    def accepts(self, found: Collection[str]) -> bool:
        return "office_type" in found or "delivery" in found

    def clean(self, row: Row, file: Incoming) -> None:
        pincode = row["pincode"]
        # Goa has 403, inside Maharashtra's range.
        if not "400000" <= pincode < "450000" or pincode.startswith("403"):
            raise RowError(f"the pincode {pincode} is outside Maharashtra")
        if not is_in_maharashtra(row.get("latitude"), row.get("longitude")):
            row.drop("latitude", "longitude", cause="a position outside Maharashtra was left out")


class CensusVillages(Directory):
    kind = "census-villages"
    description = "Villages with their census codes"
    default_source = "Census of India, via DataMeet"
    entry_kind = DirectoryEntry.Kind.CENSUS_VILLAGE
    fields = (
        Field("name", ("village name 2011", "village name"), required=True),
        Field("code", ("village code 2011", "village code"), cells.identifier, required=True),
        Field("state", ("state code 2011", "state code"), cells.identifier),
        Field(
            "district", ("district name", "district code 2011", "district code"), cells.identifier
        ),
        Field(
            "taluka",
            ("sub district name", "sub district code 2011", "sub district code"),
            cells.identifier,
        ),
    )

    def accepts(self, found: Collection[str]) -> bool:
        return "district" in found

    def clean(self, row: Row, file: Incoming) -> None:
        if name_key(row.get("state", "maharashtra")) not in {
            _MAHARASHTRA_CENSUS_CODE,
            "maharashtra",
        }:
            raise RowError("it is outside Maharashtra")


class IgrVillages(Directory):
    kind = "igr-villages"
    description = "Villages by district and taluka, as IGR's search lists them"
    default_source = "IGR eSearch village lists"
    entry_kind = DirectoryEntry.Kind.IGR_VILLAGE
    fields = (
        Field("district", ("जिल्हा",), required=True),
        Field("taluka", ("तालुका",), required=True),
        Field("name", ("village", "गाव", "गावाचे नाव"), required=True),
    )

    def recognise(self, file: Incoming) -> float:
        # Many wider tables have these three columns too.
        layout = self.layout(file)
        return super().recognise(file) if layout and len(layout.headers) <= 4 else 0

    def tables(self, file: Incoming) -> list[Table]:
        districts = file.json if isinstance(file.json, dict) else {}
        villages = [
            [district, taluka, village]
            for district, talukas in districts.items()
            if isinstance(talukas, dict)
            for taluka, names in talukas.items()
            if isinstance(names, list)
            for village in names
            if isinstance(village, str)
        ]
        if not villages or not all(isinstance(talukas, dict) for talukas in districts.values()):
            return file.tables
        return [table_of(enumerate([["District", "Taluka", "Village"], *villages]))]


class Wards(Directory):
    kind = "wards"
    description = "Ward boundaries, as GeoJSON"
    default_source = "DataMeet ward boundaries"
    entry_kind = DirectoryEntry.Kind.WARD
    fields = (
        Field("name", ("ward name", "ward"), required=True),
        Field("code", ("ward no", "ward id"), cells.identifier),
        Field("shape", required=True),
    )

    def tables(self, file: Incoming) -> list[Table]:
        features = _features(file)
        keys = list(dict.fromkeys(key for feature in features for key in feature["properties"]))
        rows = [
            [
                cell_text(feature["geometry"].get("type")),
                *(cell_text(feature["properties"].get(key)) for key in keys),
            ]
            for feature in features
        ]
        return [table_of(enumerate([["shape", *keys], *rows]))] if rows else []

    def clean(self, row: Row, file: Incoming) -> None:
        if row["shape"] not in {"Polygon", "MultiPolygon"}:
            raise RowError("it has no boundary")
        if numbered := _WARD_NUMBER.match(row["name"]):
            row.values |= {"code": numbered[1], "name": row["name"][numbered.end() :]}

    def boundary(self, row: Row, batch: Batch) -> str:
        return json.dumps(_features(batch.incoming)[row.line - 1]["geometry"])


def _features(file: Incoming) -> list[dict[str, dict[str, Any]]]:
    features = file.json.get("features") if isinstance(file.json, dict) else None
    return [
        {
            part: feature[part] if isinstance(feature.get(part), dict) else {}
            for part in ("geometry", "properties")
        }
        for feature in (features if isinstance(features, list) else [])
        if isinstance(feature, dict)
    ]


IMPORTERS = [PostOffices(), CensusVillages(), IgrVillages(), Wards()]
