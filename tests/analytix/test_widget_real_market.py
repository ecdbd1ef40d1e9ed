"""Each market widget equals a calculation made straight from the real files."""

from collections import Counter, defaultdict
from datetime import date
from statistics import median

import openpyxl
import pytest

from tests.analytix import real_files as files
from tests.analytix.asking import assert_drills_reproduce, column, quartiles, widget

pytestmark = pytest.mark.usefixtures("real_store")

ERANDWANE = {"micromarket": "Erandwane", "start": "2017-01-01", "end": "2026-03-31"}


def by_year(sales, value):
    years = defaultdict(list)
    for sale in sales:
        years[str(sale.day.year)] += [value(sale)] if value(sale) is not None else []
    return years


def listed(real_data, name, header, locality):
    """A listing in "Marunji, Hinjewadi" is in Marunji, which is a micromarket of its own."""
    rows = files.table(real_data / f"market/asking-{name}.csv")
    return [row for row in rows if locality in row[header] and "Marunji" not in row[header]]


def test_velocity(real_data):
    sales = files.erandwane_sales(real_data)
    months = Counter(f"{sale.day:%Y-%m}" for sale in sales)

    result = widget("velocity_heatmap", period="month", **ERANDWANE)

    assert {row.period: row.sales for row in result.data if row.sales} == months
    assert result.summary.sales == len(sales) == 95


def test_velocity_from_the_yearly_summary(real_data):
    book = openpyxl.load_workbook(real_data / "igr/locality-year-aggregates-pune.xlsx")
    sold = {str(row[1]): row[7] for row in book.active.values if row[0] == "Wakad"}

    result = widget("velocity_heatmap", micromarket="Wakad")

    assert (result.metadata.basis, column(result, "sales")) == ("yearly_summary", sold)


def test_price_trend(real_data):
    years = by_year(files.erandwane_sales(real_data), lambda sale: sale.rate)

    result = widget("price_trend", period="year", **ERANDWANE)

    assert column(result, "median_rate", "p25", "p75") == {
        year: quartiles(rates) for year, rates in years.items()
    }


def test_price_trend_from_the_city_series(real_data):
    rows = files.table(real_data / "market/nhb-residex-assessment-prices.csv", skip=1)
    prices = {
        files.day(row["Quarter"].replace(" ", "-"), "%b-%Y"): files.amount(row["Composite Price"])
        for row in rows
        if row["City"] == "Nashik"
    }

    result = widget("price_trend", city="Nashik")

    assert result.metadata.basis == "city_series"
    assert {row.end.replace(day=1): row.median_rate for row in result.data} == prices


def test_price_distribution(real_data):
    flats = listed(real_data, "prices-pune-2025", "localityName", "Hinjewadi")
    asking = [float(row["price"]) / float(row["carpetArea"]) for row in flats if row["carpetArea"]]
    registered = [sale.rate for sale in files.erandwane_sales(real_data) if sale.rate]

    for query, basis, rates in (
        (ERANDWANE, "registered", registered),
        ({"micromarket": "Hinjewadi"}, "asking", [r for r in asking if 1_500 <= r <= 300_000]),
    ):
        result = widget("price_distribution", **query)

        whole = result.summary
        assert (result.metadata.basis, sum(row.n for row in result.data)) == (basis, len(rates))
        assert (whole.median_rate, whole.p25, whole.p75) == quartiles(rates)
        for band in result.data:
            assert band.n == sum((band.low or 0) <= r < (band.high or 1e99) for r in rates)


def test_reckoner_gap(real_data):
    def gap(sale):
        return (sale.price / sale.market_value - 1) * 100 if sale.market_value >= 1_000 else None

    years = by_year(files.erandwane_sales(real_data), gap)

    result = widget("reckoner_gap", period="year", **ERANDWANE)

    assert column(result, "median_gap", "p25", "p75") == {
        year: quartiles(gaps, 1) for year, gaps in years.items()
    }


def test_rental_yield_from_listings(real_data):
    let = listed(real_data, "rents-pune-2021", "locality", "Hinjewadi")
    rents = [
        files.amount(r["price"]) for r in let if (r["bedroom"], r["layout_type"]) == ("2", "BHK")
    ]
    sold = listed(real_data, "prices-pune-2025", "localityName", "Hinjewadi")
    prices = [float(row["price"]) for row in sold if row["bedrooms"] == "2"]

    result = widget("rental_yield", micromarket="Hinjewadi")

    whole = result.summary
    assert (whole.rents, whole.prices) == (len(rents), len(prices))
    assert whole.gross_yield == round(1200 * median(rents) / median(prices), 2)
    assert "December 2021" in result.metadata.notes[-1] and result.metadata.stale


def test_rental_yield_from_deeds(real_data):
    since = date(2024, 1, 1)
    english = files.table(real_data / "igr/leave-and-licence-erandwane.csv")
    leases = {(row["executionDate"], row["area"], row["rent"]) for row in english}
    rents = [(files.day(signed), files.amount(rent)) for signed, _, rent in leases if rent]
    rents += [
        (files.day(row["executionDate"]), files.amount(row["consideration"]))
        for row in files.erandwane(real_data)
        if "लायसन्सेस" in row["documentType"]
    ]
    rent = median(rent for signed, rent in rents if signed >= since and rent >= 1_000)
    price = median(sale.price for sale in files.erandwane_sales(real_data) if sale.day >= since)

    result = widget("rental_yield", micromarket="Erandwane", start=since)

    assert (result.metadata.basis, result.summary.median_rent) == ("registered", rent)
    assert result.summary.gross_yield == round(1200 * rent / price, 2)


def test_drill_downs_reproduce_their_figures():
    for name in ("velocity_heatmap", "price_trend", "price_distribution", "reckoner_gap"):
        assert_drills_reproduce(name, most=3, city="Pune", start="2017-01-01")
    assert_drills_reproduce("velocity_heatmap", micromarket="Wakad")
    assert_drills_reproduce("rental_yield", micromarket="Kothrud")
