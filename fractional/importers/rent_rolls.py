"""Rent rolls: a lease or an empty unit a row."""

import re
from collections import Counter
from collections.abc import Collection
from datetime import date, timedelta
from functools import cached_property
from itertools import chain, groupby

from dateutil.relativedelta import relativedelta

from canonical.importing import (
    Batch,
    FileRefusedError,
    ImportReport,
    Incoming,
    NewRows,
    Parsed,
    Row,
    RowError,
)
from canonical.parsing import cells, dates
from fractional.importers import cells as read
from fractional.importers.base import STATED_BY, StatementImporter, asset_for, column
from fractional.models import MOST_LEASES, Lease
from fractional.services.assets import asset_save, roll_replace
from fractional.tenants import label_for, may_be_named
from proppie.text import name_key

# Rupees per sq ft a month. Wide on purpose: these catch a wrong unit, and not a dear shop.
RENT_RATES = (2, 3_000)
_TERMS = "unit area_sqft rent escalation escalation_months start lock_in_end expiry deposit".split()
_VACANT = re.compile(r"\W*(?:vacant|vacancy|empty|unlet|unleased|available|रिक्त)\b", re.IGNORECASE)
_TOTAL = re.compile(r"\b(?:(?:sub)?totals?|average|avg|occupied)\b|एकूण", re.IGNORECASE)


class RentRoll(StatementImporter):
    kind = "rent-roll"
    description = "The leases of a fractional asset. --set asset=ID if no column names it"
    fields = (
        column("asset", "asset id, asset name, property, property name, scheme"),
        column(
            "tenant",
            "tenant name, lessee, lessee name, licensee name, licensee, occupant, occupier, भाडेकरू",
            private=True,
        ),
        column(
            "tenant_type",
            "lessee type, entity type",
            read.choice(person="person|individual|propriet", company="compan|corporat|firm|organi"),
        ),
        column(
            "unit", "unit number, floor, suite, premises, floor unit, shop number, office number"
        ),
        column(
            "area_sqft",
            "leased area, leasable area, chargeable area, area, super built up area, "
            "built up area, gla, size, sq ft, sqft, sft, carpet area",
            read.sized,
            numeric=True,
        ),
        column(
            "rent",
            "monthly rent, rent per month, rent pm, current rent, current monthly rent, "
            "passing rent, base rent, monthly rental, rental, licence fee, license fee, मासिक भाडे",
            cells.money,
        ),
        column("yearly_rent", "annual rent, rent per annum, rent p.a., rent per year", cells.money),
        column(
            "rent_rate",
            "rent per sq ft, rent psf, rate psf, rate per sq ft, rent per sq ft per month, "
            "rent psf pm, rent rs sq ft, rent sq ft, rent rs sq ft month, rate",
            cells.money,
        ),
        column(
            "escalation",
            "rent escalation, annual escalation, escalation pct, escalation percent, "
            "escalation rate, escalation p.a., increment, step up",
            read.rate(fraction_up_to="0.5"),
            numeric=True,
        ),
        column(
            "escalation_months",
            "escalation every, escalation frequency, escalation period, escalation every months, "
            "escalation frequency months, escalation frequency years, escalation every years",
            read.period,
            numeric=True,
        ),
        column(
            "start",
            "lease start, start date, lease start date, commencement, commencement date, "
            "lease commencement, lease commencement date, lcd, from, lease from",
            dates.day,
        ),
        column(
            "lock_in_end",
            "lock in end date, lock in expiry, lock in expiry date, lock in until, lock in till, "
            "lock in ends",
            dates.day,
        ),
        column(
            "lock_in",
            "lock in period, lock in months, lock in years, lock in period months, "
            "lock in period years, lock in yrs",
            read.period_or_day,
            numeric=True,
        ),
        column(
            "expiry",
            "lease expiry, expiry date, lease expiry date, lease end, lease end date, end date, "
            "end, led, lease to, valid till, expiration date",
            dates.day,
        ),
        column(
            "term",
            "lease term, tenure, lease tenure, lease period, term months, term years, "
            "lease term months, lease term years, tenure months, tenure years",
            read.period,
            numeric=True,
        ),
        column("deposit", "security deposit, deposit amount, ifrsd, sd", cells.money),
        STATED_BY,
    )

    def accepts(self, found: Collection[str]) -> bool:
        has_rent = bool({"rent", "yearly_rent", "rent_rate"} & {*found})
        return "tenant" in found and has_rent

    def parse(self, file: Incoming, report: ImportReport) -> Parsed:
        layout = self.layout(file)
        if layout and not ("asset" in layout.columns or "asset" in file.options.set):
            raise FileRefusedError("No column names the asset. Give --set asset=ID.")
        return super().parse(file, report)

    def is_total(self, row: Row) -> bool:
        """Read as a lease, a total would double the rent. One with no label gives itself away
        by having no tenant, unit or date, and the sum of the rents above it.
        """
        name, rent = row.get("tenant", ""), row.get("rent") or row.get("yearly_rent", 0)
        label, sums = name or row.get("unit", ""), self._rents_so_far
        if not {"start", "expiry"} & row.values.keys():
            is_sum = not label and any(abs(rent - each) < rent / 200 for each in sums.values())
            if is_sum or (_TOTAL.search(label) and not may_be_named(name)):
                sums["section"] = 0
                return True
        if name:
            sums.update(whole=rent, section=rent)
        return False

    @cached_property
    def _rents_so_far(self) -> Counter[str]:
        """Each file is read by its own copy of the importer."""
        return Counter()

    def clean(self, row: Row, file: Incoming) -> None:
        values = row.values
        if "asset" not in values:
            raise RowError("it names no asset")
        values["slug"] = read.slug(row["asset"])
        if "area_sqft" in values:
            values["area_sqft"] = read.sqft(row["area_sqft"], self.headers["area_sqft"])
        self._rent_settle(row)
        if _VACANT.match(row.get("tenant", "")) or not (row.get("tenant") or row.get("rent")):
            values.update(tenant="", terms=read.fields_check(Lease, row, ("unit", "area_sqft")))
        else:
            self._dates_settle(row)
            values.setdefault("tenant", f"unnamed, line {row.line}")
            values["terms"] = read.fields_check(Lease, row, _TERMS)
        read.constraints_check(Lease(tenant=row["tenant"], **row["terms"]))

    def mask(self, row: Row) -> None:
        said = row.get("tenant_type")
        is_named = said == "company" or (said is None and may_be_named(row["tenant"]))
        row.values["shown_as"] = row["tenant"][:200] if is_named else ""
        if is_named or not row["tenant"]:
            row.shown["tenant"] = row["tenant"] or "Vacant"

    def identity(self, row: Row) -> object:
        return row["slug"], name_key(row["shown_as"]), sorted(row["terms"].items())

    def scope(self, batch: Batch) -> object:
        """A roll is taken whole, so a row is known only as a part of the very same roll."""
        return super().scope(batch), batch.parsed.digest

    def group(self, row: Row) -> str:
        return row["slug"]

    def write(self, rows: NewRows, batch: Batch) -> None:
        for slug, group in groupby(chain.from_iterable(rows.batches), self.group):
            own = list(group)
            if len(own) > MOST_LEASES:
                raise FileRefusedError(f"{slug} has over {MOST_LEASES} leases, which is the limit.")
            asset = asset_for(batch, slug=slug, name=own[0]["asset"])
            if asset.pk is None:
                asset_save(asset=asset)
                batch.report.note(f"{slug} is new. It is shown once its terms are imported too.")
            leases, unread = self._leases(own, batch), batch.parsed.rows_rejected
            if roll_replace(asset=asset, leases=leases, as_of=batch.as_of, unread=unread):
                batch.report.added["leases"] += len(leases)
            else:
                batch.report.note(f"{slug} keeps its later rent roll, of {asset.roll_as_of}.")

    def _leases(self, rows: list[Row], batch: Batch) -> list[Lease]:
        names: dict[str, str] = {"": ""}
        withheld = 0
        for row in rows:
            if (key := name_key(row["tenant"])) not in names:
                withheld += not row["shown_as"]
                names[key] = row["shown_as"] or label_for(withheld)
        if withheld:
            batch.report.note(
                "Tenants who may be people are not named. If all are companies, give "
                "--set tenant_type=company."
            )
        return [
            Lease(
                tenant=names[name_key(row["tenant"])],
                passport=self.passport(row, batch),
                **row["terms"],
            )
            for row in rows
        ]

    def _rent_settle(self, row: Row) -> None:
        values, area = row.values, row.get("area_sqft")
        if "rent" in values and read.PER_AREA.search(self.headers["rent"]):
            values["rent_rate"] = values.pop("rent")
        if "rent" not in values and "yearly_rent" in values:
            values["rent"] = row["yearly_rent"] / 12
        elif "rent" not in values and "rent_rate" in values and area:
            header = self.headers["rent_rate"] or self.headers["rent"]
            unit = cells.area_unit(header) or cells.SQM_PER_SQFT
            values["rent"] = row["rent_rate"] * area * cells.SQM_PER_SQFT / unit
        if area and row.get("rent") and not RENT_RATES[0] <= row["rent"] / area <= RENT_RATES[1]:
            raise RowError(
                f"its rent comes to ₹{row['rent'] / area:,.2f} per sq ft a month. Head the column "
                '"Monthly rent", "Annual rent" or "Rent per sq ft", whichever it is'
            )

    def _dates_settle(self, row: Row) -> None:
        values = row.values
        if "escalation_months" in values:
            every = values["escalation_months"]
            # Nobody raises rent every five months, or every twelve years.
            unit = 12 if every[0] <= 5 else 1
            values["escalation_months"] = self._months(row, "escalation_months", unit)
        if "escalation" in values:
            values["escalation"], wording = values["escalation"]
            if every := read.period_in(wording):
                values["escalation_months"] = every
        for length, end in (("term", "expiry"), ("lock_in", "lock_in_end")):
            if isinstance(given := row.get(length), date):
                values.setdefault(end, given)
            elif given and end not in values and "start" in values:
                if not (given[1] or re.search("month|y(ea)?r", self.headers[length], re.I)):
                    row.warn("a period with no unit was read as years up to 9, and else as months")
                months = self._months(row, length, 12 if given[0] <= 9 else 1)
                last_day = row["start"] + relativedelta(months=months) - timedelta(days=1)
                values[end] = max(last_day, row["start"])
        if "expiry" in values and values.get("lock_in_end") == row["expiry"] + timedelta(days=1):
            values["lock_in_end"] = row["expiry"]

    def _months(self, row: Row, name: str, unit: int) -> int:
        return read.months(row[name], self.headers[name], unit=unit)


IMPORTERS = [RentRoll()]
