"""Deeds, listings, series and directories, from small files in the shapes that people export."""

import json
from datetime import date
from decimal import Decimal
from itertools import permutations

import pytest
from django.db import transaction

from canonical.importing import ImportOptions
from canonical.models import DirectoryEntry, Listing, Observation, Record, Transaction
from canonical.selectors.areas import area_find
from canonical.services.imports import bytes_import

pytestmark = pytest.mark.django_db

DEEDS = (
    "Doc No,Doc Name,SRO Name,Registration Date,Consideration,Market Value,Stamp Duty,Area,"
    "Property Description\n"
)
REGISTER = """rera_id,project_name,pincode,proposed_date_of_completion
P52100900001,Namuna Heights,411057,2027-12-31
P52100900002,Namuna Park,411057,2027-12-31
P52100900003,NAMUNA PARK,411057,2028-12-31
P52100900004,Namuna Towers,411014,2028-12-31
"""
EXTRACT = """सूची क्र.2
दुय्यम निबंधक : सह दु.नि.हवेली 5
दस्त क्रमांक : 12/2025
गावाचे  नाव :  वाकड
(1)विलेखाचा प्रकार
करारनामा
(2)मोबदला
7000000
(3) बाजारभाव(भाडेपटटयाच्याा बाबतित)
6000000
(4) भू-मापन,पोटहिस्साा व घरक्रमांक(असल्याास)
अबक कखग नमुने ची सदनिका क्र. 4, क्षेत्र 700 चौ.फूट कारपेट
(5) क्षेत्रफळ
71.5 चौ.मीटर
(7) दस्तऐवज करुन देणा-या पक्षकाराचे नाव व पत्ताा.
1): नाव:-नमुने अबक कखग वय:-40 पत्ताा:-पुणे पॅन नं:-ABCPE1234F
(9) दस्तऐवज करुन दिल्यााचा दिनांक
02/01/2025
(12)बाजारभावाप्रमाणे मुद्रांांक शुल्क
490000
"""


def load(text, name="export.csv", status="imported", **options):
    options = ImportOptions(**options)
    report = bytes_import(name=name, data=text.encode(), actor="test", options=options)
    assert report.status == status, report.as_text()
    return report


def in_every_order(files, read):
    results = []
    for order in permutations(files):
        with transaction.atomic():
            for text in order:
                load(text, place="Wakad")
            results.append(read())
            transaction.set_rollback(True)
    assert all(result == results[0] for result in results)
    return results[0]


@pytest.mark.parametrize(
    ("row", "reason"),
    [
        ("Sale Deed,Haveli 1,2025-01-02,70 lakh,6000000,490000,700 sq ft,", ""),
        ("Gift Deed,Haveli 1,2025-01-02,0,6000000,200,700 sq ft,", "not a sale"),
        (",Haveli 1,,,,,,", "no type of deed"),
        ("Sale Deed,Haveli 1,,7000000,,,700 sq ft,", "no date"),
        ("Sale Deed,Haveli 1,2025-01-02,0,6000000,,700 sq ft,", "no price"),
        ("Sale Deed,Haveli 1,2025-01-02,3000000,6000000,,700 sq ft,", "far below market value"),
        ("Sale Deed,Haveli 1,2025-01-02,7000000,,500,,", "completes an earlier agreement"),
        ("Sale Deed,Haveli 1,2025-01-02,7000000,,,3 guntha,", "land or a whole building"),
        ("Sale Deed,Haveli 1,2025-01-02,7000000,,,7 sq ft,", "implausible amount or area"),
        ("Sale Deed,Haveli 1,2025-01-02,7000000,,,,Flat no 4 50% share", "part share"),
        ("Sale Deed,Haveli 1,2025-01-02,7000000,,,,Shop no 4", "not a home"),
        ("Sale Deed,Haveli 1,2025-01-02,7000000,,,,Flat no 101 & 102", "several units in one deed"),
        ("Leave and License,Haveli 1,2025-01-02,20000,60000,500,700 sq ft,", ""),
        ("Lease Deed,Haveli 1,2025-01-02,800000,900000,26000,700 sq ft,", "no rent"),
    ],
)
def test_why_a_deed_is_left_out(row, reason):
    load(f"{DEEDS}1,{row}\n", place="Wakad")
    assert Transaction.objects.get().left_out == reason


def test_a_rate_is_on_carpet_area():
    load(
        DEEDS + "1,Sale,Haveli 1,2025-01-02,7000000,,,770 sq ft,Flat 770 sq ft built up\n"
        "2,Sale,Haveli 1,2025-01-03,7000000,,,700 sq ft,\n"
    )
    rates = Transaction.objects.order_by("day").values_list("area_basis", "rate")
    assert list(rates) == [("built_up", pytest.approx(10_000)), ("unstated", pytest.approx(10_000))]


def test_no_party_is_stored():
    report = load(
        "Doc Name,Date,Seller Name,Witness,Description\n"
        'Sale,2025-01-02,Qrs Tuv,Wxy Zab,"Flat 4 of Tuv Qrs, PAN ABCPE1234F, 98765 43210"\n'
    )
    stored = f"{list(Record.objects.values())}{list(Transaction.objects.values())}{report}"
    assert "Flat 4 of" in stored
    assert not [word for word in ("Qrs", "Tuv", "Wxy", "ABCPE", "43210") if word in stored]


@pytest.mark.parametrize(
    "text",
    [EXTRACT, EXTRACT.replace("\n", "\r"), f"<html><body><pre>{EXTRACT}</pre></body></html>"],
    ids=["text", "cr", "page"],
)
def test_one_extract(text):
    assert load(text).kind == "igr-extract"
    deed = Transaction.objects.get()
    assert (deed.place.name, deed.day, deed.stamp_duty) == ("Wakad", date(2025, 1, 2), 490_000)
    assert (deed.rate, deed.left_out) == (pytest.approx(10_000), "")
    assert deed.office == "सह दु.नि.हवेली 5"
    assert "अबक" not in str(deed.record.cells)


def test_a_document_in_two_files_counts_once_and_twin_flats_twice():
    files = [
        DEEDS + "7,Sale,सह दु.नि. हवेली 2,2025-01-02,7000000,,,700 sq ft,\n"
        "8,Sale,सह दु.नि. हवेली 2,2025-01-02,7000000,,,700 sq ft,\n"
        ",Leave and License,Haveli 2,2025-03-01,,,,500 sq ft,\n",
        DEEDS + "7,Sale,Joint S.R. Haveli 2,2025-01-02,7000000,,,,\n",
        "documentType,area,executionDate,rent\n"
        "Leave and Licenses,500 Square Feet,2025-03-01,Rs.15000/-\n",
    ]
    used = Transaction.objects.filter(left_out="").order_by("document_number")
    assert in_every_order(files, lambda: list(used.values_list("document_number", "rent"))) == [
        ("", 15_000),
        ("7", None),
        ("8", None),
    ]


def test_rows_link_to_a_project_only_on_a_unique_name_in_their_place():
    listings = (
        "locality,project,bhk,price\nWakad,namuna heights,2,70L\nWakad,Namuna Park,2,70L\n"
        "Wakad,Namuna Towers,2,70L\nWakad,Namuna Height,2,70L\n"
    )
    deeds = DEEDS + "1,Sale,Haveli 1,2025-01-02,7000000,,,,इमारतीचे नाव: नमुना हाईट्स\n"

    def links():
        return [
            list(model.objects.exclude(project=None).values_list("project_name", "project__key"))
            for model in (Listing, Transaction)
        ]

    assert in_every_order([REGISTER, listings, deeds], links) == [
        [("namuna heights", "P52100900001")],
        [("नमुना हाईट्स", "P52100900001")],
    ]


def test_a_link_is_undone_when_a_namesake_arrives():
    load(REGISTER)
    load("locality,project,bhk,price\nWakad,Namuna Heights,2,70L\n")
    load("rera_id,project_name,pincode\nP52100900009,Namuna Heights,411057\n")
    assert Listing.objects.get().project is None


def test_rents():
    text = (
        "bedroom,locality,price,area\n1 RK,Wakad,8000,300\n2,Wakad,18000,900\n2,Wakad,18000,900\n"
        "4,Baner,1.8,3000\n2,Nanded,15000,900\n2,Baner,45,900\n2,Baner,free,900\n"
    )
    report = load(text, place="Pune", as_of="2021-12-31")
    assert [rejection["line"] for rejection in report.rejected] == [8]
    rents = Listing.objects.filter(offer="rent").order_by("record__line")
    assert list(rents.values_list("place__name", "layout", "price", "left_out")) == [
        ("Wakad", "RK", 8_000, ""),
        ("Wakad", "BHK", 18_000, ""),
        ("Wakad", "BHK", 18_000, ""),
        ("Baner", "BHK", 180_000, ""),
        ("Pune", "BHK", 15_000, ""),
        ("Baner", "BHK", 45, "implausible amount or area"),
    ]
    load(text, place="Pune", as_of="2021-12-31", status="unchanged")
    load(text, place="Pune", as_of="2022-06-30")
    assert list(rents.filter(left_out="").values_list("day", flat=True)) == [date(2022, 6, 30)] * 5


def test_a_listing_with_an_id_counts_once():
    load("id,locality,bhk,rent\n1,Baner,2,20000\n1,Baner,2,20000\n2,Baner,2,20000\n")
    assert Listing.objects.filter(left_out="").count() == 2


def test_listings_take_their_units_from_headers():
    load("Location,BHK,Price (Lakh),Carpet Area (sq m)\nBaner,2,107.639,100\n")
    assert Listing.objects.get(offer="sale").rate == pytest.approx(10_000, abs=1)


def test_prices_that_could_be_rents_are_asked_about():
    assert "--set offer=" in load("locality,bhk,price\nBaner,2,85\n", status="refused").error


def test_a_city_series_is_dated_by_the_quarters_last_day():
    load(
        'City,Quarter,Composite Price\nPune,2024-09-01,"9,000"\nJaipur,Q2 2024,5000\n',
        place="Mumbai",
    )
    rows = Observation.objects.order_by("number").values_list("entity__key", "as_of", "number")
    assert list(rows) == [
        ("place:jaipur", date(2024, 6, 30), 5000),
        ("place:pune", date(2024, 9, 30), 9000),
    ]


def test_a_summary_keeps_a_suburb_apart_from_the_city_of_its_name():
    load("locality,city,year,flats sold\nNanded,Pune,2024,10\nWakad,Pune,2024,0\n")
    sold = dict(Observation.objects.values_list("entity__key", "number"))
    assert sold == {"place:nanded-pune": 10, "place:wakad": 0}


def test_an_index_must_say_whether_it_is_real():
    text = "date,country,price\n2020-03-31,India,250.5\n2020-03-31,Japan,110\n"
    assert "basis" in load(text, source="Real estate prices", status="refused").error
    assert len(load(text, set={"basis": "Real"}).rejected) == 1
    assert Observation.objects.values_list("qualifier", "number").get() == (
        "real",
        Decimal("250.5"),
    )


def test_reckoner_rates():
    text = (
        "उपविभाग,खुली जमीन,निवासी सदनिका,एकक\n"
        "1/1,0,90000,चौ. मीटर\n1/2,5000000,0,हेक्टर\n1/3,0,90.000,sq m\n"
    )
    assert "--place" in load(text, status="refused").error
    assert "too low" in load(text, place="कोथरूड").rejected[0]["cause"]
    rates = Observation.objects.filter(entity__key="place:kothrud").values_list(
        "qualifier", "number"
    )
    assert dict(rates) == {"1/1, residential": 90_000, "1/2, open land": 500}


def test_post_offices_give_pincodes_beyond_the_gazetteer():
    report = load(
        "OfficeName,Pincode,OfficeType,District,Latitude,Longitude\n"
        "Namunawadi  B.O,412999,BO,PUNE,31.0,74.0\nNamunapur S.O,560999,SO,BENGALURU,,\n"
    )
    assert (area_find("namunawadi").pincodes, len(report.rejected)) == (("412999",), 1)
    assert DirectoryEntry.objects.values_list("district", "latitude").get() == ("Pune", None)


def test_a_ward_keeps_its_own_boundary():
    shape = {"type": "Polygon", "coordinates": [[[73, 18], [74, 18], [74, 19], [73, 18]]]}
    features = [
        {"properties": {"name": "Nowhere"}, "geometry": None},
        {"properties": {"name": "Ward 02 Namuna"}, "geometry": shape},
    ]
    load(json.dumps({"type": "FeatureCollection", "features": features}))
    assert DirectoryEntry.objects.values_list("name", "code", "boundary").get() == (
        "Namuna",
        "02",
        shape,
    )
