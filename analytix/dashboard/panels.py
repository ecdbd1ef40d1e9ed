"""A widget's answer, with what its drawing needs to name and link each figure."""

from dataclasses import dataclass
from typing import Any, NamedTuple, get_args

from analytix.dashboard.filters import Filters
from analytix.dashboard.tables import Table, counted, table_of
from analytix.widgets.query import PriceBasis
from analytix.widgets.registry import Widget
from analytix.widgets.results import Figure, Metadata, WidgetResult

# What one row is called, and what the rows are together.
BASES = {
    "registered": ("deed", "Registered deeds"),
    "asking": ("listing", "Asking prices"),
    "city_series": ("reading", "City series"),
    "yearly_summary": ("row", "Third-party summary"),
    "register": ("project", "Promoters’ filings"),
    "resolutions": ("GR", ""),
    "mentions": ("mention", "Opinion"),
    None: ("row", ""),
}
PRICE_BASES = {basis: BASES[basis][1] for basis in get_args(PriceBasis)}


class Body(NamedTuple):
    template: str
    context: dict[str, Any]


@dataclass(frozen=True)
class Panel:
    widget: Widget
    filters: Filters
    result: WidgetResult[Any, Any]

    @property
    def rows(self) -> list[Any]:
        return self.result.data

    @property
    def metadata(self) -> Metadata:
        return self.result.metadata

    @property
    def noun(self) -> str:
        return BASES[self.metadata.basis][0]

    @property
    def basis_name(self) -> str:
        return BASES[self.metadata.basis][1]

    @property
    def by_period(self) -> str:
        steps = {"month": ", by month", "quarter": ", by quarter ended", "year": ", by year"}
        return steps.get(self.metadata.period or "", "")

    @property
    def is_stand_in(self) -> bool:
        """Whether something weaker than registered deeds gave the figures."""
        return self.metadata.basis in ("asking", "city_series", "yearly_summary")

    @property
    def ignored(self) -> str:
        return " or ".join(name for name in self.metadata.ignored if name != "limit")

    @property
    def left_out(self) -> int:
        return sum(self.metadata.left_out.values())

    @property
    def offset(self) -> int:
        return int(self.filters.get("offset") or 0)

    @property
    def shown(self) -> int:
        """How many of `total_rows` are here. The heatmap counts places, not cells."""
        return len({getattr(row, "place_key", row.key) for row in self.rows})

    @property
    def is_partial(self) -> bool:
        return "limit" in self.widget.filters and self.shown < self.metadata.total_rows

    def sample(self, row: Figure) -> str:
        return "" if row.n is None else counted(row.n, self.noun)

    def rows_url(self, row: Figure) -> str:
        """Empty where there are no rows to see."""
        return self.filters.url("rows", self.widget.type, key=row.key) if row.n else ""

    def table(self) -> Table:
        def url_of(row: Figure, name: str) -> str:
            return self.rows_url(row) if name == "n" else ""

        return table_of(self.widget.row, self.rows, last=("n", "status"), url_of=url_of)
