"""The internal rate of return of many cash flows at once."""

import numpy as np

from proppie.finance.growth import Floats

LOWEST_RATE, HIGHEST_RATE = -0.9999, 100.0
TOLERANCE = 1e-12
# Bisection alone would need about 55.
MOST_STEPS = 100
# Cash flows solved at one time. The search holds several copies of them.
BLOCK = 200_000


def irr(flows: Floats) -> Floats:
    """The rate for each column of a years × paths table that starts with an outlay, or NaN.

    Flows that change sign more than once can have several rates. This one is above zero for a path
    that gains and below zero for one that loses, so it never contradicts the plain sum.
    """
    width = max(1, BLOCK // len(flows))
    starts = range(0, max(1, flows.shape[1]), width)
    return np.concatenate([_solved(flows[:, start : start + width]) for start in starts])


def _solved(flows: Floats) -> Floats:
    # In the discount factor x = 1 / (1 + rate), present value is a polynomial that starts negative.
    total = flows.sum(axis=0)
    low = np.where(total > 0, 1 / (1 + HIGHEST_RATE), 1.0)
    high = np.where(total > 0, 1.0, 1 / (1 + LOWEST_RATE))
    at_far_end, _ = _value_and_slope(flows, np.where(total > 0, low, high))
    roots = np.where(total == 0, 1.0, np.nan)
    (pending,) = np.nonzero(at_far_end * total < 0)
    flows, low, high = flows.take(pending, axis=1), low[pending], high[pending]
    x, last_move = np.clip(_first_guess(flows), low, high), high - low
    for _ in range(MOST_STEPS):
        value, slope = _value_and_slope(flows, x)
        low, high = np.where(value < 0, x, low), np.where(value < 0, high, x)
        with np.errstate(divide="ignore", invalid="ignore"):
            newton = x - value / slope
        # Newton's step is taken only while it stays in the bracket and keeps closing in.
        is_safe = (low <= newton) & (newton <= high) & (np.abs(newton - x) <= last_move / 2)
        following = np.where(is_safe, newton, np.sqrt(low * high))
        x, last_move = following, np.abs(following - x)
        roots[pending] = x
        (moving,) = np.nonzero(last_move > TOLERANCE * x)
        if not moving.size:
            break
        if moving.size < pending.size:
            flows = flows.take(moving, axis=1)
            pending, x, low, high = pending[moving], x[moving], low[moving], high[moving]
            last_move = last_move[moving]
    return 1 / roots - 1


def _first_guess(flows: Floats) -> Floats:
    """Exact if all that goes out, and all that comes in, each did so on its average date."""
    years = np.arange(len(flows), dtype=float)
    inflows, outflows = np.maximum(flows, 0), np.maximum(-flows, 0)
    gained, gained_years = inflows.sum(axis=0), years @ inflows
    paid, paid_years = outflows.sum(axis=0), years @ outflows
    return (paid / gained) ** (1 / np.maximum(gained_years / gained - paid_years / paid, 0.5))


def _value_and_slope(flows: Floats, x: Floats) -> tuple[Floats, Floats]:
    value, slope = flows[-1].copy(), np.zeros_like(x)
    for flow in flows[-2::-1]:
        slope *= x
        slope += value
        value *= x
        value += flow
    return value, slope
