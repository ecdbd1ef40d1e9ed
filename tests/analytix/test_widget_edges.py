"""Gaps, thin samples and revisions, from small fictional files."""

from datetime import date

import pytest

from analytix.models import ProjectState, Tabulation
from analytix.services import leagues
from analytix.tasks.register import register_catch_up
from tests.analytix.asking import column, rows_behind, widget
from tests.canonical.register import JANUARY, MARCH, ONE, TWO, load

pytestmark = pytest.mark.django_db

WAKAD = {"micromarket": "Wakad"}
PARTIES = "Namuna Vikreta,Udaharan Grahak"


def deeds(*days, as_of=None, price=7_000_000, about="flat"):
    header = "Doc Name,Registration Date,Consideration,Market Value,Area,Property Description"
    rows = [
        f"Sale deed,{day},{price + 70_000 * n},5600000,700 sq ft,{about},{PARTIES}"
        for n, day in enumerate(days)
    ]
    text = "\n".join([f"{header},Seller Name,Purchaser Name", *rows])
    load(text, f"{days[0]}.csv", place="Wakad", as_of=as_of)


def register(*rows, as_of):
    header = (
        "rera_id,project_name,promoter_name,district,pincode,proposed_date_of_completion,"
        "extended_date_of_completion,number_of_appartments,number_of_booked_appartments"
    )
    lines = [f"{key},Namuna {key[-1]},{firm},Pune,411057,{rest}" for key, firm, rest in rows]
    load("\n".join([header, *lines]), f"{as_of}.csv", as_of=as_of)


def test_a_month_that_no_file_covers_is_unknown_and_a_quiet_one_is_zero():
    deeds("2024-01-01", "2024-01-20", "2024-03-31")
    deeds("2024-06-01", "2024-06-15")

    result = widget("velocity_heatmap", start="2023-12-01", end="2024-07-31", **WAKAD)

    assert [row.sales for row in result.data] == [None, 2, 0, 1, None, None, 2, None]
    assert [row.period for row in result.data if row.partial] == ["2024-06"]
    assert [row.status for row in result.data[:3]] == ["unknown", "thin", "thin"]
    assert result.summary.sales_per_month == round(5 / (91 + 15) * 30.44, 1)


def test_a_median_of_two_is_withheld_and_of_three_is_thin():
    deeds("2024-01-01", "2024-01-02", "2024-03-01", "2024-03-02", "2024-03-03")

    assert column(widget("price_trend", **WAKAD), "median_rate", "n", "status") == {
        "2024-01": (None, 2, "withheld"),
        "2024-02": (None, None, "unknown"),
        "2024-03": (10_300, 3, "thin"),
    }


def test_an_empty_window_names_one_that_is_not():
    deeds("2024-01-10", "2024-03-01", "2024-03-02", "2024-03-03")

    about = widget("price_trend", days=30, **WAKAD).metadata

    assert "from 10 January 2024 to 3 March 2024" in about.empty_reason
    assert widget("price_trend", **dict(about.available), **WAKAD).metadata.n == 4
    assert widget("price_trend", days=30, anchor="latest", **WAKAD).metadata.n == 3


def test_asking_prices_stand_in_by_name_and_are_never_blended():
    deeds("2024-01-01")
    listings = [f"Wakad,{price},1000,2" for price in (12_000_000, 13_000_000, 14_000_000)]
    load("\n".join(["locality,price,carpet area,bedrooms", *listings]), as_of=date(2024, 1, 1))

    result = widget("price_trend", **WAKAD)

    assert (result.metadata.basis, result.summary.median_rate, result.summary.n) == (
        "asking",
        13_000,
        3,
    )
    assert "asking prices stand in" in result.metadata.notes[0]
    assert widget("price_trend", basis="registered", **WAKAD).summary.status == "withheld"


def test_one_localitys_deeds_do_not_pass_for_its_district():
    deeds("2024-01-01", "2024-01-02", "2024-01-03")

    notes = widget("price_trend", district="Pune").metadata.notes

    assert any(note.startswith("Every row is from Wakad") for note in notes)


def test_shops_have_a_segment_of_their_own():
    deeds("2024-01-01", "2024-01-02", "2024-01-03")
    deeds("2024-02-01", "2024-02-02", "2024-02-03", price=14_000_000, about="shop no. 4")

    assert widget("price_trend", **WAKAD).summary.median_rate == 10_100
    assert widget("price_trend", segment="commercial", **WAKAD).summary.median_rate == 20_100


def test_a_deed_is_known_from_the_date_of_its_file():
    deeds("2024-01-01", "2024-01-02", as_of=JANUARY)
    deeds("2024-01-03", "2024-01-04", as_of=MARCH, price=8_000_000)

    sales = [
        widget("velocity_heatmap", known_on=day, **WAKAD).metadata.n
        for day in ("2024-01-12", "2024-03-21", "2024-03-22")
    ]

    assert sales == [0, 2, 4]


def test_a_drill_down_names_its_row_and_no_party():
    deeds("2024-01-01", about="flat sold by Namuna Vikreta")

    [row] = rows_behind("velocity_heatmap", **WAKAD)

    assert row.locator == "2024-01-01.csv, row 2"
    assert "Vikreta" not in row.model_dump_json() and "Grahak" not in row.model_dump_json()


def test_a_past_date_reads_as_the_store_did_then():
    widgets = ("supply_absorption", "completion_pipeline", "comparables")
    scopes = (WAKAD | {"group_by": "developer"}, WAKAD | {"period": "year"}, {"project": ONE})

    def answers(**when):
        results = (
            widget(name, **scope, **when) for name, scope in zip(widgets, scopes, strict=True)
        )
        return [[row.model_dump(exclude={"is_past"}) for row in each.data] for each in results]

    register(
        (ONE, "Namuna Homes", "2024-12-31,,100,10"),
        (TWO, "Namuna Homes", "2025-06-30,,50,60"),
        as_of=JANUARY,
    )
    then = answers()
    register((ONE, "Udaharan Realty", "2024-12-31,2026-06-30,120,79"), as_of=MARCH)

    assert answers(known_on="2024-03-21") == then
    assert all(old and old != new for old, new in zip(then, answers(), strict=True))


def test_the_pace_is_the_change_between_two_filings():
    register((ONE, "Namuna Homes", "2024-12-31,,100,10"), as_of=JANUARY)
    assert widget("supply_absorption", project=ONE).summary.booked_per_month is None

    register((ONE, "Namuna Homes", "2024-12-31,,100,79"), as_of=MARCH)
    register((TWO, "Namuna Homes", "2024-12-31,,50,60"), as_of=MARCH)

    assert column(
        widget("supply_absorption", **WAKAD), "units_unsold", "booked_per_month", "months_of_stock"
    ) == {ONE: (21, 30.4, 0.7), TWO: (0, None, None)}


def test_a_passed_date_is_not_called_a_delay():
    register((ONE, "Namuna Homes", "2020-12-31,,,"), as_of=JANUARY)

    result = widget("completion_pipeline", **WAKAD)

    assert column(result, "is_past", "status_unknown", "moved_later", "units_total") == {
        "2020-12": (True, 1, 0, None)
    }
    assert "does not prove delay" in result.metadata.notes[-1]


def test_the_worker_prepares_states_and_leagues_and_redoes_only_what_changed():
    register((ONE, "Namuna Homes", "2024-12-31,,100,10"), as_of=JANUARY)
    register_catch_up()
    kept = ProjectState.objects.get()
    register((TWO, "Namuna Homes", "2024-12-31,,50,5"), as_of=MARCH)

    register_catch_up()

    assert ProjectState.objects.filter(pk=kept.pk).exists() and ProjectState.objects.count() == 2
    prepared = Tabulation.objects.filter(name="league")
    assert sorted(prepared.values_list("day", flat=True)) == [JANUARY, MARCH]


def test_the_worker_goes_on_to_older_leagues_one_at_a_time(monkeypatch):
    monkeypatch.setattr(leagues, "DAYS_AT_ONCE", 1)
    register((ONE, "Namuna Homes", "2024-12-31,,100,10"), as_of=JANUARY)
    register((TWO, "Namuna Homes", "2024-12-31,,50,5"), as_of=MARCH)

    for expected in ({MARCH}, {JANUARY, MARCH}):
        register_catch_up()
        assert {each.day for each in Tabulation.objects.filter(name="league")} == expected


def test_a_project_that_swamps_a_total_is_counted_as_filed_and_named():
    usual = [(f"P521000900{n:02}", "Namuna Homes", "2024-12-31,,100,40") for n in range(12)]
    register(*usual, as_of=JANUARY)
    assert widget("supply_absorption", **WAKAD).metadata.dominant is None
    register((ONE, "Namuna Homes", "2024-12-31,,12154,14"), as_of=MARCH)

    supply, pipeline = (
        widget(each, **WAKAD) for each in ("supply_absorption", "completion_pipeline")
    )

    assert supply.summary.units_unsold == 12 * 60 + 12_140
    assert (supply.metadata.dominant.share, pipeline.metadata.dominant.share) == (94, 91)
    assert supply.metadata.notes[0] == (
        f"One project, Namuna {ONE[-1]}, makes up 94% of the apartments not booked. It filed "
        "12,154 apartments and 14 booked, and is counted as filed."
    )
    assert widget("supply_absorption", project=ONE).metadata.dominant is None


def test_rows_from_one_locality_do_not_pass_for_its_district():
    deeds("2024-01-01", "2024-01-02", "2024-03-01")

    wide, own = (widget("price_trend", **scope).metadata for scope in ({"district": "Pune"}, WAKAD))

    assert (wide.only_from, own.only_from) == (["Wakad"], [])
    assert wide.notes[-1].startswith("Every row is from Wakad, so ")


def test_sales_from_one_locality_do_not_pass_for_its_citys():
    deeds("2024-01-01", "2024-01-20", "2024-03-31")
    assert widget("velocity_heatmap", city="Pune").metadata.only_from == ["Wakad"]
    assert widget("velocity_heatmap", **WAKAD).metadata.only_from == []


def test_an_empty_answer_points_to_the_demo_only_while_nothing_real_is_held():
    def points_to_demo():
        return "fictional" in " ".join(widget("price_trend", city="Nashik").metadata.notes)

    assert not points_to_demo()
    row = "P00000000009,Namuna Heights,Namuna Homes,Kalpanagar,449001"
    load(f"rera_id,project_name,promoter_name,district,pincode\n{row}", "demo.csv", demo=True)
    assert points_to_demo()
    deeds("2024-01-01")
    assert not points_to_demo()
