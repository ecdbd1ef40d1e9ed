"""Segments, repeats and links, as files come and go."""

from datetime import date
from random import Random

import pytest
from django.db import connection, transaction
from django.db.migrations.executor import MigrationExecutor

from canonical.benchmarks.deeds import deeds_generate
from canonical.market.slices import Slice
from canonical.models import Listing, Source, Transaction
from canonical.selectors.summaries import summary_of, values_of
from canonical.services import market
from tests.canonical.importers.test_market import DEEDS, REGISTER, load

pytestmark = pytest.mark.django_db

MIXED = DEEDS + (
    "1,Sale,Haveli 1,2025-01-02,7000000,5600000,,700 sq ft,\n"
    "2,Sale,Haveli 1,2025-01-02,6000000,,,300 sq ft,Shop no 4\n"
    "3,Sale,Haveli 1,2025-01-02,900000,,,300 sq ft,Shop no 5 50% share\n"
    "4,Sale,Haveli 1,2025-01-02,2178000,,,2 guntha,\n"
    "5,Sale,Haveli 1,2025-01-02,900000000,,,5000 sq m,\n"
)
THIN_COPY = DEEDS + "7,Sale,Haveli 2,2025-01-02,7000000,,,,\n"
FULL_COPY = DEEDS + "7,Sale,Haveli 2,2025-01-02,7100000,,,700 sq ft,\n"


def rates():
    found = {}
    for segment in ("residential", "commercial", "land"):
        summary = summary_of(Slice(measure="sale_rate", segment=segment))
        found[segment] = (round(summary.spread.median), summary.left_out)
    return found


def prices(known_on=None, measure="sale_price"):
    return list(values_of(Slice(measure=measure, known_on=known_on)))


def load_both_copies():
    load(FULL_COPY, place="Wakad", source="Later", as_of="2025-06-01")
    load(THIN_COPY, place="Wakad", source="Earlier", as_of="2025-02-01")


def test_each_segment_has_its_own_figures():
    load(MIXED, place="Wakad")
    assert rates() == {
        "residential": (10_000, {"land or a whole building": 2, "not a home": 2}),
        "commercial": (20_000, {"part share": 1}),
        "land": (1_000, {}),
    }
    assert prices(measure="reckoner_gap") == [25]


def test_a_listed_plot_is_land():
    load("locality,bhk,price,property type\nWakad,2,70L,Apartment\nWakad,,30L,Plot\n")
    assert list(values_of(Slice(measure="asking_price", segment="land"))) == [3_000_000]
    assert prices(measure="asking_price") == [7_000_000]


def test_a_row_counted_until_its_better_copy_was_known():
    load_both_copies()
    days = [date(2025, 1, 31), date(2025, 2, 1), date(2025, 5, 31), date(2025, 6, 1), None]
    assert [prices(day) for day in days] == [[], [7e6], [7e6], [7.1e6], [7.1e6]]


def test_a_repeat_counts_again_once_its_copy_is_removed():
    load_both_copies()
    Source.objects.get(name="Later").delete()
    market.market_refresh()
    assert prices() == [7e6]


@pytest.mark.parametrize("seed", range(3))
def test_a_past_date_gives_what_the_files_up_to_then_gave(seed, monkeypatch):
    monkeypatch.setattr(market, "ROWS_AT_ONCE", 3)
    random, files = Random(seed), []
    for month in (2, 3, 4):
        rows = [
            f"{random.choice([n, n, ''])},Sale,Haveli 2,2025-01-0{n % 2 + 1},7{n % 3}00000,,,"
            f"{random.choice(['', '700 sq ft', f'70{month} sq ft'])},\n"
            for n in random.sample(range(1, 9), 6)
        ]
        files.append((DEEDS + "".join(rows), date(2025, month, 1)))

    def add(text, as_of):
        load(text, place="Wakad", source=f"Source {as_of}", as_of=as_of)

    def figures(known_on=None):
        summary = summary_of(Slice(measure="sale_rate", known_on=known_on))
        return prices(known_on), summary.spread, summary.left_out

    then = {}
    with transaction.atomic():
        for text, as_of in files:
            add(text, as_of)
            then[as_of] = figures()
        transaction.set_rollback(True)
    for file in reversed(files):
        add(*file)
    assert {as_of: figures(as_of) for as_of in then} == then
    assert then[files[-1][1]][2]["repeat of another row"]


def test_a_name_links_once_its_namesake_has_moved_away():
    load(REGISTER, as_of="2025-01-01")
    load("locality,project,bhk,price\nWakad,Namuna Park,2,70L\n")
    assert Listing.objects.get().project is None
    load("rera_id,project_name,pincode\nP52100900003,NAMUNA PARK,411014\n", as_of="2025-06-01")
    assert Listing.objects.get().project.key == "P52100900002"


def test_generated_deeds_are_as_the_product_would_leave_them():
    load(REGISTER)
    deeds_generate(count=1_000, seed=1)
    rows = Transaction.objects.order_by("pk").values_list("project", "left_out", "repeat_from")
    generated = list(rows)
    market.market_rebuild()
    assert list(rows.all()) == generated
    assert len(generated) == pytest.approx(1_000, abs=10)
    assert all(any(column) and not all(column) for column in zip(*generated, strict=True))


def test_rows_stored_before_there_were_summaries_get_theirs():
    load(MIXED, place="Wakad")
    load_both_copies()
    expected = rates(), prices(date(2025, 3, 1))
    connection.check_constraints()
    newest = MigrationExecutor(connection).loader.graph.leaf_nodes()
    for targets in ([("canonical", "0011_stamps")], newest):
        MigrationExecutor(connection).migrate(targets)
    market.market_refresh()
    assert (rates(), prices(date(2025, 3, 1))) == expected
