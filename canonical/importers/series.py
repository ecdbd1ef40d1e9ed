"""Figures that others have worked out for a place: price series, reckoner rates and summaries."""

from abc import abstractmethod
from collections.abc import Collection, Iterator
from datetime import date
from decimal import Decimal

import regex
from dateutil.relativedelta import relativedelta
from django.utils import timezone

from canonical.deeds.areas import SQM_PER_UNIT, unit_named
from canonical.importing import (
    Batch,
    Field,
    FileRefusedError,
    Incoming,
    NewRows,
    Row,
    RowError,
    TableImporter,
)
from canonical.market.fields import CITY
from canonical.market.placing import Placer
from canonical.parsing import cells, dates
from canonical.parsing.errors import quoted
from canonical.services.store import Claim
from proppie.catalogue import SourceKind
from proppie.text import name_key, words

# An attribute, its qualifier and its value.
Figure = tuple[str, str, Decimal | int]

SIZE_BANDS = {
    "composite": "",
    "small": "up to 60 sq m",
    "medium": "60 to 110 sq m",
    "large": "over 110 sq m",
}
USES = ("open_land", "residential", "office", "shops", "industrial")
# RESIDEX also publishes index numbers near 100, in the same layout as its prices.
_LEAST_PRICE_PER_SQFT = 500
_LEAST_BUILT_RATE = 1_000


class PlaceFigures(TableImporter):
    """Rows with a `place` and a `period`, each of which gives some observations."""

    source_kind = SourceKind.STATISTICS
    dated_by = ("period",)

    @abstractmethod
    def figures(self, row: Row) -> Iterator[Figure]: ...

    def clean(self, row: Row, file: Incoming) -> None:
        if not (row.get("place") or file.options.place):
            raise RowError("it names no place; give --place")
        if any(value < 0 for _, _, value in self.figures(row)):
            raise RowError("it has a negative figure")
        if not any(self.figures(row)):
            raise RowError("it has no figure")

    def scope(self, batch: Batch) -> object:
        return self.kind, batch.source.name, name_key(batch.options.place)

    def write(self, rows: NewRows, batch: Batch) -> None:
        def where(row: Row) -> tuple[str, str]:
            return row.get("place", batch.options.place), row.get("city", "")

        ids, today = Placer(batch).entities(map(where, rows)), timezone.localdate()
        for some in rows.batches:
            batch.observations_add(
                Claim(
                    ids[where(row)],
                    attribute,
                    value,
                    row.record_id,
                    min(row.get("period", batch.as_of), today),
                    qualifier,
                )
                for row in some
                for attribute, qualifier, value in self.figures(row)
            )


def _end_quarter(row: Row) -> None:
    """A spreadsheet turns "Jun-2013" into the first of June; the figure is for the quarter."""
    day = row["period"]
    if day > timezone.localdate() + relativedelta(months=3):
        raise RowError(f"{day} is in the future")
    row.values["period"] = day + relativedelta(months=-day.month % 3, day=31)


class CityPrices(PlaceFigures):
    kind = "city-prices"
    description = "Quarterly prices per sq ft of carpet, by city and size (NHB RESIDEX)"
    default_source = "NHB RESIDEX"
    source_url = "https://residex.nhbonline.org.in/"
    fields = (
        Field("place", ("city", "city name"), required=True),
        Field("period", ("quarter", "quarter ending", "date"), dates.period_end, required=True),
        Field("composite", ("composite price", "composite rate"), cells.money, required=True),
        Field("small", ("<=60 sq.mt.(646 sq.ft)", "<=60", "up to 60", "upto 60"), cells.money),
        Field(
            "medium",
            (
                ">60 sq.mt.(646 sq.ft) and <=110 sq.mt.(1184 sq.ft)",
                ">60 and <=110",
                "60 to 110",
                "60-110",
            ),
            cells.money,
        ),
        Field("large", (">110 sq.mt.(1184 sq.ft)", ">110", "over 110", "above 110"), cells.money),
    )

    def clean(self, row: Row, file: Incoming) -> None:
        super().clean(row, file)
        _end_quarter(row)
        if row["composite"] < _LEAST_PRICE_PER_SQFT:
            raise RowError(f"{row['composite']} is too low for a price per sq ft")

    def figures(self, row: Row) -> Iterator[Figure]:
        return (
            ("city_price", band, row[name]) for name, band in SIZE_BANDS.items() if row.get(name)
        )


def _basis(cell: str) -> str:
    named = {"nominal", "real"}.intersection(words(regex.sub(r"(?i)real[\W_]*estate", "", cell)))
    if len(named) != 1:
        raise RowError(f"{quoted(cell)} is neither nominal nor real")
    return named.pop()


class PriceIndex(PlaceFigures):
    kind = "price-index"
    description = "India's quarterly house price index, nominal or real (BIS)"
    default_source = "BIS residential property prices"
    source_url = "https://data.bis.org/topics/RPP"
    fields = (
        Field("place", ("country", "reference area", "country name"), required=True),
        Field("period", ("date", "quarter", "time period"), dates.period_end, required=True),
        Field("index", ("price", "price index", "obs value", "value"), cells.number, required=True),
        Field("basis", ("measure",), _basis),
        Field("country_code", ("iso code",)),
    )

    def clean(self, row: Row, file: Incoming) -> None:
        if not {"india", "in", "ind"}.intersection(words(row["place"])):
            raise RowError(f"{quoted(row['place'])} is not India")
        row.values["place"] = "India"
        row.values["basis"] = row.get("basis") or self._basis_of_file(row, file)
        super().clean(row, file)
        _end_quarter(row)

    def figures(self, row: Row) -> Iterator[Figure]:
        yield "price_index", row["basis"], row["index"]

    def _basis_of_file(self, row: Row, file: Incoming) -> str:
        for name in (file.options.source, file.name):
            try:
                basis = _basis(name)
            except RowError:
                continue
            row.report.note(f"Took the index as {basis}, from the name {quoted(name)}.")
            return basis
        raise FileRefusedError(
            "It does not say whether inflation is taken out. "
            "Give --set basis=nominal or --set basis=real."
        )


def _financial_year_start(cell: str) -> date:
    if not (found := regex.fullmatch(r"(?i)(?:fy ?)?(20\d\d)(?: ?[-–/] ?(?:20)?\d\d)?", cell)):
        raise RowError(f"{quoted(cell)} is not a financial year, such as 2024-25")
    return date(int(found[1]), 4, 1)


class ReckonerRates(PlaceFigures):
    kind = "ready-reckoner"
    description = "Ready reckoner rates by sub-zone and use (IGR eASR)"
    default_source = "IGR ready reckoner"
    source_kind = SourceKind.REGISTER
    fields = (
        Field("zone", ("subzone", "sub zone", "sub division", "उपविभाग"), required=True),
        Field("open_land", ("land", "खुली जमीन"), cells.money),
        Field("residential", ("residential flat", "flat", "निवासी सदनिका"), cells.money),
        Field("office", ("offices", "ऑफ़ीस", "ऑफिस", "कार्यालय"), cells.money),
        Field("shops", ("shop", "दुकाने"), cells.money),
        Field("industrial", ("industry", "औद्योगिक"), cells.money),
        Field("unit", ("एकक", "एकक (Rs./)")),
        Field("place", ("village", "locality", "गाव")),
        Field("period", ("financial year", "year", "वर्ष"), _financial_year_start),
    )

    def accepts(self, found: Collection[str]) -> bool:
        return any(use in found for use in USES)

    def clean(self, row: Row, file: Incoming) -> None:
        if "place" not in row.shown and not (row.get("place") or file.options.place):
            raise FileRefusedError("It does not say which village it is for. Give --place.")
        if not unit_named(row.get("unit", "sq m")):
            raise RowError(f"{quoted(row['unit'])} is not a unit of area")
        if low := [row[use] for use in USES[1:] if 0 < row.get(use, 0) < _LEAST_BUILT_RATE]:
            raise RowError(f"{low[0]} is too low for the rate of a building")
        super().clean(row, file)

    def scope(self, batch: Batch) -> object:
        # A rate can stay the same from one year's table to the next.
        return super().scope(batch), batch.dating

    def figures(self, row: Row) -> Iterator[Figure]:
        sqm = Decimal(str(SQM_PER_UNIT[unit_named(row.get("unit", "sq m"))]))
        for use in USES:
            # The portal prints 0 where it has no rate.
            if rate := row.get(use):
                qualifier = f"{row['zone'][:180]}, {use.replace('_', ' ')}"
                yield "reckoner_rate", qualifier, round(rate / sqm, 2)


class LocalitySummary(PlaceFigures):
    kind = "locality-summary"
    description = "Sales and supply by locality and year, as someone else summed them"
    default_source = "Third-party summary of IGR sales"
    source_kind = SourceKind.OTHER
    _FIGURES = (
        Field("sales_value", ("total sales igr", "total sales"), cells.money),
        Field("units_sold", ("total sold igr", "total sold"), cells.count),
        Field("flats_sold", ("flat sold igr", "flat sold"), cells.count),
        Field("offices_sold", ("office sold igr", "office sold"), cells.count),
        Field("shops_sold", ("shop sold igr", "shop sold"), cells.count),
        Field("flat_rate_average", ("flat weighted average rate",), cells.money),
        Field("office_rate_average", ("office weighted average rate",), cells.money),
        Field("shop_rate_average", ("shop weighted average rate",), cells.money),
        Field("units_supplied", ("total units",), cells.count),
        Field("flats_supplied", ("flat total",), cells.count),
        Field("carpet_area_supplied", ("total carpet area supplied (sqft)",), cells.number),
    )
    fields = (
        Field("place", ("final location", "locality", "location", "micromarket"), required=True),
        Field("period", ("year",), dates.period_end, required=True),
        CITY,
        *_FIGURES,
    )

    def accepts(self, found: Collection[str]) -> bool:
        return any(field.name in found for field in self._FIGURES)

    def figures(self, row: Row) -> Iterator[Figure]:
        for field in self._FIGURES:
            value = row.get(field.name)
            # A count of 0 is a fact, but an average of 0 means that nothing was sold.
            if value or (value == 0 and field.parse is cells.count):
                yield field.name, "", round(value, 2)


IMPORTERS = [CityPrices(), PriceIndex(), ReckonerRates(), LocalitySummary()]
