"""Ask each widget, and dress its answer as a card. One that fails or lags costs only itself."""

import logging
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from django.conf import settings
from django.db import transaction
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.http import urlencode

from analytix.agent import widget_answer
from analytix.dashboard import rankings, series
from analytix.dashboard.atlas import LAYERS, located, map_body, map_filters
from analytix.dashboard.filters import WINDOW, Filters
from analytix.dashboard.panels import PRICE_BASES, Body, Panel
from analytix.widgets.query import MOST_ROWS, WidgetType
from analytix.widgets.registry import WIDGETS, Widget
from proppie.jsonlines import BadInputError
from proppie.queries import TooSlowError, queries_within

logger = logging.getLogger(__name__)

MAP = "map"
PAGE_LENGTH = 25
ENOUGH_TO_MAP = 10

# How each widget is drawn, and what fills it.
_DEEDS = "registered deeds (Index II)"
_REGISTER = "MahaRERA’s project register"
DRAWINGS: dict[WidgetType, tuple[Callable[[Panel], Body], str]] = {
    WidgetType.PRICE_TREND: (series.price_trend, f"{_DEEDS}, listings or a city price series"),
    WidgetType.PRICE_DISTRIBUTION: (series.price_distribution, f"{_DEEDS} or listings"),
    WidgetType.VELOCITY_HEATMAP: (series.velocity_heatmap, _DEEDS),
    WidgetType.COMPLETION_PIPELINE: (series.completion_pipeline, _REGISTER),
    WidgetType.RECKONER_GAP: (series.reckoner_gap, f"{_DEEDS} that state a market value"),
    WidgetType.SUPPLY_ABSORPTION: (rankings.supply_absorption, f"{_REGISTER}, with bookings"),
    WidgetType.DEVELOPER_LEAGUE: (rankings.developer_league, _REGISTER),
    WidgetType.RENTAL_YIELD: (rankings.rental_yield, "both rents and prices, as deeds or listings"),
    WidgetType.POLICY_FEED: (rankings.policy_feed, "Government Resolutions"),
    WidgetType.SENTIMENT: (rankings.sentiment, "reviews or news feeds"),
    WidgetType.COMPARABLES: (rankings.comparables, _REGISTER),
}
BASIS_TABS = {
    WidgetType.PRICE_TREND: ("registered", "asking", "city_series"),
    WidgetType.RENTAL_YIELD: ("registered", "asking"),
}


@dataclass
class Card:
    name: str
    title: str
    filters: Filters
    # One of: drawn, empty, refused, deferred, failed.
    state: str = "deferred"
    message: str = ""
    panel: Panel | None = None
    drawing: str = ""
    tabs: list[tuple[str, str, bool]] = field(default_factory=list)

    @property
    def url(self) -> str:
        return self.filters.url("widget", self.name)

    @property
    def fragment_url(self) -> str:
        return self.filters.url("card", self.name)

    @cached_property
    def links(self) -> dict[str, str]:
        assert self.panel
        widget, filters, metadata = self.panel.widget, self.panel.filters, self.panel.metadata
        query = urlencode(filters.query(widget, limit=MOST_ROWS))
        # Comparables rest on the projects listed, and every other summary on its whole scope.
        is_listed = widget.type == WidgetType.COMPARABLES
        listed = {"limit": str(self.panel.shown)} if is_listed else {}
        links = {
            "rows": filters.url("rows", widget.type, **listed),
            "csv": filters.url("widget_csv", widget.type),
            "api": f"{reverse('api:widget', args=[widget.type])}?{query}",
        }
        if self.panel.offset:
            links["previous"] = self._from(max(self.panel.offset - PAGE_LENGTH, 0))
        if self.panel.is_partial and self.panel.offset + self.panel.shown < metadata.total_rows:
            links["next"] = self._from(self.panel.offset + self.panel.shown)
        if held := metadata.available:
            dated = self.filters.without(*WINDOW).changed(start=held.start, end=held.end)
            links["available"] = dated.url("widget", self.name)
        elif metadata.known_on:
            links["today"] = self.filters.without("known_on").url("widget", self.name)
        return links

    @property
    def filled_by(self) -> str:
        return DRAWINGS[self.panel.widget.type][1] if self.panel else ""

    def _from(self, offset: int) -> str:
        return self.filters.changed(offset=offset or "").url("widget", self.name)


@dataclass
class Dealer:
    """Makes one page's cards. In a hurry, it puts off those that would keep the page waiting."""

    filters: Filters
    actor: str
    limit: int
    in_hurry: bool = False
    is_alone: bool = False
    began: float = field(default_factory=time.monotonic)

    def card(self, name: str) -> Card:
        card = Card(name, "Map" if name == MAP else WIDGETS[WidgetType(name)].title, self.filters)
        patience = settings.DASHBOARD_PATIENCE_SECONDS
        if self.in_hurry and time.monotonic() - self.began > patience:
            return card
        try:
            with queries_within(patience) if self.in_hurry else transaction.atomic():
                self._fill(card)
        except Exception as error:
            card.panel, card.drawing = None, ""
            card.state = "deferred" if isinstance(error, TooSlowError) else "failed"
            if card.state == "failed":
                logger.exception("The %s widget failed", name)
        return card

    def _fill(self, card: Card) -> None:
        try:
            if card.name == MAP:
                self._map(card)
            else:
                widget = WIDGETS[WidgetType(card.name)]
                card.panel = panel_of(widget, self.filters, actor=self.actor, limit=self.limit)
                if bases := BASIS_TABS.get(widget.type):
                    titles = {basis: PRICE_BASES[basis] for basis in bases}
                    shown = card.panel.metadata.basis or self.filters.get("basis")
                    card.tabs = self._tabs(card, "basis", titles, shown)
                if card.panel.rows:
                    card.drawing = render_to_string(*DRAWINGS[widget.type][0](card.panel))
        except BadInputError as error:
            card.state, card.message = "refused", str(error)
        else:
            card.state = "drawn" if card.drawing else "empty"

    def _tabs(
        self, card: Card, name: str, titles: dict[str, str], shown: str | None
    ) -> list[tuple[str, str, bool]]:
        page = ("widget", card.name) if self.is_alone else ()
        return [
            (title, self.filters.changed(**{name: value}).url(*page), value == shown)
            for value, title in titles.items()
        ]

    def _map(self, card: Card) -> None:
        """With no layer chosen, the first that has enough figures, or else the fullest."""
        asked, here = self.filters.get("layer"), located(self.filters)
        tried = []
        for name in [asked] if asked else ["sales", "booked"]:
            layer = LAYERS[name]
            filters = map_filters(here, layer)
            panel = panel_of(WIDGETS[layer.widget_type], filters, actor=self.actor, limit=MOST_ROWS)
            figures = sum(getattr(row, layer.column) is not None for row in panel.rows)
            tried.append((figures, name, panel))
            if figures >= ENOUGH_TO_MAP:
                break
        _, shown, card.panel = max(tried, key=lambda each: each[0])
        titles = {name: layer.title for name, layer in LAYERS.items()}
        card.tabs = self._tabs(card, "layer", titles, shown)
        if card.panel.rows:
            body = map_body(card.panel, layer=LAYERS[shown], filters=here)
            card.drawing = render_to_string(*body)


def panel_of(widget: Widget, filters: Filters, *, actor: str, limit: int | str) -> Panel:
    query: dict[str, Any] = {"widget_type": widget.type, **filters.query(widget, limit=limit)}
    return Panel(widget, filters, widget_answer(query, actor=actor))
