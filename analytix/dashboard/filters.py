"""The filters in a page's address, and the widget queries and other addresses that follow."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from django.urls import reverse
from django.utils.http import urlencode

from analytix.agent import widget_scope
from analytix.widgets.query import WidgetQuery, WidgetType
from analytix.widgets.registry import WIDGETS, Widget
from analytix.widgets.scope import Scope
from canonical.models import Place
from canonical.selectors.areas import Area, area_find
from canonical.selectors.places import places_in_pincode

STATE = "Maharashtra"
WINDOW = ("days", "start", "end", "anchor")
PLACE_FIELDS = ("micromarket", "city", "district")


@dataclass(frozen=True)
class Filters:
    values: dict[str, str]

    def get(self, name: str) -> str:
        return self.values.get(name, "")

    def changed(self, **changes: object) -> "Filters":
        """An empty value takes a filter off. Any change goes back to the top of a list."""
        values = self.values | {"offset": ""} | {name: str(new) for name, new in changes.items()}
        return Filters({name: value for name, value in values.items() if value})

    def without(self, *names: str) -> "Filters":
        return self.changed(**dict.fromkeys(names, ""))

    def at(self, place: str) -> "Filters":
        """A project lies in one place, so it does not come along to another."""
        return self.changed(place=place, project="", group_by="")

    def url(self, page: str = "dashboard", *args: object, **extra: str) -> str:
        # An address with no filters at all would open the first view instead.
        given = (self.values or {"place": STATE}) | extra
        return f"{reverse(f'analytix:{page}', args=args)}?{urlencode(given)}"

    @cached_property
    def area(self) -> Area | None:
        return area_find(self.place) if self.place else None

    @property
    def place(self) -> str:
        return "" if self.get("place").casefold() == STATE.casefold() else self.get("place")

    def city(self) -> Place | None:
        """The city around the place, if that is a micromarket or a pincode."""
        if self.area is None:
            return None
        places = [self.area.place] if self.area.place else places_in_pincode(self.area.pincodes[0])
        return next((place.city for place in places if place.city), None)

    def query(self, widget: Widget, *, limit: int | str | None = None) -> dict[str, Any]:
        """As the API takes it. A window looks back, so it is kept from what looks ahead."""
        unused = {"place", "layer", *(() if widget.window == "back" else WINDOW)}
        unused |= {"basis", "bedrooms", "period", "group_by", "offset"} - set(widget.filters)
        if self.get("basis") == "city_series" and widget.type != WidgetType.PRICE_TREND:
            unused.add("basis")
        query: dict[str, Any] = self._place_query()
        query |= {name: value for name, value in self.values.items() if name not in unused}
        return query | ({"limit": limit} if limit and "limit" in widget.filters else {})

    def scope(self) -> Scope:
        """Raises `UnclearNameError` for a name that finds nothing, or too much."""
        # Supply reads every kind of name.
        supply = WIDGETS[WidgetType.SUPPLY_ABSORPTION]
        query = WidgetQuery(widget_type=supply.type, **self.query(supply))
        return widget_scope(query)

    def _place_query(self) -> dict[str, str]:
        level = self.area.place.level if self.area and self.area.place else "micromarket"
        return {level: self.place} if self.place else {}
