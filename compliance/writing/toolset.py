"""The tools that an agent may call, and what it has called."""

import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import Any

from audit.toolbox import Tool, ToolResult, tools_registered
from compliance.writing.briefing import facts_brief
from proppie.jsonlines import BadInputError
from proppie.providers.shapes import Message, ToolCall, ToolSpec
from proppie.references import Ledger

MOST_CALLS = 12

Runner = Callable[[Tool[Any, Any], dict[str, Any]], ToolResult]


@dataclass
class Toolset:
    names: Sequence[str]
    ledger: Ledger
    run: Runner = Tool.__call__
    # Each call that worked, as (name, arguments), so that it can be made again.
    made: list[tuple[str, dict[str, Any]]] = field(default_factory=list)

    @property
    def specs(self) -> tuple[ToolSpec, ...]:
        tools = tools_registered()
        return tuple(_spec_of(tools[name]) for name in self.names)

    def answer(self, call: ToolCall) -> Message:
        """A call that cannot be made is answered with its cause, for the model to correct."""
        try:
            return Message("tool", self.brief(call.name, call.parsed()), call_id=call.id)
        except BadInputError as error:
            return Message(
                "tool", json.dumps({"error": str(error)}), call_id=call.id, is_error=True
            )

    def brief(self, name: str, arguments: dict[str, Any] | None) -> str:
        if name not in self.names:
            raise BadInputError(f"There is no such tool. Choose from: {', '.join(self.names)}.")
        if arguments is None:
            raise BadInputError("The arguments are not a JSON object.")
        if len(self.made) >= MOST_CALLS:
            raise BadInputError("No more tool calls are allowed. Answer with what you have.")
        result = self.run(tools_registered()[name], arguments)
        self.made.append((name, arguments))
        return facts_brief(result.facts, self.ledger, notes=getattr(result, "notes", ()))


@cache
def _spec_of(tool: Tool[Any, Any]) -> ToolSpec:
    return ToolSpec(tool.name, tool.description, _lean(tool.schema))


def _lean(schema: Any) -> Any:
    """Without the titles that pydantic adds, which cost tokens and say nothing."""
    if isinstance(schema, list):
        return [_lean(item) for item in schema]
    if not isinstance(schema, dict):
        return schema
    return {k: _lean(v) for k, v in schema.items() if not (k == "title" and isinstance(v, str))}
