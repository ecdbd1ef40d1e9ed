"""Widget queries about the generated state. Busy places and large developers come up most."""

from datetime import timedelta
from random import Random
from typing import Any

from django.utils import timezone

from analytix.widgets.query import WidgetType
from analytix.widgets.registry import Widget
from canonical.benchmarks.geography import geography
from canonical.market.slices import STANDARD_DAYS
from canonical.models import Project
from documents.models.mentions import MentionLink

Filters = dict[str, Any]

PLACE_LEVELS = ("state", "district", "micromarket")


class Questions:
    def __init__(self) -> None:
        self._random, self._today = Random("widgets"), timezone.localdate()
        projects = Project.objects.order_by("entity__key")
        self._projects = list(projects.values_list("pk", "entity__key", "developer__key"))
        spoken_of = set(MentionLink.objects.values_list("entity", flat=True).distinct())
        self._discussed = [each for each in self._projects if each[0] in spoken_of]

    def row_id(self) -> int:
        return self._random.choice(self._projects)[0]

    def levels(self, widget: Widget) -> tuple[str, ...]:
        if widget.type == WidgetType.COMPARABLES:
            return ("project",)
        if widget.type == WidgetType.SENTIMENT:
            return ("micromarket", "developer", "project")
        return (*PLACE_LEVELS, *({"developer"} & {*widget.filters}))

    def levels_beside_sql(self, widget: Widget) -> tuple[str, ...]:
        return PLACE_LEVELS if "state" in self.levels(widget) else self.levels(widget)

    def standard(self, widget: Widget, level: str) -> Filters:
        """One of the standard windows, or the widget's own."""
        days = self._random.choice([*STANDARD_DAYS, None]) if "days" in widget.filters else None
        return self._scope(widget, level) | ({"days": days} if days else {})

    def arbitrary(self, widget: Widget, level: str) -> Filters:
        """From a month to three years, some time in the last eight; for mentions, three."""
        reach = 700 if widget.type == WidgetType.SENTIMENT else 1_800
        end = self._today - timedelta(days=self._random.randrange(1, reach))
        start = end - timedelta(days=self._random.randrange(30, 1_100))
        return self._scope(widget, level) | {"start": start, "end": end}

    def past(self, widget: Widget, level: str) -> Filters:
        """A year or two, as known on a day since the register's first snapshot."""
        known_on = self._today - timedelta(days=self._random.randrange(1, 380))
        days = {"days": self._random.choice((365, 730))} if "days" in widget.filters else {}
        return self._scope(widget, level) | {"known_on": known_on} | days

    def _scope(self, widget: Widget, level: str) -> Filters:
        markets = geography().markets
        [market] = self._random.choices(markets, [each.weight for each in markets])
        # Most projects are never mentioned, and an empty answer would be quick for no merit.
        projects = self._discussed if widget.type == WidgetType.SENTIMENT else self._projects
        _pk, project, developer = self._random.choice(projects)
        names = {
            "district": market.place.districts[0],
            "micromarket": market.place.name,
            "developer": developer,
            "project": project,
        }
        return {level: names[level]} if level in names else {}
