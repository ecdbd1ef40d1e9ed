"""Keep the market's summaries up. Each step redoes only what the triggers marked or removed."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from datetime import date
from itertools import product
from typing import Any, NamedTuple

from dateutil.relativedelta import relativedelta
from django.db import connection, transaction
from django.db.models import BigIntegerField, Count, DateField, F, Func, Q, Sum, Value
from django.db.models.functions import Coalesce

from canonical.market.packing import PackedValues, packed_terms
from canonical.market.slices import (
    COLUMNS,
    KIND_FIELDS,
    MEASURES,
    STANDARD_DAYS,
    MarketModel,
    Slice,
    window,
)
from canonical.market.summary import GROUPINGS, WHOLE_JSON
from canonical.models import MarketAnswer, MarketBlock, Place
from canonical.models.market import Segment
from canonical.models.summaries import NO_MONTH, NO_PLACE
from canonical.selectors.areas import area_of
from canonical.selectors.summaries import slice_recent, summary_computed, summary_of
from canonical.services.store import store_lock

# A smaller slice is summed up from its blocks in about a millisecond.
FEWEST_ROWS_TO_KEEP_READY = 3_000
_RUNS_AT_ONCE = 40
_MONTH = relativedelta(months=1)

Dates = tuple[date | None, date | None]


class _Run(NamedTuple):
    """Consecutive months of one place."""

    place: int
    first: date
    last: date


@transaction.atomic
def blocks_refresh() -> None:
    """Pack again the months that have changed. The rows never leave PostgreSQL."""
    store_lock()
    for model in COLUMNS:
        runs = _stale_runs(model)
        for start in range(0, len(runs), _RUNS_AT_ONCE):
            _blocks_replace(model, runs[start : start + _RUNS_AT_ONCE])


def summaries_discard() -> None:
    """Drop every answer, and mark stale every month that has a block or should have one."""
    MarketAnswer.objects.all().delete()
    MarketBlock.objects.all().delete()
    for model in COLUMNS:
        _blocks_insert(model, Q(), {"is_stale": Value(True), "n": Count("*")})


def answers_prepare(*, fewest_rows: int = FEWEST_ROWS_TO_KEEP_READY) -> int:
    """Work out what is missing of today's ready answers, drop the rest, and count those made."""
    held = set(MarketAnswer.objects.values_list("key", flat=True))
    wanted = set()
    for piece in _large_slices(fewest_rows):
        wanted.add(piece.key)
        if piece.key not in held:
            _answer_store(piece)
        if piece.start is None and (recent := slice_recent(piece, summary_of(piece))):
            wanted.add(recent.key)
            if recent.key not in held:
                _answer_store(recent)
    if unwanted := held - wanted:
        with transaction.atomic():
            store_lock()
            MarketAnswer.objects.filter(key__any=unwanted).delete()
    return len(wanted - held)


def _stale_runs(model: MarketModel) -> list[_Run]:
    stale = MarketBlock.objects.filter(table=str(model._meta.model_name), is_stale=True)
    runs: list[_Run] = []
    for place, month in stale.order_by("place", "month").values_list("place", "month").distinct():
        run = runs[-1] if runs else None
        if run and run.place == place and run.last != NO_MONTH and run.last + _MONTH == month:
            runs[-1] = run._replace(last=month)
        else:
            runs.append(_Run(place, month, month))
    return runs


def _blocks_replace(model: MarketModel, runs: list[_Run]) -> None:
    table, kind = str(model._meta.model_name), KIND_FIELDS[model]
    kinds = [value for value, _label in model._meta.get_field(kind).flatchoices]  # type: ignore[union-attr]
    old, rows = Q(), Q()
    for place, first, last in runs:
        old |= Q(place=place, month__range=(first, last))
        days = Q(day=None) if first == NO_MONTH else Q(day__gte=first, day__lt=last + _MONTH)
        # Naming every kind lets the index, whose second column this is, narrow by day.
        rows |= Q(days, place=None if place == NO_PLACE else place, **{f"{kind}__in": kinds})
    MarketBlock.objects.filter(old, table=table).delete()
    values: dict[str, Any] = {name: PackedValues(value) for name, value in COLUMNS[model].items()}
    _blocks_insert(model, rows, {"n": Count("*"), "terms": packed_terms(model), **values})


def _blocks_insert(model: MarketModel, rows: Q, contents: dict[str, Any]) -> None:
    month = Func("day", template="date_trunc('month', %(expressions)s::timestamp)::date")
    keys: dict[str, Any] = {
        "table": Value(model._meta.model_name),
        "kind": F(KIND_FIELDS[model]),
        "segment": F("segment"),
        "is_demo": F("is_demo"),
        "place": Coalesce("place", NO_PLACE, output_field=BigIntegerField()),
        "month": Coalesce(month, Value(NO_MONTH), output_field=DateField()),
    }
    blocks = (
        model.objects.filter(rows)
        .values(**{f"block_{name}": key for name, key in keys.items()})
        .annotate(**{f"block_{name}": content for name, content in contents.items()})
    )
    select, parameters = blocks.query.sql_with_params()
    columns = ", ".join(map(connection.ops.quote_name, [*keys, *contents]))
    with connection.cursor() as cursor:
        cursor.execute(f"INSERT INTO canonical_marketblock ({columns}) {select}", parameters)


@transaction.atomic
def _answer_store(piece: Slice) -> None:
    # Under the lock, so that no import lands between reading the rows and storing their answer.
    store_lock()
    summary = summary_computed(piece, by=GROUPINGS)
    MarketAnswer(
        key=piece.key,
        table=piece.measured.table,
        is_demo=piece.is_demo,
        place_ids=None if piece.place_ids is None else list(piece.place_ids),
        whole=WHOLE_JSON.dump_json(summary.whole).decode(),
        groups=[summary.groups[grouping]().astype("<f8").tobytes() for grouping in GROUPINGS],
    ).save()


def _large_slices(fewest_rows: int) -> Iterator[Slice]:
    """The state's and each place's, over all time and over each standard window."""
    windows = _standard_windows()
    sizes = _sizes(windows)
    if max(sizes.values(), default=0) < fewest_rows:
        return
    for place_ids, is_demo in _scopes():
        scope = [("state", is_demo)] if place_ids is None else place_ids
        for (measure, measured), segment, dates in product(
            MEASURES.items(), Segment.values, windows
        ):
            rows = (measured.table, measured.kind, segment, dates)
            if sum(sizes[where, *rows] for where in scope) >= fewest_rows:
                piece = Slice(measure=measure, segment=segment, place_ids=place_ids)
                yield replace(piece, is_demo=is_demo, start=dates[0], end=dates[1])


def _standard_windows() -> list[Dates]:
    windows: list[Dates] = [(None, None)]
    for start, end in map(window, STANDARD_DAYS):
        earlier = Slice(measure="sale_price", start=start, end=end).before()
        windows += [(start, end), (earlier.start, earlier.end)]
    return windows


def _sizes(windows: list[Dates]) -> Counter[tuple[Any, ...]]:
    """How many packed rows each place, and the state, has in each window."""
    sums = [
        Sum("n", filter=Q(month__range=(start.replace(day=1), end)) if start else None, default=0)
        for start, end in windows
    ]
    blocks = MarketBlock.objects.values_list("place", "is_demo", "table", "kind", "segment")
    sizes: Counter[tuple[Any, ...]] = Counter()
    counted = blocks.annotate(**{f"n{at}": total for at, total in enumerate(sums)})
    for place, is_demo, table, kind, own, *counts in counted:
        for where, segment in product((place, ("state", is_demo)), {own, Segment.RESIDENTIAL}):
            for dates, n in zip(windows, counts, strict=True):
                sizes[where, table, kind, segment, dates] += n
    return sizes


def _scopes() -> list[tuple[tuple[int, ...] | None, bool]]:
    """The largest first, since they gain most from being ready."""
    places = Place.objects.select_related("entity")
    areas = {(tuple(sorted(area_of(each).place_ids())), each.entity.is_demo) for each in places}
    return [(None, False), (None, True), *sorted(areas, key=lambda area: (-len(area[0]), area))]
