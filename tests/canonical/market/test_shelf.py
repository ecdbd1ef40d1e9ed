"""What a process keeps in memory is bounded, and never outlives the rows."""

from datetime import timedelta

import numpy as np
import pytest
from django.db import transaction
from django.db.models import F, Q
from django.utils import timezone

from canonical.benchmarks.plain import figures_of, plain_figures
from canonical.comparing.rates import rate_histories
from canonical.market.slices import Slice, window
from canonical.models import Entity, Transaction
from canonical.selectors import shelf
from canonical.selectors.market import Median
from canonical.selectors.summaries import summary_computed
from canonical.services.market import market_refresh

pytestmark = pytest.mark.usefixtures("market")

STATE = Slice(measure="sale_rate")


def assert_exact(piece):
    summary = summary_computed(piece, by=["month", "place"])
    assert figures_of(summary) == plain_figures(piece, by=["month", "place"])
    assert summary.places == list(summary.by_place)
    return summary


def double_the_rates():
    Transaction.objects.update(rate=F("rate") * 2)
    market_refresh()


def test_once_read_any_window_or_measure_costs_one_small_query(places, django_assert_num_queries):
    assert_exact(STATE)
    start, end = window(411)
    with django_assert_num_queries(1):
        piece = Slice(measure="sale_price", place_ids=places[1:], start=start, end=end)
        assert summary_computed(piece).n


def test_a_write_that_is_rolled_back_leaves_nothing_behind():
    before = assert_exact(STATE).spread
    with transaction.atomic():
        double_the_rates()
        assert assert_exact(STATE).spread.median == 2 * before.median
        transaction.set_rollback(True)
    assert assert_exact(STATE).spread == before


def test_places_read_before_and_after_an_import_never_meet(places):
    assert_exact(Slice(measure="sale_rate", place_ids=places[:1]))
    earlier = shelf.shelf_current()
    double_the_rates()
    assert earlier.sheets_for(STATE) is None


def test_a_full_shelf_takes_no_more_and_figures_stay_exact(places, monkeypatch):
    monkeypatch.setattr(shelf, "MOST_BYTES", 1)
    assert_exact(Slice(measure="sale_rate", place_ids=places[:1]))
    held = shelf.shelf_current().nbytes
    start, end = window(411)
    assert assert_exact(STATE).n > assert_exact(Slice(measure="sale_rate", start=start, end=end)).n
    assert shelf.shelf_current().nbytes == held > 0


@pytest.mark.parametrize("age", [0, 100, 300, 600])
def test_a_projects_median_rate_on_any_day_is_percentile_conts(places, age):
    day = timezone.localdate() - timedelta(days=age)
    Entity.objects.filter(pk=places[1]).update(merged_into=places[0])
    known = Q(flaw="", known_from__lte=day) & ~Q(repeat_from__lte=day)
    sales = Transaction.objects.filter(known, deed="sale", rate__gt=0)
    expected = [
        sales.filter(project__in=ids).aggregate(median=Median("rate"))["median"]
        for ids in (places[:2], (), places[2:])
    ]
    medians = rate_histories()[0].medians(np.array(places), known_on=day)
    np.testing.assert_array_equal(medians, np.array(expected, float))
    assert bool(expected[0]) == (age < 500)
