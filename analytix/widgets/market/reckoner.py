"""Registered prices against the value that the ready reckoner gave the same property."""

from analytix.widgets.figures import Gap
from analytix.widgets.market.slicing import (
    BY_PERIOD,
    nothing_in,
    only_from,
    quartiles,
    reading_of,
    slice_of,
)
from analytix.widgets.periods import Step
from analytix.widgets.results import status_of
from analytix.widgets.work import Ask, Worked
from canonical.market.spreads import Spread

NOTE = (
    "Stamp duty is due on the higher of the two, so some deeds state no more than the reckoner's "
    "value. Sales far below it are left out as not at arm's length."
)


def reckoner_gap(ask: Ask) -> Worked:
    reading = reading_of(ask, slice_of(ask, "reckoner_gap"), by=(*BY_PERIOD, "place"))
    if not reading.summary.n:
        raise nothing_in(ask, reading)
    period, steps = reading.steps(ask.query.period)
    by_key = {step.label: step for step in steps}
    return Worked(
        rows=[_gap(step, reading.spread_in(step, period)) for step in steps],
        summary=_gap(reading.whole, reading.summary.spread),
        drill=lambda key: reading.drill(by_key.get(key)),
        period=period,
        notes=[NOTE],
        only_from=only_from(ask, reading),
        **reading.passport(),
    )


def _gap(step: Step, spread: Spread | None) -> Gap:
    median, p25, p75 = quartiles(spread, places=1)
    return Gap(
        key=step.label,
        n=spread and spread.n,
        status=status_of(spread.n) if spread else "unknown",
        median_gap=median,
        p25=p25,
        p75=p75,
        **step.dated,
    )
