"""Ask for a widget, and work its figures out again from the rows that it drills down to."""

from datetime import date
from statistics import fmean, median, quantiles

from analytix.agent import widget_answer, widget_drill


def widget(widget_type, **query):
    return widget_answer({"widget_type": widget_type, **query}, actor="test")


def rows_behind(widget_type, key="all", **query):
    return list(widget_drill({"widget_type": widget_type, **query}, key=key, actor="test"))


def column(result, *names):
    """Each row's key, with its value in one column or its values in several."""
    cells = {row.key: tuple(getattr(row, name) for name in names) for row in result.data}
    return {key: values if len(names) > 1 else values[0] for key, values in cells.items()}


def quartiles(values, places=None):
    """The median, then the lower and upper quartile; blanks for fewer than three values."""
    if len(values) < 3:
        return (None, None, None)
    lower, _, upper = quantiles(values, method="inclusive")
    return tuple(round(each, places) for each in (median(values), lower, upper))


def figures_from(rows, widget_type, figure):
    """What the drill-down's rows come to, by the name of the figure's column."""
    kind = rows[0].kind if rows else ""
    if kind == "series":
        return (
            {"sales": sum(row.value for row in rows)}
            if "velocity" in widget_type
            else {"median_rate": max(rows, key=lambda row: row.as_of).value}
        )
    if hasattr(figure, "median_rate") and widget_type != "comparables":
        names = ("median_rate", "p25", "p75")
        return dict(zip(names, quartiles([row.rate for row in rows]), strict=True))
    return _FIGURES[widget_type](rows, figure)


def _velocity(rows, figure):
    inside = [row for row in rows if figure.start <= row.as_of <= figure.end]
    return {"sales": None if figure.status == "unknown" else len(inside)}


def _band(rows, figure):
    return {"n": sum((figure.low or 0) <= row.rate < (figure.high or 1e99) for row in rows)}


def _gap(rows, figure):
    gaps = [(row.price / row.reckoner_value - 1) * 100 for row in rows]
    return dict(zip(("median_gap", "p25", "p75"), quartiles(gaps, 1), strict=True))


def _yield(rows, figure):
    let = [row for row in rows if (row.deed if row.kind == "deed" else row.offer) != "sale"]
    rent = quartiles([row.rent if row.kind == "deed" else row.price for row in let])[0]
    price = quartiles([row.price for row in rows if row not in let])[0]
    gross = round(1200 * rent / price, 2) if rent and price else None
    return {"median_rent": rent, "median_price": price, "gross_yield": gross}


def _supply(rows, figure):
    refiled = [row for row in rows if row.earlier_booked is not None]
    pace = sum(
        30.44
        * (row.units_booked - row.earlier_booked)
        / (row.booked_on - row.earlier_booked_on).days
        for row in refiled
    )
    return {
        "units_total": sum(row.units_total for row in rows),
        "units_booked": sum(row.units_booked for row in rows),
        "units_unsold": sum(max(0, row.units_total - row.units_booked) for row in rows),
        "refiled": len(refiled),
    } | ({} if figure.booked_per_month is None else {"booked_per_month": round(pace, 1)})


def _pipeline(rows, figure):
    counted = [row for row in rows if row.units_total and row.units_booked is not None]
    return {
        "projects": sum(figure.start <= row.completion_date <= figure.end for row in rows),
        "units_total": sum(row.units_total for row in counted) if counted or not rows else None,
        "moved_later": sum(
            row.completion_date > (row.completion_date_proposed or date.max) for row in rows
        ),
        "completed": sum(row.registration_status == "completed" for row in rows),
        "status_unknown": sum(not row.registration_status for row in rows),
    }


def _league(rows, figure):
    return {} if figure.key == "all" else {"developer": "".join({row.developer for row in rows})}


def _comparable(rows, figure):
    [row] = [row for row in rows if row.project == figure.project]
    return row.model_dump(include={"developer", "pincode", "units_total", "completion_date"})


def _policy(rows, figure):
    return {} if figure.key == "all" else {"title": rows[0].title, "date": rows[0].as_of}


def _tone(rows, figure):
    mean = round(fmean(row.sentiment for row in rows), 2)
    return {"sentiment": None if figure.status == "withheld" else mean}


_FIGURES = {
    "velocity_heatmap": _velocity,
    "price_distribution": _band,
    "reckoner_gap": _gap,
    "rental_yield": _yield,
    "supply_absorption": _supply,
    "completion_pipeline": _pipeline,
    "developer_league": _league,
    "comparables": _comparable,
    "policy_feed": _policy,
    "sentiment": _tone,
}


def assert_drills_reproduce(widget_type, *, most=6, **query):
    result = widget(widget_type, **query)
    assert result.data, result.metadata.empty_reason
    for figure in (result.summary, *result.data[:: -(-len(result.data) // most)]):
        rows = rows_behind(widget_type, figure.key, **query)
        expected = figures_from(rows, widget_type, figure)
        assert len(rows) == (figure.n or 0), figure
        assert {name: getattr(figure, name) for name in expected} == expected
        assert all(row.source and row.locator for row in rows)
