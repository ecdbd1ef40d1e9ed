"""Published series, which stand in by name where a place has no rows of its own."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import date
from typing import Any

from analytix.widgets.drills import series_drill
from analytix.widgets.evidence import Drill
from analytix.widgets.periods import Step, steps_of
from analytix.widgets.query import Period
from analytix.widgets.work import WHOLE, Ask, NothingToShowError, window_of
from canonical.models import Entity, Observation
from canonical.projection import reading_of
from canonical.selectors.readings import dossier_of


@dataclass(frozen=True)
class Series:
    """One source's values, oldest first, each under the period that it closes."""

    points: dict[Step, Observation]

    def drill(self, key: str) -> Drill:
        points = self.points.items()
        return series_drill([each.pk for step, each in points if key in (WHOLE, step.label)])

    def passport(self) -> dict[str, Any]:
        steps, newest = list(self.points), [*self.points.values()][-1]
        return {
            "sources": [newest.source.name],
            "as_of": newest.as_of,
            "ages_like": newest.attribute,
            "confidence": newest.confidence,
            "window": window_of(steps[0].start, steps[-1].end),
        }


def series_of(ask: Ask, place: Entity, attribute: str, period: Period) -> Series | None:
    """None if nothing is held. A period counts only if the window holds all of it."""
    dossier = dossier_of(place, attributes=[attribute], qualifier="", known_on=ask.query.known_on)
    if (reading := dossier.readings.get((attribute, ""))) is None:
        return None
    by_step = defaultdict(list)
    for each in dossier.observations:
        if each.source_id == reading.current.source_id:
            step = steps_of(each.as_of, each.as_of, period)[0]
            by_step[step._replace(start=step.opens, end=step.closes)].append(each)
    steps = sorted(by_step, key=lambda step: step.opens)
    start, end = ask.days_back(lambda: steps[-1].end) if ask.has_window else (None, date.max)
    rules: dict[str, Any] = {"source_kinds": dossier.source_kinds, "chosen_ids": dossier.chosen_ids}
    points = {
        step: reading_of(by_step[step], **rules).current
        for step in steps
        if (start or date.min) <= step.start and step.end <= end
    }
    if not points:
        raise NothingToShowError(
            f"{ask.scope.name} has too few rows of its own. {reading.current.source.name} has a "
            f"series for {place.name}, but no whole {period} of it lies in this window.",
            window=window_of(start, end),
            available=window_of(steps[0].start, steps[-1].end),
        )
    return Series(points)
