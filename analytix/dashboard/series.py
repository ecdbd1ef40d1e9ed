"""The widgets that are drawn on axes, and the heatmap."""

from collections.abc import Sequence
from typing import Any

from django.utils import timezone

from analytix.dashboard.drawing.charts import Tick, column_chart, line_chart
from analytix.dashboard.drawing.marks import Mark, at, shades_of, short
from analytix.dashboard.panels import Body, Panel
from analytix.dashboard.tables import counted, figure_text, period_label, period_name, reading_of
from analytix.widgets.figures import Gap, Pipeline, Price, PriceBand, Velocity
from proppie.facts import Unit

LINE, COLUMNS = "analytix/charts/line.html", "analytix/charts/columns.html"


def price_trend(panel: Panel) -> Body:
    rows: list[Price] = panel.rows
    marks = [_quartiles(panel, row, row.median_rate, Unit.INR_PER_SQFT) for row in rows]
    caption = f"Median price per sq ft of carpet{panel.by_period}"
    if panel.metadata.basis == "city_series":
        caption = f"The city’s published price per sq ft{panel.by_period}"
    return Body(LINE, {"chart": line_chart(marks, unit=Unit.INR, caption=caption)})


def reckoner_gap(panel: Panel) -> Body:
    rows: list[Gap] = panel.rows
    marks = [_quartiles(panel, row, row.median_gap, Unit.PERCENT) for row in rows]
    caption = f"Median price above the reckoner value{panel.by_period}"
    return Body(LINE, {"chart": line_chart(marks, unit=Unit.PERCENT, caption=caption)})


def price_distribution(panel: Panel) -> Body:
    rows: list[PriceBand] = panel.rows
    ends = [rows[0].low, *(row.high for row in rows)]
    edges = ["" if end is None else short(end, Unit.INR) for end in ends]
    marks = []
    for row, low, high in zip(rows, edges, edges[1:], strict=False):
        name = f"{low} to {high}" if low and high else f"{low} or more" if low else f"Under {high}"
        share = figure_text(row.share, Unit.PERCENT)
        reading = f"{name} per sq ft: {panel.sample(row)} · {share} of all"
        marks.append(Mark(name, reading, row.n, url=panel.rows_url(row)))
    caption = f"{panel.noun.capitalize()}s by price per sq ft of carpet"
    chart = column_chart(marks, unit=Unit.COUNT, caption=caption, edges=edges)
    return Body(COLUMNS, {"chart": chart})


def completion_pipeline(panel: Panel) -> Body:
    rows: list[Pipeline] = panel.rows
    stacks: dict[str, Sequence[float | None]] = {
        "Completed": [row.completed for row in rows],
        "Active": [row.active for row in rows],
        "Barred from selling": [row.barred for row in rows],
        "Status unknown": [row.status_unknown for row in rows],
    }
    marks = []
    for index, row in enumerate(rows):
        parts = [
            counted(row.projects, "project"),
            counted(row.units_total, "apartment") if row.units_total else "",
            *(
                f"{short(count, Unit.COUNT)} {name.lower()}"
                for name, counts in stacks.items()
                if (count := counts[index])
            ),
        ]
        reading = f"{period_name(row)}: {' · '.join(filter(None, parts))}"
        marks.append(Mark(period_label(row), reading, row.projects, url=panel.rows_url(row)))
    caption = f"Projects by the completion date last filed{panel.by_period}"
    chart = column_chart(marks, unit=Unit.COUNT, caption=caption, stacks=stacks)
    return Body(COLUMNS, {"chart": chart, "divider": _today(panel, rows)})


def velocity_heatmap(panel: Panel) -> Body:
    rows: list[Velocity] = panel.rows
    periods = {row.period: row for row in sorted(rows, key=lambda row: row.start)}
    shades = shades_of((row.sales for row in rows if row.sales), Unit.COUNT)
    places: dict[str, dict[str, Any]] = {}
    for row in rows:
        url = panel.filters.at(row.place_key).url()
        line = {"name": row.place, "url": url, "cells": dict.fromkeys(periods)}
        parts = [
            "" if row.sales is None else counted(row.sales, "sale"),
            "part of the period" if row.partial and row.sales is not None else "",
        ]
        places.setdefault(row.place_key, line)["cells"][row.period] = {
            "row": row,
            "shade": shades.of(row.sales) if row.sales else 0,
            "reading": reading_of(row, f"{row.place}, {period_name(row)}", parts),
            "url": panel.rows_url(row),
        }
    context = {
        "caption": f"Registered sales{panel.by_period}",
        "periods": [period_label(row).split(" ") for row in periods.values()],
        "places": list(places.values()),
        "shades": shades,
        "has_unknown": any(row.sales is None for row in rows),
        "has_partial": any(row.partial and row.sales is not None for row in rows),
    }
    return Body("analytix/charts/heatmap.html", context)


def _quartiles(panel: Panel, row: Price | Gap, median: float | None, unit: Unit) -> Mark:
    parts = [] if median is None else [figure_text(median, unit)]
    if row.p25 is not None and row.p75 is not None:
        parts.append(f"middle half {short(row.p25, unit)} to {short(row.p75, unit)}")
    return Mark(
        period_label(row),
        reading_of(row, period_name(row), [*parts, panel.sample(row)])
        if row.n
        else f"{period_name(row)}: no data",
        median,
        row.p25,
        row.p75,
        is_thin=row.status == "thin",
        is_withheld=row.status == "withheld" and bool(row.n),
        url=panel.rows_url(row),
    )


def _today(panel: Panel, rows: list[Pipeline]) -> Tick | None:
    known_on = panel.metadata.known_on
    day = known_on or timezone.localdate()
    for index, row in enumerate(rows):
        if row.start <= day <= row.end:
            share = (day - row.start).days / ((row.end - row.start).days + 1)
            return Tick(at(100 * (index + share) / len(rows)), "Then" if known_on else "Today")
    return None
