"""The geometry of a fan chart, in the units of its SVG."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from proppie import formats
from proppie.axes import round_levels
from proppie.facts import Band, Fact, Unit

LEFT, RIGHT, TOP, BOTTOM = 74, 336, 12, 186
MOST_LABELS = 5


@dataclass(frozen=True)
class Tick:
    # Text, so that no locale can write a coordinate with a comma.
    at: str
    label: str


@dataclass(frozen=True)
class Fan:
    area: str
    middle: str
    levels: list[Tick]
    times: list[Tick]
    left: int = LEFT
    right: int = RIGHT
    bottom: int = BOTTOM


def fan_of(facts: Sequence[Fact]) -> Fan | None:
    """None where there are too few bands to draw a line through."""
    bands = [(fact.qualifier, fact.value) for fact in facts if isinstance(fact.value, Band)]
    if len(bands) < 2:
        return None
    levels = round_levels(min(band.p20 for _, band in bands), max(band.p80 for _, band in bands))

    def x(index: int) -> str:
        return f"{LEFT + (RIGHT - LEFT) * index / (len(bands) - 1):.1f}"

    def y(value: float) -> str:
        return f"{BOTTOM - (BOTTOM - TOP) * (value - levels[0]) / (levels[-1] - levels[0]):.1f}"

    def line(edge: str) -> list[str]:
        return [f"{x(index)},{y(getattr(band, edge))}" for index, (_, band) in enumerate(bands)]

    labelled = range(len(bands) - 1, -1, -math.ceil(len(bands) / MOST_LABELS))
    return Fan(
        area=" ".join([*line("p80"), *reversed(line("p20"))]),
        middle=" ".join(line("p50")),
        levels=[Tick(y(level), _level_text(level, facts[0].unit)) for level in levels],
        times=[Tick(x(index), bands[index][0]) for index in reversed(labelled)],
    )


def _level_text(level: float, unit: str) -> str:
    if unit.startswith(Unit.INR):
        return formats.rupees_in_words(level)
    return formats.value_text(level, unit)
