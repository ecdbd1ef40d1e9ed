"""What a widget is handed, and what it hands back for the agent to finish."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field
from datetime import date, timedelta
from typing import TypeVar

from analytix.widgets.evidence import Drill
from analytix.widgets.query import WidgetQuery
from analytix.widgets.results import Basis, Dominant, Figure, Window
from analytix.widgets.scope import Scope
from canonical.stamps import Stamps
from proppie import formats

WHOLE = "all"

Item = TypeVar("Item")


@dataclass(frozen=True)
class Ask:
    query: WidgetQuery
    scope: Scope
    # Changes with every write, so what is read from the store can be kept in memory under it.
    store: Stamps
    # The day that the question is asked on: `known_on`, if that is past.
    today: date

    @property
    def has_window(self) -> bool:
        return bool(self.query.days or self.query.start or self.query.end)

    def days_back(
        self, newest: Callable[[], date | None], *, days: int | None = None
    ) -> tuple[date | None, date]:
        """The first and last day. `days` stands in for the query's own."""
        query, days = self.query, days or self.query.days
        if query.start and query.days:
            return query.start, min(query.start + timedelta(query.days - 1), self.today)
        end = min(query.end or self.today, self.today)
        if days and query.anchor == "latest" and not query.end:
            end = min(newest() or end, end)
        return query.start or (end - timedelta(days - 1) if days else None), end

    def page(self, items: Sequence[Item], *, limit: int) -> Sequence[Item]:
        return items[self.query.offset : self.query.offset + (self.query.limit or limit)]


@dataclass(kw_only=True)
class Worked:
    rows: Sequence[Figure]
    summary: Figure
    # From a row's key, or `WHOLE`, to the rows behind it.
    drill: Callable[[str], Drill]
    basis: Basis
    sources: Collection[str]
    as_of: date | None
    # The catalogue attribute that says when such a figure is old.
    ages_like: str | None = None
    confidence: float | None = None
    window: Window | None = None
    period: str | None = None
    total_rows: int | None = None
    left_out: dict[str, int] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    only_from: list[str] = field(default_factory=list)
    shared_pincodes: Sequence[str] = ()
    dominant: Dominant | None = None


class NothingToShowError(Exception):
    """The question is sound, and the store has no rows to answer it with."""

    def __init__(
        self, reason: str, *, window: Window | None = None, available: Window | None = None
    ) -> None:
        if available:
            reason += f" The rows held are {days_text(available)}."
        super().__init__(reason)
        self.window, self.available = window, available


def window_of(start: date | None, end: date | None) -> Window | None:
    return Window(start=start, end=end) if start and end and start <= end else None


def days_text(window: Window) -> str:
    if window.start == window.end:
        return f"dated {formats.day(window.end)}"
    return f"from {formats.day(window.start)} to {formats.day(window.end)}"
