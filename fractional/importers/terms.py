"""Term sheets: an asset a row, or JSON in which each asset holds its own leases."""

import json
import re
from collections.abc import Collection, Iterator
from dataclasses import replace
from decimal import Decimal
from itertools import chain
from typing import Any

from canonical.importing import Batch, ImportReport, Incoming, NewRows, Parsed, Row, RowError
from canonical.market.placing import Placer
from canonical.models import Entity
from canonical.parsing import cells
from canonical.parsing.content import Content
from canonical.parsing.headers import match_headers
from canonical.parsing.json_tables import read_json_tables
from canonical.parsing.tables import Table
from fractional.importers import cells as read
from fractional.importers.base import STATED_BY, StatementImporter, asset_for, column
from fractional.importers.rent_rolls import RentRoll
from fractional.models import Asset
from fractional.selectors.assets import TERMS
from fractional.services.assets import asset_save, terms_apply

_FEES = ("acquisition_fee", "management_fee", "performance_fee", "exit_fee")
_RATES = (*_FEES, "hurdle", "earning_share", "stated_yield", "stated_return")
_ROLL_KEYS = ("leases", "rent_roll", "rentRoll", "tenants")
_small = read.rate(fraction_up_to="0.09")
_large = read.rate(fraction_up_to="1")


def _rate(name: str, synonyms: str, parse: Any) -> Any:
    spelt = [*synonyms.split(", "), name]
    also = (f"{each} {suffix}" for each in spelt for suffix in ("pct", "percent", "p.a."))
    return column(name, ", ".join([*spelt, *also]), parse, numeric=True)


class Terms(StatementImporter):
    kind = "assets"
    description = "Fractional assets and their terms, one a row"
    fields = (
        column("id", "asset id, code, asset code, scheme id, slug"),
        column(
            "name", "asset name, asset, scheme name, scheme, property name, property", required=True
        ),
        column("sponsor", "sponsor name, platform, manager, investment manager"),
        column(
            "use",
            "asset type, asset class, property type, type, sector, segment",
            read.choice(
                warehouse="wareh|logist|industr|godown",
                retail="retail|shop|mall|showroom",
                office=r"office|commercial|\bit\b|business park",
                residential="resid|home|flat|apartment|villa|housing",
                other=".",
            ),
        ),
        column(
            "structure",
            "legal structure, vehicle, ownership structure",
            read.choice(sm_reit="reit", spv=r"spv|special purpose|llp|private limited|pvt"),
        ),
        column("locality", "micromarket, micro market, place, location"),
        column("city", "town, district"),
        column("project", "rera number, rera id, project rera number", cells.identifier),
        column(
            "price",
            "asset price, asset value, purchase price, acquisition price, property value, "
            "scheme size, deal size, valuation, value",
            cells.money,
            required=True,
        ),
        column(
            "area_sqft",
            "leasable area, chargeable area, area, super built up area, built up area, gla",
            read.sized,
            numeric=True,
        ),
        column("carpet_sqft", "carpet area, carpet", read.sized, numeric=True),
        column(
            "ticket",
            "ticket size, minimum ticket, min ticket, minimum ticket size, min ticket size, "
            "minimum investment, min investment",
            cells.money,
        ),
        column("investors", "unitholders, unit holders", cells.count),
        _rate("earning_share", "completed share, share in earning property", _large),
        column(
            "holding_years",
            "holding period, holding period years, hold, hold years, tenure, investment horizon",
            read.period,
            numeric=True,
        ),
        column(
            "lock_in_months",
            "investor lock in, lock in, lock in period, investor lock in months, lock in years",
            read.period,
            numeric=True,
        ),
        column("purchase_costs", "acquisition costs, stamp duty and costs", cells.money),
        column("running_costs", "annual running costs, operating expenses, opex", cells.money),
        _rate("stated_yield", "yield, gross yield, entry yield, rental yield", _large),
        _rate("stated_return", "target irr, irr, expected irr, projected irr", _large),
        _rate("acquisition_fee", "entry fee, upfront fee, fees.acquisition", _small),
        _rate(
            "management_fee",
            "annual management fee, asset management fee, mgmt fee, fees.management",
            _small,
        ),
        column(
            "management_basis",
            "management fee basis, fee basis",
            read.choice(rent="rent|income", price="price|value|aum|asset|invest|capital"),
        ),
        _rate(
            "performance_fee",
            "carry, profit share, promote, fees.performance",
            read.rate(fraction_up_to="0.5"),
        ),
        _rate("hurdle", "hurdle rate, hurdle irr, preferred return, fees.hurdle", _large),
        _rate("exit_fee", "exit load, disposal fee, sale fee, fees.exit", _small),
        STATED_BY,
    )

    def accepts(self, found: Collection[str]) -> bool:
        return bool({"ticket", "sponsor", "structure", *_FEES} & {*found})

    def tables(self, file: Incoming) -> list[Table]:
        nested = list(_with_leases(file.json))
        is_one = nested == [file.json]
        if not is_one:
            return file.tables
        return read_json_tables([{k: v for k, v in file.json.items() if k not in _ROLL_KEYS}])

    def recognise(self, file: Incoming) -> float:
        score = super().recognise(file)
        return max(score, 0.9) if score and any(_with_leases(file.json)) else score

    def parse(self, file: Incoming, report: ImportReport) -> Parsed:
        parsed = super().parse(file, report)
        leases = [
            lease | {"asset id": self._id_of(asset, file)}
            for asset in _with_leases(file.json)
            for key in _ROLL_KEYS
            if isinstance(asset.get(key), list)
            for lease in asset[key]
            if isinstance(lease, dict)
        ]
        rolls = []
        if leases:
            options = file.options.model_copy(update={"set": _for_leases(file), "map": {}})
            content = Content.of(json.dumps(leases).encode())
            roll = Incoming(f"{file.name} [leases]", content, options)
            rolls.append((roll, RentRoll().parse(roll, report)))
        return replace(parsed, content=(parsed, rolls))

    def store(self, parsed: Parsed, batch: Batch) -> None:
        assets, rolls = parsed.content
        super().store(assets, batch)
        for roll, leases in rolls:
            RentRoll().store(leases, replace(batch, incoming=roll, parsed=leases))

    def clean(self, row: Row, file: Incoming) -> None:
        values = row.values
        values["slug"] = read.slug(row.get("id") or row["name"])
        for name in {"area_sqft", "carpet_sqft"} & values.keys():
            values[name] = read.sqft(row[name], self.headers[name])
        for name in values.keys() & _RATES:
            values[name], wording = row[name]
            if name == "management_fee" and "rent" in wording.lower():
                values.setdefault("management_basis", "rent")
            if name == "performance_fee" and (over := re.search(r"(\d+\.?\d*) ?%", wording)):
                values.setdefault("hurdle", Decimal(over[1]))
        if "holding_years" in values:
            months = read.months(row["holding_years"], self.headers["holding_years"], unit=12)
            values["holding_years"] = -(-months // 12)
        if "lock_in_months" in values:
            header = self.headers["lock_in_months"]
            values["lock_in_months"] = read.months(row["lock_in_months"], header)
        values["terms"] = read.fields_check(Asset, row, ("name", "management_basis", *TERMS))
        read.constraints_check(Asset(**row["terms"]))

    def identity(self, row: Row) -> object:
        where = [row.get(name, "").casefold() for name in ("locality", "city", "project")]
        return row["slug"], where, sorted(row["terms"].items())

    def write(self, rows: NewRows, batch: Batch) -> None:
        places = Placer(batch).places(map(_where, rows))
        for row in chain.from_iterable(rows.batches):
            # Two schemes may share a name, so a name finds only an asset that awaits its terms.
            asset = asset_for(batch, slug=row["slug"], name=row["name"])
            if "id" in row.values and asset.slug != row["slug"] and asset.price:
                asset = Asset(slug=row["slug"], is_demo=batch.demo)
            is_new = asset.price is None
            links = {"place_id": places[_where(row)], "project_id": _project_id(row, batch)}
            terms = row["terms"] | {name: pk for name, pk in links.items() if pk}
            if terms_apply(asset=asset, terms=terms, passport=self.passport(row, batch)):
                row.warn("terms that a later statement gives were left as they are")
            try:
                read.constraints_check(asset)
            except RowError as error:
                batch.report.reject(row.line, f"with the terms already held, {error}")
                batch.report.rows_added -= 1
                continue
            asset_save(asset=asset)
            batch.report.added["assets" if is_new else "revisions of assets"] += 1

    def _id_of(self, asset: dict[str, Any], file: Incoming) -> Any:
        columns, values = (
            match_headers(list(asset), self.fields, file.options.map),
            [*asset.values()],
        )
        return next((values[columns[name]] for name in ("id", "name") if name in columns), None)


def _with_leases(value: Any) -> Iterator[dict[str, Any]]:
    """The JSON objects that hold a rent roll."""
    if isinstance(value, dict) and any(isinstance(value.get(key), list) for key in _ROLL_KEYS):
        yield value
    elif isinstance(value, dict | list):
        for member in value.values() if isinstance(value, dict) else value:
            yield from _with_leases(member)


def _where(row: Row) -> tuple[str, str]:
    return row.get("locality", ""), row.get("city", "")


def _for_leases(file: Incoming) -> dict[str, str]:
    return {name: value for name, value in file.options.set.items() if name == "stated_by"}


def _project_id(row: Row, batch: Batch) -> int | None:
    if not (number := row.get("project")):
        return None
    projects = Entity.objects.filter(kind=Entity.Kind.PROJECT, is_demo=batch.demo)
    if project := projects.filter(key=number.upper()).first():
        return project.merged_into_id or project.pk
    row.warn("a RERA number that the store does not hold was left out", number)
    return None


IMPORTERS = [Terms()]
