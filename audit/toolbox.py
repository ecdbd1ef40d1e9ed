"""One typed function defines a tool: its validation, its schema, its command line and its log."""

import inspect
from collections.abc import Callable, Mapping
from functools import cached_property
from typing import Any, Generic, TypeVar, get_type_hints

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from audit.log import step_logged
from proppie.discovery import discover
from proppie.facts import Fact
from proppie.jsonlines import BadInputError


class ToolInput(BaseModel):
    model_config = ConfigDict(
        extra="forbid",
        frozen=True,
        allow_inf_nan=False,
        str_strip_whitespace=True,
        str_max_length=2_000,
    )


class ToolResult(BaseModel):
    facts: list[Fact] = Field(default_factory=list)

    def fact(self, attribute: str, qualifier: str | None = None) -> Fact | None:
        """The first fact of an attribute, if the tool returned one."""
        fitting = (each for each in self.every(attribute) if qualifier in (None, each.qualifier))
        return next(fitting, None)

    def every(self, *attributes: str) -> list[Fact]:
        return [fact for fact in self.facts if fact.attribute in attributes]


In = TypeVar("In", bound=ToolInput)
Out = TypeVar("Out", bound=ToolResult)


class Tool(Generic[In, Out]):
    def __init__(self, function: Callable[[In], Out]) -> None:
        self.function = function
        self.name = function.__name__
        self.description = inspect.getdoc(function) or ""
        self.input_type: type[In] = next(iter(get_type_hints(function).values()))

    def __call__(self, given: In | Mapping[str, Any]) -> Out:
        """Validate, run and log. Raises `BadInputError` for input that the tool cannot use."""
        with step_logged("tool.called", inputs=given, tool=self.name) as step:
            if _holds_nul(given):
                raise BadInputError("The input holds a NUL character.")
            try:
                step.inputs = request = self.input_type.model_validate(given)
            except ValidationError as error:
                raise BadInputError.of(error) from None
            step.outputs = result = self.function(request)
        return result

    @cached_property
    def schema(self) -> dict[str, Any]:
        return self.input_type.model_json_schema()


_tools: dict[str, Tool[Any, Any]] = {}


def tool(function: Callable[[In], Out]) -> Tool[In, Out]:
    """Register a function from an app's `tools` module. Its docstring is what a model reads."""
    registered = _tools[function.__name__] = Tool(function)
    return registered


def tools_registered() -> dict[str, Tool[Any, Any]]:
    discover("tools")
    return dict(sorted(_tools.items()))


def _holds_nul(value: Any) -> bool:
    """PostgreSQL cannot take NUL in text, so no tool can."""
    if isinstance(value, Mapping):
        return any(map(_holds_nul, value.values()))
    if isinstance(value, list):
        return any(map(_holds_nul, value))
    return isinstance(value, str) and "\0" in value
