"""Ready answers, packed blocks, rows and plain SQL all give the same figures."""

from dataclasses import replace
from datetime import date, timedelta
from random import Random

import pytest
from dateutil.relativedelta import relativedelta
from django.core.management import call_command
from django.db.models import F, Max, Min
from django.utils import timezone

from canonical.benchmarks.plain import figures_of, plain_figures
from canonical.market.slices import MEASURES, STANDARD_DAYS, Slice, window
from canonical.market.summary import GROUPINGS
from canonical.models import Listing, MarketAnswer, MarketBlock, Source, Transaction
from canonical.models.market import Segment
from canonical.selectors.market import MarketQuery, median_fact, rows_nearest
from canonical.selectors.summaries import summary_computed, summary_of, summary_recent, values_of
from canonical.services.market import market_refresh
from canonical.services.summaries import answers_prepare
from proppie.facts import Subject

pytestmark = pytest.mark.usefixtures("market")


def drawn_slices(places, count):
    random, today = Random(count), timezone.localdate()

    def day(chance):
        return today - timedelta(days=random.randrange(900)) if random.random() < chance else None

    for _ in range(count):
        start = day(0.6)
        yield Slice(
            measure=random.choice(list(MEASURES)),
            segment=random.choices(Segment.values, (3, 1, 1))[0],
            place_ids=random.choice([None, None, places, places[:1], places[1:]]),
            project_ids=random.choice([places[:2], *[None] * 5]),
            bedrooms=random.choice([1, *[None] * 7]),
            start=start,
            end=max(end, start or end) if (end := day(0.5)) else None,
            known_on=day(0.4),
        )


def assert_exact(piece):
    summary = summary_of(piece, by=GROUPINGS)
    assert figures_of(summary) == plain_figures(piece, by=GROUPINGS), piece
    return summary


def test_any_slice_equals_plain_sql_and_drills_down_to_the_rows_counted(places):
    filled = 0
    for piece in drawn_slices(places, 120):
        summary = assert_exact(piece)
        assert sorted(piece.rows().values_list("value", flat=True)) == list(values_of(piece))
        filled += summary.n > 1
    assert filled > 50


def test_a_recent_summary_starts_two_years_before_its_newest_row_if_enough_rows_do(places):
    narrowed = 0
    for piece in drawn_slices(places, 60):
        piece = replace(piece, start=None)
        whole, (chosen, summary) = summary_of(piece), summary_recent(piece, by=["month"])
        recent = replace(piece, start=whole.last and whole.last - relativedelta(years=2))
        narrows = whole.last and whole.first < recent.start and summary_of(recent).n >= 10
        assert chosen == (recent if narrows else piece)
        assert figures_of(summary) == plain_figures(chosen, by=["month"])
        narrowed += bool(narrows)
    assert 5 < narrowed < 55


def edit():
    Transaction.objects.filter(consideration__gt=9_000_000).update(rate=F("rate") * 2)
    Listing.objects.filter(bedrooms=2).update(price=F("price") + 7)


def move():
    wakad = Transaction.objects.filter(place__key="place:wakad")
    wakad.filter(locality="East").update(day=F("day") - timedelta(days=400))
    wakad.filter(locality="West").update(place=None)


def remove_a_source():
    Source.objects.get(name="Source 0").delete()


def add():
    deeds = list(Transaction.objects.filter(left_out="")[:40])
    for deed in deeds:
        deed.pk = deed.fingerprint = None
    Transaction.objects.bulk_create(deeds)


@pytest.mark.parametrize("write", [edit, move, remove_a_source, add])
def test_no_write_leaves_a_figure_out_of_date(places, write):
    pieces = [
        Slice(measure=measure, place_ids=where)
        for measure in ("sale_rate", "asking_price")
        for where in (None, places[:1])
    ]
    answers_prepare(fewest_rows=85)
    assert MarketAnswer.objects.filter(key__in=[piece.key for piece in pieces]).count() >= 3
    before = [assert_exact(piece).spread for piece in pieces]
    write()
    assert [assert_exact(piece).spread for piece in pieces] != before
    market_refresh()
    assert not MarketBlock.objects.filter(is_stale=True).exists()
    for piece in pieces:
        assert_exact(piece)
    spans = Transaction.objects.exclude(place=None).values_list("place")
    assert summary_of(pieces[0], by=["cover"]).cover == {
        place: (first, last) for place, first, last in spans.annotate(Min("day"), Max("day"))
    }


def test_a_standard_window_is_one_query_and_moves_with_the_date(
    django_assert_num_queries, monkeypatch
):
    def pieces():
        start, end = window(STANDARD_DAYS[-1])
        return Slice(measure="sale_rate", start=start, end=end)

    assert answers_prepare(fewest_rows=200) > 0 == answers_prepare(fewest_rows=200)
    today = pieces()
    with django_assert_num_queries(1):
        ready = summary_of(today, by=GROUPINGS)
    computed = summary_computed(today, by=GROUPINGS)
    assert (ready.whole, ready.cover) == (computed.whole, computed.cover)
    assert_exact(today)

    later = timezone.now() + timedelta(days=30)
    monkeypatch.setattr(timezone, "now", lambda: later)
    assert assert_exact(pieces()).n < ready.n
    answers_prepare(fewest_rows=200)
    keys = set(MarketAnswer.objects.values_list("key", flat=True))
    assert pieces().key in keys and today.key not in keys


def test_a_write_repacks_only_its_own_month_and_spares_other_places_answers(places):
    answers_prepare(fewest_rows=85)
    blocks = set(MarketBlock.objects.values_list("pk", flat=True))
    deed = Transaction.objects.filter(place=places[0], day__isnull=False).first()
    deed.save()
    market_refresh()
    repacked = MarketBlock.objects.exclude(pk__in=blocks).values_list("place", "month")
    assert set(repacked) == {(places[0], deed.day.replace(day=1))}
    kept = MarketAnswer.objects.filter(table="transaction").values_list("place_ids", flat=True)
    assert kept and all(ids and places[0] not in ids for ids in kept)


def test_the_command_rebuilds_what_was_lost(places):
    MarketBlock.objects.all().delete()
    call_command("market_summaries", "--all")
    assert assert_exact(Slice(measure="sale_rate", place_ids=places)).n


def test_the_brokers_median_is_the_recent_summarys(places):
    piece, summary = summary_recent(Slice(measure="sale_rate", place_ids=places[:1]))
    query = MarketQuery(measure="registered_rate_median", place_ids=places[:1])
    fact = median_fact(Subject(name="Wakad"), query)
    assert piece.start and figures_of(summary) == plain_figures(piece)
    assert (fact.value, fact.sample.n) == (round(summary.spread.median), summary.n)
    assert "It takes in rows filed under: East, West." in fact.derivation.assumptions
    add()
    assert MarketQuery.model_validate(fact.passport.pointer.args).rows().count() == summary.n


@pytest.mark.parametrize(
    "narrowing",
    [
        {"place_ids": ()},
        {"project_ids": ()},
        {"is_demo": True},
        {"known_on": date.min},
        {"start": date.max, "end": date.min},
        {"bedrooms": 2},
    ],
)
def test_an_empty_slice_has_no_figure_rather_than_zero(narrowing):
    piece = replace(Slice(measure="sale_rate"), **narrowing)
    summary = assert_exact(piece)
    assert (summary.spread, summary.as_of, summary.histogram) == (None, None, [])
    assert not piece.rows().exists()


@pytest.mark.parametrize("count", [1, 20, 150, 5_000])
def test_the_nearest_rows_are_found_however_far_they_lie(count):
    day = timezone.localdate() - timedelta(days=300)
    rows = Transaction.objects.exclude(day=None).values_list("day", "pk")
    nearest = sorted(rows, key=lambda row: (abs(row[0] - day), row[1]))
    assert rows_nearest(rows, day=day, count=count) == nearest[:count]
