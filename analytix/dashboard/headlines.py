"""The figures at the top of the dashboard. Each is the summary of a widget below it."""

from collections.abc import Iterator
from dataclasses import dataclass

from analytix.dashboard.cards import Card
from analytix.dashboard.drawing.marks import short
from analytix.dashboard.panels import Panel
from analytix.dashboard.tables import CAUTIONS
from analytix.widgets.query import WidgetType
from proppie.facts import Unit

HEADLINES = (
    (WidgetType.PRICE_TREND, "median_rate", Unit.INR, "Price per sq ft"),
    (WidgetType.VELOCITY_HEATMAP, "sales", Unit.COUNT, "Sales on record"),
    (WidgetType.SUPPLY_ABSORPTION, "units_unsold", Unit.COUNT, "Apartments not booked"),
    (WidgetType.SUPPLY_ABSORPTION, "booked_share", Unit.PERCENT, "Share booked"),
    (WidgetType.RECKONER_GAP, "median_gap", Unit.PERCENT, "Above the reckoner"),
    (WidgetType.RENTAL_YIELD, "gross_yield", Unit.PERCENT, "Gross rental yield"),
)


@dataclass(frozen=True)
class Headline:
    name: str
    label: str
    # Where there is no figure, a few words on why.
    text: str
    url: str
    is_known: bool = False
    notes: tuple[str, ...] = ()
    cautions: tuple[str, ...] = ()


def headlines_of(cards: dict[str, Card]) -> Iterator[Headline]:
    for name, column, unit, label in HEADLINES:
        if name not in cards:
            continue
        panel = cards[name].panel
        if panel is None or (summary := panel.result.summary) is None:
            why = "No data" if cards[name].state in ("empty", "refused") else "See below"
            yield Headline(column, label, why, f"#{name}")
            continue
        url = panel.rows_url(summary) or f"#{name}"
        if (value := getattr(summary, column)) is None:
            yield Headline(column, label, CAUTIONS.get(summary.status, "no data").capitalize(), url)
            continue
        notes = panel.sample(summary), _when(panel)
        yield Headline(
            column, label, short(value, unit), url, True, notes, _cautions(panel, column)
        )


def _when(panel: Panel) -> str:
    window, as_of = panel.metadata.window, panel.metadata.as_of
    if window and panel.metadata.basis in ("registered", "yearly_summary"):
        return " to ".join(dict.fromkeys(f"{day:%b %Y}" for day in (window.start, window.end)))
    return f"{as_of:%b %Y}" if as_of else ""


def _cautions(panel: Panel, column: str) -> tuple[str, ...]:
    """A headline is read alone, so it repeats whatever its card warns of."""
    metadata, dominant = panel.metadata, panel.metadata.dominant
    pincodes = ", ".join(metadata.shared_pincodes)
    cautions = (
        panel.basis_name.lower() if panel.is_stand_in else "",
        "thin sample" if metadata.status == "thin" else "",
        f"only {', '.join(metadata.only_from)}" if metadata.only_from else "",
        f"{dominant.share}% in one project" if dominant and dominant.column == column else "",
        f"all of pincode {pincodes}" if pincodes else "",
        "old data" if metadata.stale else "",
        f"any {panel.ignored}" if panel.ignored else "",
    )
    return tuple(filter(None, cautions))
