import csv
import json
from datetime import date
from decimal import Decimal
from io import BytesIO, StringIO

import pytest
from openpyxl import Workbook

from audit.models import Payload
from canonical.models import Record
from fractional.models import Asset, Lease
from fractional.selectors.assets import term_facts
from fractional.services.summaries import summary_get
from fractional.tools.assets import asset_comparables
from tests.fractional.files import ROLL, TERMS, imported

pytestmark = pytest.mark.usefixtures("db")

LEASES = [
    ("Ek Systems Pvt Ltd", 30000, 3000000, 15, 36, date(2027, 3, 31), date(2033, 3, 31), 18000000),
    ("Private tenant 1", 10000, 1000000, 5, None, date(2026, 1, 14), date(2030, 1, 14), None),
    ("", 10000, None, None, None, None, None, None),
]


def assert_whole():
    asset = Asset.objects.shown().get()
    assert (asset.slug, asset.use, asset.structure) == ("namuna-plaza", "office", "sm_reit")
    assert (asset.price, asset.ticket, asset.place.name) == (600_000_000, 1_000_000, "Baner")
    assert (asset.management_fee, asset.performance_fee, asset.hurdle) == (Decimal("0.5"), 15, 8)
    assert (asset.holding_years, asset.exit_fee) == (5, None)
    columns = "tenant area_sqft rent escalation escalation_months lock_in_end expiry deposit"
    assert list(asset.leases.values_list(*columns.split())) == LEASES


@pytest.mark.parametrize("files", [(TERMS, ROLL), (ROLL, TERMS)])
def test_terms_and_a_roll_import_in_either_order_and_only_once(files):
    assert [imported(each).status for each in files] == ["imported"] * 2
    assert [imported(each.replace("\n", "\r\n")).status for each in files] == ["unchanged"] * 2
    assert_whole()


def test_a_workbook_holds_both_and_keeps_percentages_as_fractions():
    book, saved = Workbook(), BytesIO()
    for name, text in (("Rent roll", ROLL), ("Terms", TERMS)):
        sheet = book.create_sheet(name)
        sheet.append([f"{name} as on 1 June"])
        for row in csv.reader(StringIO(text)):
            sheet.append([{"5%": 0.05, "0.5": 0.005}.get(cell, cell) for cell in row])
    book.save(saved)
    assert imported(saved.getvalue(), name="plaza.xlsx").rejected == []
    assert_whole()


@pytest.mark.parametrize("wrap", [lambda one: one, lambda one: {"assets": [one]}])
def test_json_may_nest_the_leases_in_their_asset(wrap):
    (terms,), leases = csv.DictReader(StringIO(TERMS)), list(csv.DictReader(StringIO(ROLL)))
    for lease in leases:
        del lease["Property"]
    assert imported(json.dumps(wrap(terms | {"leases": leases})), name="a.json").rejected == []
    assert_whole()
    assert "Namunakar" not in str(list(Record.objects.values_list("cells")))


@pytest.mark.parametrize(
    ("headers", "cells"),
    [
        ("Area (sq ft),Annual Rent", "1000,1200000"),
        ("Area,Rent (Rs/sq ft)", "1000,100"),
        ("Chargeable Area,Rent psf", "1000,100"),
        ("Area (sq m),Monthly rent (lakh)", "92.90304,1"),
        ("Area (sq m),Rent (Rs/sq m)", "92.90304,1076.39104"),
    ],
)
def test_a_header_gives_the_unit(headers, cells):
    imported(f"Tenant,{headers}\nEk Ltd,{cells}\n", set={"asset": "one"})
    assert Lease.objects.values_list("area_sqft", "rent").get() == (1000, 100_000)


def test_a_person_is_named_nowhere_and_a_sponsor_is_labelled():
    imported(TERMS, source="Namuna offer document")
    imported(ROLL.replace("30000,3000000", "30000,300000"))
    asset = Asset.objects.get()
    assert "Private tenant 1" in summary_get(asset=asset, type="risk").answer.text
    kept = [Record.objects.values(), Lease.objects.values(), Payload.objects.values("body")]
    assert "Namunakar" not in str([list(rows) for rows in kept])
    passport = term_facts(asset)["price"].passport
    assert passport.source == "Namuna offer document (sponsor’s own statement)"
    assert passport.locator == "file.csv, row 2"


def test_bad_rows_are_rejected_with_causes_and_the_summary_says_the_roll_is_incomplete():
    imported(TERMS)
    bad = (
        "Namuna Plaza,Don Ltd,100,9000,,01/01/2025,,01/01/2024,\n"
        "Namuna Plaza,Teen Ltd,5000,85,,,,,\n"
        "Namuna Plaza,Char Ltd,100,,,,,,\n"
    )
    causes = [each["cause"] for each in imported(ROLL + bad).rejected]
    expected = ["expires before it starts", "₹0.02 per sq ft", "needs a tenant and a rent"]
    assert all(words in cause for words, cause in zip(expected, causes, strict=True))
    told = summary_get(asset=Asset.objects.get(), type="alpha")
    assert "could not be read: 3" in told.answer.text and "don’t know its yield" in told.answer.text


def test_impossible_terms_are_rejected():
    report = imported(TERMS + TERMS.splitlines()[1].replace("₹10 lakh", "70 crore") + "\n")
    assert report.rejected == [
        {"line": 3, "cause": "the ticket is above the price of the whole asset"}
    ]


def test_a_later_statement_replaces_an_earlier_whichever_comes_first():
    later = date(2026, 9, 1)
    imported("Asset,Price,Ticket\nNamuna Plaza,65 crore,\n", as_of=later)
    imported("".join(ROLL.splitlines(keepends=True)[:2]), as_of=later)
    imported(TERMS), imported(ROLL)
    terms = term_facts(Asset.objects.get())
    assert (terms["price"].value, terms["price"].passport.as_of) == (650_000_000, later)
    assert (terms["ticket"].passport.as_of, Lease.objects.count()) == (date(2026, 6, 1), 1)


def test_a_corrected_roll_of_the_same_day_is_taken_whole():
    imported(ROLL), imported(ROLL.replace("3000000", "3100000"))
    assert list(Lease.objects.values_list("rent", flat=True)) == [3_100_000, 1_000_000, None]
    assert not Asset.objects.shown().exists()


def test_a_roll_that_names_no_asset_says_how_to():
    assert "--set asset=ID" in imported("Tenant,Area,Rent\nEk Ltd,100,9000\n").error


def test_assets_named_in_marathi_get_ids_of_their_own():
    imported("Asset,Price,Ticket\nनमुना भवन 1,5 कोटी,10 लाख\nकल्पित भवन 1,6 कोटी,10 लाख\n")
    imported("Asset,Tenant,Rent\nनमुना भवन 1,Ek Ltd,90000\n")
    assert (Asset.objects.shown().count(), Lease.objects.get().asset.price) == (2, 50_000_000)


def test_assets_across_one_city_s_corporations_are_comparable():
    imported(TERMS + TERMS.splitlines()[1].replace("Plaza", "Park").replace("Baner", "Wakad"))
    found = asset_comparables({"asset_id": "namuna-plaza"}).fact("peer_rate_median")
    assert (found.subject.name, found.value, found.sample.n) == ("Pune", 12_000, 1)


@pytest.mark.parametrize(
    "footer",
    [
        "Namuna Plaza,Total leased area,40000,4000000,,,,,",
        ",Total / weighted average,50000,4000000,8%,,,,",
        "Namuna Plaza,Total vacant,10000,,,,,,",
        "Namuna Plaza,,50000,4000000,,,,,",
    ],
)
def test_a_total_is_not_a_lease(footer):
    imported(TERMS)
    assert imported(f"{ROLL}{footer}\n").rejected == []
    assert_whole()


def test_a_lease_that_looks_like_a_total_is_kept():
    rows = "Total Namuna Ltd,500,50000,\nTotal Fitness,500,50000,2030-01-31\n,500,50000,\n"
    imported(f"Tenant,Area,Monthly rent,Expiry\n{rows}", set={"asset": "one"})
    assert Lease.objects.count() == 3


def test_a_roll_is_dated_by_its_heading_so_that_an_old_one_replaces_nothing():
    imported(f"Rent roll as on 31 May 2026,,,,,,,,\n{ROLL}", as_of=None)
    older = ROLL.replace("3000000", "2500000")
    imported(f"As of:,30-Nov-2025,,,,,,,\n{older}", as_of=None)
    assert Asset.objects.get().roll_as_of == date(2026, 5, 31)
    assert Lease.objects.first().rent == 3_000_000
