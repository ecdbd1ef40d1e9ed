"""A figure as any chart draws it, and the shades that stand for its size."""

from bisect import bisect_right
from collections.abc import Iterable
from dataclasses import dataclass

from proppie import formats
from proppie.axes import round_levels
from proppie.facts import Unit

SHADES = 5


@dataclass(frozen=True)
class Mark:
    # A short name for the axis, and the whole reading for hover, focus and screen readers.
    label: str
    reading: str
    # None is a gap: nothing is known, or too little to show.
    value: float | None = None
    low: float | None = None
    high: float | None = None
    is_thin: bool = False
    is_withheld: bool = False
    url: str = ""


@dataclass(frozen=True)
class Shades:
    """Classes of value, palest first. `edges` are where each one after the first begins."""

    edges: tuple[float, ...]
    unit: str

    def of(self, value: float) -> int:
        """From 1 to `SHADES`. A few classes are spread over the whole ramp."""
        if not self.edges:
            return (SHADES + 1) // 2
        return 1 + round(bisect_right(self.edges, value) * (SHADES - 1) / len(self.edges))

    @property
    def legend(self) -> list[tuple[int, str]]:
        if not self.edges:
            return []
        first = (1, f"under {short(self.edges[0], self.unit)}")
        return [first, *((self.of(edge), f"{short(edge, self.unit)}+") for edge in self.edges)]


def shades_of(values: Iterable[float], unit: str) -> Shades:
    """Classes with about as many values in each, so that one outlier does not wash out the rest."""
    ordered = sorted(values)
    cuts = (ordered[len(ordered) * step // SHADES] for step in range(1, SHADES) if ordered)
    edges = {float(f"{cut:.2g}") for cut in cuts}
    return Shades(tuple(sorted(edge for edge in edges if ordered[0] < edge <= ordered[-1])), unit)


def levels_of(low: float, high: float, unit: str) -> list[float]:
    return round_levels(low, high, whole=unit != Unit.PERCENT)


def short(value: float, unit: str) -> str:
    """A value as an axis or a legend writes it. The caption names the rest of the unit."""
    if unit.startswith(Unit.INR):
        return formats.rupees_in_words(value)
    if unit in (Unit.MONTHS, Unit.PERCENTILE):
        return formats.value_text(value, unit)
    return formats.number(value) + ("%" if unit == Unit.PERCENT else "")


def at(percentage: float) -> str:
    """Text, so that no locale can write a coordinate with a comma."""
    return f"{percentage:.2f}"
