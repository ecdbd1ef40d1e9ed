"""Two ranges of outcomes on one axis."""

from dataclasses import dataclass

from analytix.dashboard.drawing.marks import at, short
from proppie import formats
from proppie.axes import round_levels
from proppie.facts import Band


@dataclass(frozen=True)
class Range:
    start: str
    length: str
    middle: str
    reading: str


@dataclass(frozen=True)
class Ranges:
    label: str
    low: str
    high: str
    baseline: Range
    scenario: Range


def ranges_of(label: str, baseline: Band, scenario: Band, *, unit: str) -> Ranges:
    levels = round_levels(min(baseline.p20, scenario.p20), max(baseline.p80, scenario.p80))
    low, high = levels[0], levels[-1]

    def placed(band: Band) -> Range:
        p20, p50, p80 = (100 * (p - low) / (high - low) for p in (band.p20, band.p50, band.p80))
        return Range(at(p20), at(p80 - p20), at(p50), formats.value_text(band, unit))

    return Ranges(label, short(low, unit), short(high, unit), placed(baseline), placed(scenario))
