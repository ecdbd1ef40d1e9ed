"""Lines with a band, and columns. Each mark has a slot of equal width, gap or not."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import groupby, pairwise

from analytix.dashboard.drawing.marks import Mark, at, levels_of, short

# Characters of labels that fit along the axis of the narrowest plot, and of a roomy one.
NARROW_LETTERS, WIDE_LETTERS = 34, 62
# The share of its slot that a column fills, and the widest that it may be in the plot.
COLUMN_FILL, WIDEST_COLUMN = 0.72, 14


@dataclass(frozen=True)
class Tick:
    at: str
    label: str


@dataclass(frozen=True)
class Slot:
    """A mark's place: the strip that answers to the pointer, and what is drawn in it."""

    mark: Mark
    left: str
    width: str
    x: str
    y: str = ""
    # The ends of a band that has no neighbour to join.
    whisker: tuple[str, str] | None = None
    # For each series in a column: its number, its top and its height.
    pieces: list[tuple[int, str, str]] = field(default_factory=list)


@dataclass(frozen=True)
class Chart:
    caption: str
    levels: list[Tick]
    narrow_ticks: list[Tick]
    wide_ticks: list[Tick]
    slots: list[Slot]
    # The number and name of each series that is drawn.
    legend: list[tuple[int, str]] = field(default_factory=list)
    bands: list[str] = field(default_factory=list)
    # The points of each stretch of the line, and whether a thin sample is at either end.
    strokes: list[tuple[str, bool]] = field(default_factory=list)
    column_width: str = ""
    is_cropped: bool = False

    @property
    def has_thin(self) -> bool:
        return any(slot.mark.is_thin and slot.mark.value is not None for slot in self.slots)

    @property
    def has_withheld(self) -> bool:
        return any(slot.mark.is_withheld for slot in self.slots)

    @property
    def has_band(self) -> bool:
        return bool(self.bands) or any(slot.whisker for slot in self.slots)

    @property
    def has_long_levels(self) -> bool:
        return max(len(level.label) for level in self.levels) > len("1,000")


def line_chart(marks: Sequence[Mark], *, unit: str, caption: str) -> Chart | None:
    """The line and its band break wherever a value is missing. None if all are."""
    values = [v for mark in marks for v in (mark.value, mark.low, mark.high) if v is not None]
    if not values:
        return None
    frame = _Frame(len(marks), levels_of(min(values), max(values), unit))

    def point(index: int, value: float | None) -> str:
        return f"{at(frame.x(index))},{at(frame.y(value or 0))}"

    def has_band(index: int) -> bool:
        return None not in (marks[index].value, marks[index].low, marks[index].high)

    runs = [list(run) for banded, run in groupby(range(len(marks)), has_band) if banded]
    alone = {run[0] for run in runs if len(run) == 1}
    slots = [
        Slot(
            mark,
            *frame.strip(index),
            x=at(frame.x(index)),
            y="" if mark.value is None else at(frame.y(mark.value)),
            whisker=(at(frame.y(mark.low or 0)), at(frame.y(mark.high or 0)))
            if index in alone
            else None,
        )
        for index, mark in enumerate(marks)
    ]
    bands = [
        " ".join(
            [point(i, marks[i].high) for i in run] + [point(i, marks[i].low) for i in run[::-1]]
        )
        for run in runs
        if len(run) > 1
    ]
    strokes = [
        (f"{point(i, one.value)} {point(i + 1, other.value)}", one.is_thin or other.is_thin)
        for i, (one, other) in enumerate(pairwise(marks))
        if one.value is not None and other.value is not None
    ]
    ticks = _ticks([Tick(slot.x, slot.mark.label) for slot in slots])
    return Chart(
        caption,
        frame.ticks(unit),
        *ticks,
        slots,
        bands=bands,
        strokes=strokes,
        is_cropped=frame.levels[0] > 0,
    )


def column_chart(
    marks: Sequence[Mark],
    *,
    unit: str,
    caption: str,
    stacks: dict[str, Sequence[float | None]] | None = None,
    edges: Sequence[str] = (),
) -> Chart | None:
    """Columns that stand on zero. `stacks` splits each into named parts.

    With `edges`, one more than the marks, it is a histogram: the columns touch, and the labels
    stand between them.
    """
    parts = list(zip(*(stacks or {"": [mark.value for mark in marks]}).values(), strict=True))
    if all(value is None for column in parts for value in column):
        return None
    tallest = max(sum(filter(None, column)) for column in parts)
    frame = _Frame(len(marks), levels_of(0, tallest, unit))
    width = frame.step if edges else min(frame.step * COLUMN_FILL, WIDEST_COLUMN)
    slots = []
    for index, (mark, column) in enumerate(zip(marks, parts, strict=True)):
        pieces, top = [], 0.0
        for number, value in enumerate(column, start=1):
            if value:
                top += value
                pieces.append((number, at(frame.y(top)), at(100 - frame.y(value))))
        x = at(frame.x(index) - width / 2)
        slots.append(Slot(mark, *frame.strip(index), x=x, pieces=pieces))
    ticks = _ticks(
        [Tick(at(index * frame.step), edge) for index, edge in enumerate(edges)]
        or [Tick(at(frame.x(index)), mark.label) for index, mark in enumerate(marks)]
    )
    legend = [(n, name) for n, (name, part) in enumerate((stacks or {}).items(), 1) if any(part)]
    return Chart(caption, frame.ticks(unit), *ticks, slots, legend, column_width=at(width))


@dataclass(frozen=True)
class _Frame:
    count: int
    levels: list[float]

    @property
    def step(self) -> float:
        return 100 / self.count

    def x(self, index: int) -> float:
        return (index + 0.5) * self.step

    def y(self, value: float) -> float:
        return 100 * (self.levels[-1] - value) / (self.levels[-1] - self.levels[0])

    def strip(self, index: int) -> tuple[str, str]:
        return at(index * self.step), at(self.step)

    def ticks(self, unit: str) -> list[Tick]:
        return [Tick(at(self.y(level)), short(level, unit)) for level in self.levels]


def _ticks(ticks: list[Tick]) -> tuple[list[Tick], list[Tick]]:
    """As many as fit on a narrow plot and on a wide one, evenly spaced from the first."""
    letters = (max(len(tick.label) for tick in ticks) + 2) * len(ticks)
    narrow, wide = (math.ceil(letters / room) for room in (NARROW_LETTERS, WIDE_LETTERS))
    return ticks[::narrow], ticks[::wide]
