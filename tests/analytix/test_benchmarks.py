from analytix.benchmarks.plain import COUNTERPARTS
from analytix.widgets.query import WidgetType


def test_the_widget_benchmark_notices_a_figure_that_differs_from_sql():
    counterpart = COUNTERPARTS[WidgetType.VELOCITY_HEATMAP]
    body = {"data": [{"key": "a", "n": 4, "sales": 4}], "summary": {"n": 9, "sales": 9}}
    assert counterpart.agrees(body, {"a": (4,), "b": (5,), "all": (9,)})
    assert not counterpart.agrees(body, {"a": (5,), "all": (9,)})
    assert not counterpart.agrees(body, {"a": (4,), "all": (8,)})
    assert not counterpart.agrees({"data": [], "summary": None}, {"all": (9,)})
