import random
from itertools import combinations

import pytest

from analytix.dashboard.drawing import maps
from analytix.dashboard.drawing.charts import column_chart, line_chart
from analytix.dashboard.drawing.maps import Site, map_of
from analytix.dashboard.drawing.marks import Mark, shades_of
from proppie.axes import round_levels


def mark(value, label="Jan", **more):
    return Mark(label, label, value, **more)


def banded(value, **more):
    return mark(value, low=value - 500, high=value + 500, **more)


def test_a_line_and_its_band_break_where_a_value_is_missing():
    marks = [banded(9_000), banded(9_500, is_thin=True), mark(None), banded(11_000)]
    chart = line_chart(marks, unit="INR", caption="")
    assert [level.label for level in chart.levels] == [
        *("₹8,000", "₹9,000", "₹10,000", "₹11,000", "₹12,000")
    ]
    assert [slot.y for slot in chart.slots] == ["75.00", "62.50", "", "25.00"]
    assert chart.strokes == [("12.50,75.00 37.50,62.50", True)]
    assert chart.bands == ["12.50,62.50 37.50,50.00 37.50,75.00 12.50,87.50"]
    assert chart.slots[3].whisker == ("37.50", "12.50")
    assert chart.is_cropped


def test_nothing_is_drawn_where_every_value_is_missing():
    assert line_chart([mark(None)], unit="INR", caption="") is None
    assert column_chart([mark(None)], unit="count", caption="") is None


def test_columns_stand_on_zero_and_stack():
    stacks = {"Active": [100, 0], "Lapsed": [0, 0], "Unknown": [300, 200]}
    chart = column_chart([mark(400), mark(200)], unit="count", caption="", stacks=stacks)
    assert chart.levels[0].label == "0"
    assert chart.slots[0].pieces == [(1, "75.00", "25.00"), (3, "0.00", "75.00")]
    assert chart.slots[1].pieces == [(3, "50.00", "50.00")]
    assert chart.legend == [(1, "Active"), (3, "Unknown")]


@pytest.mark.parametrize("most", [0, 1, 3, 9, 10, 1_234])
def test_an_axis_of_counts_has_no_fractions(most):
    levels = round_levels(0, most, whole=True)
    assert all(level % 1 == 0 for level in levels)
    assert levels[0] == 0
    assert levels[-1] >= max(most, 1)


def test_one_outlier_does_not_wash_out_the_shades():
    shades = shades_of([*range(1, 10), 5_000], "count")
    assert [shades.of(value) for value in (1, 3, 5, 7, 5_000)] == [1, 2, 3, 4, 5]
    assert [label for _, label in shades.legend] == ["under 3", "3+", "5+", "7+", "9+"]


def test_the_scale_bar_measures_the_same_km_east_and_north():
    km = 1 / maps.KM_PER_DEGREE
    # At 60° north, a degree of longitude is half as long.
    points = [(60 - 5 * km, 0), (60 + 5 * km, 0), (60, 20 * km)]
    drawn = map_of([Site(mark(1), *point) for point in points], unit="count")
    east, north, south = drawn.dots
    per_km = float(drawn.scale_width) / float(drawn.scale_label.removesuffix(" km"))
    assert float(south.y) - float(north.y) == pytest.approx(10 * per_km, rel=0.01)
    assert float(east.x) - float(north.x) == pytest.approx(10 * per_km, rel=0.01)


def test_a_crowded_map_labels_what_fits_and_lists_what_is_far_away():
    chance = random.Random(1)
    sites = [
        Site(mark(n, f"Place {n}"), 17 + chance.random() / 5, 70 + chance.random() / 5)
        for n in range(60)
    ]
    far = Site(mark(1, "Far"), 19, 70)
    drawn = map_of([*sites, far], unit="count")
    assert drawn.beyond == [far]
    assert 5 < len(drawn.narrow_labels) < len(drawn.wide_labels) < 60
    for width in range(464, 601, 8):
        boxes = [maps._label_box(label, width) for label in drawn.wide_labels]
        assert not any(one.meets(other) for one, other in combinations(boxes, 2))
