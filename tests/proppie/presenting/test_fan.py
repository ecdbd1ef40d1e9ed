from hypothesis import given
from hypothesis import strategies as st

from proppie.facts import Band, Fact, Passport, Subject
from proppie.presenting.fan import BOTTOM, TOP, fan_of


def bands(*triples):
    return [
        Fact(
            subject=Subject(name="A flat"),
            attribute="value",
            value=Band(p20=low, p50=middle, p80=high),
            unit="INR",
            qualifier=f"year {year}",
            passport=Passport(source="Simulation"),
        )
        for year, (low, middle, high) in enumerate(triples, 1)
    ]


def test_the_axis_is_in_lakh_and_crore():
    fan = fan_of(bands((80e5, 82e5, 85e5), (90e5, 110e5, 138e5)))
    labels = [level.label for level in fan.levels]
    assert labels == ["₹80 lakh", "₹1 crore", "₹1.2 crore", "₹1.4 crore"]


def test_a_long_forecast_labels_a_few_years_and_always_the_last():
    fan = fan_of(bands(*[(1, 2, 3)] * 10))
    assert [time.label for time in fan.times] == [f"year {year}" for year in (2, 4, 6, 8, 10)]


def test_one_band_makes_no_chart():
    assert fan_of(bands((1, 2, 3))) is None


amounts = st.lists(st.integers(-(10**10), 10**10), min_size=3, max_size=3).map(sorted)


@given(st.lists(amounts, min_size=2, max_size=30))
def test_any_bands_stay_inside_the_axes(triples):
    heights = [float(point.split(",")[1]) for point in fan_of(bands(*triples)).area.split()]
    assert TOP <= min(heights) <= max(heights) <= BOTTOM
