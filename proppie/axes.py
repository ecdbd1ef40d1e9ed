"""The values that a chart's axis is ruled at."""

import math


def round_levels(low: float, high: float, *, most: int = 5, whole: bool = False) -> list[float]:
    """Evenly spaced round values that enclose the range. `whole` is for counts."""
    rough = (high - low or abs(high) or 1) / (most - 1)
    power = 10 ** math.floor(math.log10(max(rough, 1) if whole else rough))
    steps = (power * size for size in (1, 2, 2.5, 5, 10))
    step = next(step for step in steps if step >= rough and not (whole and step % 1))
    first = math.floor(low / step)
    return [step * index for index in range(first, max(math.ceil(high / step), first + 1) + 1)]
