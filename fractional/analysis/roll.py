"""What a rent roll shows: who pays, for how long, and what stands empty."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import date
from functools import cached_property

from dateutil.relativedelta import relativedelta

from fractional.models import Asset, Lease
from fractional.provenance import fact_worked
from fractional.selectors.assets import lease_facts, term_facts
from proppie.facts import Fact, Pointer

DAYS_A_YEAR = 365.25
YEARS_SHOWN = 8
WITHIN_HOLD = "within the holding period"
# Taken where a sponsor states none.
USUAL_HOLDING_YEARS = 5


@dataclass
class Roll:
    asset: Asset
    today: date

    @cached_property
    def leases(self) -> list[Lease]:
        """Those that pay today. One past its expiry counts, since the roll still lists it."""
        rows = self.asset.leases.all()
        return [each for each in rows if each.rent and (each.start or self.today) <= self.today]

    @cached_property
    def rent(self) -> float:
        return sum(float(lease.rent) for lease in self.leases)

    @cached_property
    def tenants(self) -> list[tuple[str, float]]:
        """Each tenant's monthly rent, the largest first."""
        names: dict[str, str] = {}
        rents: Counter[str] = Counter()
        for lease in self.leases:
            rents[names.setdefault(lease.tenant.casefold(), lease.tenant)] += lease.rent
        return [(name, float(rent)) for name, rent in rents.most_common()]

    @cached_property
    def let_area(self) -> float | None:
        areas = [lease.area_sqft for lease in self.leases]
        return None if None in areas else float(sum(areas))

    @cached_property
    def vacant_area(self) -> float | None:
        """Unknown unless something says how much space there is in all."""
        rows = list(self.asset.leases.all())
        if self.let_area is None or not rows or self.asset.roll_unread:
            return None
        if not (self.asset.area_sqft or len(rows) > len(self.leases)):
            return None
        listed = sum(each.area_sqft or 0 for each in rows)
        return float(max(listed, self.asset.area_sqft or 0)) - self.let_area

    @property
    def gross_yield(self) -> float | None:
        is_whole = self.rent and not self.asset.roll_unread
        return round(1200 * self.rent / float(self.asset.price), 1) if is_whole else None

    @property
    def wale(self) -> float | None:
        return self._years_left(lambda lease: lease.expiry)

    def facts(self) -> list[Fact]:
        if not (rows := list(self.asset.leases.all())):
            return []
        stated = [next(iter(lease_facts(lease).values())) for lease in rows]
        facts = [
            fact_worked(
                self.asset.entity.subject,
                attribute,
                value,
                formula,
                stated,
                qualifier=qualifier,
                locator=f"rent roll of {self.asset.name}",
                pointer=Pointer(kind="rent_roll", args={"asset_id": self.asset.slug}),
                lists_inputs=False,
            )
            for attribute, value, formula, qualifier in self._figures()
            if value is not None
        ]
        if self.gross_yield:
            inputs = (facts[0], term_facts(self.asset)["price"])
            formula = "a year’s rent, as paid now ÷ the price"
            facts.append(
                fact_worked(facts[0].subject, "asset_yield", self.gross_yield, formula, inputs)
            )
        return facts

    def _figures(self) -> Iterator[tuple[str, float | None, str, str]]:
        yield "roll_rent", round(12 * self.rent), "12 × the monthly rents", ""
        yield "roll_tenants", len(self.tenants), "different tenants who pay rent today", ""
        yield "roll_unread", self.asset.roll_unread or None, "rows that the import rejected", ""
        if self.vacant_area is not None and self.let_area is not None:
            vacancy = round(100 * self.vacant_area / ((self.vacant_area + self.let_area) or 1), 1)
            yield "roll_vacancy", vacancy, "area that pays no rent today ÷ the leasable area", ""
        if not self.leases:
            return
        name, largest = self.tenants[0]
        share = round(100 * largest / self.rent, 1)
        yield "roll_largest_share", share, "the tenant’s rent ÷ all rent", name
        yield "roll_wale", self.wale, "years from today to each expiry, weighted by rent", ""
        locked = self._years_left(lambda lease: lease.lock_in_end)
        yield "roll_lock_in", locked, "years from today to each lock-in’s end, weighted by rent", ""
        formula = "the rent of those leases ÷ all rent"
        days = [lease.expiry for lease in self.leases if lease.expiry]
        yield "roll_undated_share", self._share(lambda day: day is None) or None, formula, ""
        yield "roll_overdue_share", self._between(date.min, self.today) or None, formula, ""
        if self.wale is not None and self.asset.holding_years:
            end = self.today + relativedelta(years=self.asset.holding_years)
            yield "roll_expiring_share", self._between(date.min, end), formula, WITHIN_HOLD
        last = self.today.year + YEARS_SHOWN
        for year in sorted({min(day.year, last) for day in days if day >= self.today}):
            start = max(date(year, 1, 1), self.today)
            end = date.max if year == last else date(year + 1, 1, 1)
            when = f"{year} or later" if year == last else str(year)
            yield "roll_expiring_share", self._between(start, end), formula, when

    def _between(self, start: date, end: date) -> float:
        return self._share(lambda day: day is not None and start <= day < end)

    def _share(self, expires: Callable[[date | None], bool]) -> float:
        rent = sum(float(lease.rent) for lease in self.leases if expires(lease.expiry))
        return round(100 * rent / self.rent, 1)

    def _years_left(self, end_of: Callable[[Lease], date | None]) -> float | None:
        """A lease with no date has no time left; with most of the rent undated, none is given."""
        dated = [(float(each.rent), end) for each in self.leases if (end := end_of(each))]
        if not dated or sum(rent for rent, _end in dated) < self.rent / 2:
            return None
        days = sum(rent * max((end - self.today).days, 0) for rent, end in dated)
        return round(days / self.rent / DAYS_A_YEAR, 1)
