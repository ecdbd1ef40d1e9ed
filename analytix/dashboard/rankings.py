"""The widgets that are lists: a name, a bar and a figure on each line."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from analytix.dashboard.drawing.marks import at, levels_of, short
from analytix.dashboard.filters import Filters
from analytix.dashboard.panels import Body, Panel
from analytix.dashboard.tables import CAUTIONS, counted, figure_text
from analytix.widgets.figures import Comparable, Standing, Supply, Tone, Yield
from analytix.widgets.register.supply import NOT_GIVEN
from analytix.widgets.results import Figure
from proppie import formats
from proppie.facts import Unit


@dataclass(frozen=True)
class Line:
    name: str
    figure: str
    note: str
    caution: str
    rows_url: str
    # For each part of the bar: its series, where it starts and its length, as percentages.
    pieces: list[tuple[int, str, str]]
    filter_url: str = ""
    forensics_url: str = ""


def supply_absorption(panel: Panel) -> Body:
    rows: list[Supply] = panel.rows
    most = levels_of(0, max(row.units_total for row in rows), Unit.COUNT)[-1]
    lines = []
    for row in rows:
        booked, total = 100 * row.units_booked / most, 100 * row.units_total / most
        notes = [f"{formats.number(row.units_booked)} of {counted(row.units_total, 'apartment')}"]
        if row.months_of_stock is not None:
            notes.append(f"{figure_text(row.months_of_stock, Unit.MONTHS)} of stock")
        figure = f"{figure_text(row.booked_share, Unit.PERCENT)} booked"
        pieces = [(1, 0, booked), (4, booked, max(total - booked, 0))]
        lines.append(_line(panel, row, row.name, figure, notes, pieces, **_group_links(panel, row)))
    legend = [(1, "Booked"), (4, "Not booked")]
    return _body(lines, "Apartments, as last filed", "0", short(most, Unit.COUNT), legend=legend)


def rental_yield(panel: Panel) -> Body:
    rows: list[Yield] = panel.rows
    most = levels_of(0, max(row.gross_yield or 0 for row in rows), Unit.PERCENT)[-1]
    lines = []
    for row in rows:
        figure, pieces = "", []
        notes = [counted(row.rents, "rent"), counted(row.prices, "price")]
        if row.gross_yield is not None and row.median_rent and row.median_price:
            figure = figure_text(row.gross_yield, Unit.PERCENT)
            pieces = [(1, 0, 100 * row.gross_yield / most)]
            rent = figure_text(row.median_rent, Unit.INR_PER_MONTH)
            notes = [f"{rent} on {formats.rupees_in_words(row.median_price)}", *notes]
        links = _links(panel, "place", row.place_key)
        lines.append(_line(panel, row, row.place, figure, notes, pieces, **links))
    return _body(lines, "A year’s rent over the price", "0%", short(most, Unit.PERCENT))


def developer_league(panel: Panel) -> Body:
    rows: list[Standing] = panel.rows
    lines = []
    for row in rows:
        figure, pieces = "", []
        notes = [f"{counted(row.projects_in_scope, 'project')} here"]
        if row.percentile is not None:
            figure, pieces = formats.ordinal(row.percentile), [(1, 0, row.percentile)]
            notes.append(f"among {formats.number(row.peer_group_size or 0)} {row.peer_group}")
        links = _links(panel, "developer", row.key)
        lines.append(_line(panel, row, row.developer, figure, notes, pieces, **links))
    caption = "Percentile of Developer Trust among its peers"
    return _body(lines, caption, "0", "100", middle="median")


def comparables(panel: Panel) -> Body:
    rows: list[Comparable] = panel.rows
    lines = []
    for row in rows:
        notes = [row.developer, row.registration_status]
        if row.median_rate:
            notes.append(f"{figure_text(row.median_rate, Unit.INR_PER_SQFT)} ({row.rate_basis})")
        if row.differs_in:
            notes.append(f"differs in {row.differs_in}")
        figure, pieces = "", []
        if row.similarity is not None:
            figure = f"{figure_text(row.similarity, Unit.PERCENT)} alike"
            pieces = [(1, 0, row.similarity)]
        links = _links(panel, "project", row.key)
        lines.append(_line(panel, row, row.project, figure, notes, pieces, **links))
    return _body(lines, "Likeness, which is no ranking by merit", "0%", "100%")


def sentiment(panel: Panel) -> Body:
    rows: list[Tone] = panel.rows
    lines = []
    for row in rows:
        figure, pieces = "", []
        if (tone := row.sentiment) is not None:
            figure = f"{tone:+.2f}"
            pieces = [(1 if tone > 0 else 3, 50 + 50 * min(tone, 0), 50 * abs(tone))]
        notes = [panel.sample(row), f"{row.praising} praising", f"{row.critical} critical"]
        lines.append(
            _line(panel, row, row.topic.replace("_", " ").capitalize(), figure, notes, pieces)
        )
    return _body(lines, "Opinion by topic, not fact", "-1 blame", "praise +1", middle="0")


def policy_feed(panel: Panel) -> Body:
    items = [(row, row.topic.replace("_", " "), panel.rows_url(row)) for row in panel.rows]
    return Body("analytix/charts/feed.html", {"items": items})


def _group_links(panel: Panel, row: Supply) -> dict[str, str]:
    """A row of supply is a district, a pincode, a developer or a project, as its key shows."""
    if row.key == NOT_GIVEN[0]:
        return {}
    if row.key.isdigit():
        return _links(panel, "place", row.key)
    if row.key == row.name:
        return _links(panel, "place", f"{row.key} district")
    return _links(panel, "developer" if row.key.startswith("developer:") else "project", row.key)


def _links(panel: Panel, kind: str, key: str) -> dict[str, str]:
    filters = panel.filters.without("project", "group_by")
    if kind == "place":
        return {"filter_url": filters.at(key).url()}
    if kind == "project":
        filters = filters.without("place", "developer")
    subject = Filters({kind: key}).changed(known_on=filters.get("known_on"))
    return {
        "filter_url": filters.changed(**{kind: key}).url(),
        "forensics_url": subject.url("delay"),
    }


def _line(
    panel: Panel,
    row: Figure,
    name: str,
    figure: str,
    notes: list[str],
    pieces: Sequence[tuple[int, float, float]],
    **links: str,
) -> Line:
    return Line(
        name,
        figure,
        " · ".join(filter(None, notes)),
        CAUTIONS.get(row.status, ""),
        panel.rows_url(row),
        [(series, at(start), at(length)) for series, start, length in pieces],
        **links,
    )


def _body(lines: list[Line], caption: str, low: str, high: str, **more: Any) -> Body:
    context = {"lines": lines, "caption": caption, "low": low, "high": high}
    return Body("analytix/charts/bars.html", context | more)
