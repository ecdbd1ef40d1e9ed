"""Rates per sq ft of carpet: over time, and in bands."""

from analytix.widgets.evidence import Drill
from analytix.widgets.figures import Price, PriceBand
from analytix.widgets.market.series import series_of
from analytix.widgets.market.slicing import BY_PERIOD, only_from, quartiles, rates_read
from analytix.widgets.periods import Step
from analytix.widgets.results import FEWEST_ROWS, status_of
from analytix.widgets.work import WHOLE, Ask, NothingToShowError, Worked
from canonical.market.spreads import Bin, Spread

ONE_DAY = "Every row has the same date, so there is no trend. The city series shows the city's."


def price_trend(ask: Ask) -> Worked:
    if ask.query.basis == "city_series":
        return _city_trend(ask, NothingToShowError(f"No city series covers {ask.scope.name}."))
    try:
        reading, notes = rates_read(ask, by=BY_PERIOD)
    except NothingToShowError as nothing:
        if ask.query.basis or nothing.available:
            raise
        return _city_trend(ask, nothing)
    period, steps = reading.steps(ask.query.period)
    by_key = {step.label: step for step in steps}
    is_one_day = reading.summary.first == reading.summary.last and reading.basis == "asking"
    return Worked(
        rows=[_price(step, reading.spread_in(step, period)) for step in steps],
        summary=_price(reading.whole, reading.summary.spread),
        drill=lambda key: reading.drill(by_key.get(key)),
        period=period,
        notes=[*notes, *([ONE_DAY] if is_one_day else [])],
        only_from=only_from(ask, reading),
        **reading.passport(),
    )


def price_distribution(ask: Ask) -> Worked:
    reading, notes = rates_read(ask)
    total = reading.summary.n
    if total < FEWEST_ROWS:
        raise NothingToShowError(
            f"A spread needs {FEWEST_ROWS} rows, and {ask.scope.name} has {total} in this window.",
            window=reading.window,
        )
    bins = {_band_key(each): each for each in reading.summary.histogram}

    def drill(key: str) -> Drill:
        low, high, _n = (None, None, 0) if key == WHOLE else bins[key]
        ends = {"value__gte": low, "value__lt": high}
        return reading.drill(None, **{name: end for name, end in ends.items() if end is not None})

    status = status_of(total)
    return Worked(
        rows=[
            PriceBand(
                key=key, n=n, status=status, low=low, high=high, share=round(100 * n / total, 1)
            )
            for key, (low, high, n) in bins.items()
        ],
        summary=_price(reading.whole, reading.summary.spread),
        drill=drill,
        notes=notes,
        only_from=only_from(ask, reading),
        **reading.passport(),
    )


def _band_key(band: Bin) -> str:
    return "-".join("open" if end is None else f"{end:.12g}" for end in (band.low, band.high))


def _price(step: Step, spread: Spread | None) -> Price:
    median, p25, p75 = quartiles(spread)
    return Price(
        key=step.label,
        n=spread and spread.n,
        status=status_of(spread.n) if spread else "unknown",
        median_rate=median,
        p25=p25,
        p75=p75,
        **step.dated,
    )


def _city_trend(ask: Ask, otherwise: NothingToShowError) -> Worked:
    query, scope = ask.query, ask.scope
    is_narrower = scope.project or scope.developers or query.bedrooms
    is_of_homes = query.segment in (None, "residential")
    city = scope.area.city() if scope.area and is_of_homes and not is_narrower else None
    if not (city and (series := series_of(ask, city.entity, "city_price", "quarter"))):
        raise otherwise
    rows = [
        Price(
            key=step.label,
            n=1,
            status="ok",
            median_rate=round(point.number or 0),
            p25=None,
            p75=None,
            **step.dated,
        )
        for step, point in series.points.items()
    ]
    stands_in = [] if query.basis else [f"{otherwise} The city's series stands in."]
    return Worked(
        rows=rows,
        summary=rows[-1].model_copy(update={"key": WHOLE, "n": len(rows)}),
        drill=series.drill,
        basis="city_series",
        period="quarter",
        notes=[
            *stands_in,
            f"These are lenders' valuations for all of {city}, not a median of sales. "
            "The summary is the newest quarter's.",
        ],
        **series.passport(),
    )
