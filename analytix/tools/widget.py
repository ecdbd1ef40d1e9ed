from typing import Any

from pydantic import SerializeAsAny

from analytix.agent import widget_result
from analytix.widgets.facts import summary_facts
from analytix.widgets.query import WidgetQuery
from analytix.widgets.results import Figure, Metadata
from audit.toolbox import ToolResult, tool


class WidgetToolResult(ToolResult):
    data: list[SerializeAsAny[Figure]]
    summary: SerializeAsAny[Figure] | None
    metadata: Metadata


@tool
def widget(request: WidgetQuery) -> WidgetToolResult:
    """A table of figures for a place, developer or project, as the dashboard shows it.

    `metadata` says which kind of row was used, how many and how old. A null is not a zero.
    """
    result: Any = widget_result(request)
    return WidgetToolResult(**dict(result), facts=summary_facts(result))
