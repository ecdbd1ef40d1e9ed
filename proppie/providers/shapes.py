import json
from collections.abc import Callable, Mapping
from dataclasses import asdict, dataclass, field
from email.utils import parsedate_to_datetime
from functools import cached_property
from time import monotonic, time
from typing import Any, Literal, Protocol

from pydantic import BaseModel


@dataclass(frozen=True)
class ToolSpec:
    name: str
    description: str
    schema: dict[str, Any]

    @cached_property
    def as_json(self) -> str:
        return json.dumps(asdict(self))


@dataclass(frozen=True)
class ToolCall:
    id: str
    name: str
    # As the model wrote them, which need not be JSON.
    arguments: str

    def parsed(self) -> dict[str, Any] | None:
        try:
            value = json.loads(self.arguments or "{}")
        except (ValueError, RecursionError):
            return None
        return value if isinstance(value, dict) else None


@dataclass(frozen=True)
class Message:
    role: Literal["user", "assistant", "tool"]
    text: str = ""
    calls: tuple[ToolCall, ...] = ()
    # For a tool's result.
    call_id: str = ""
    is_error: bool = False
    # Anthropic's signed reasoning, which must go back unchanged beside the calls that it led to.
    reasoning: tuple[dict[str, Any], ...] = ()


@dataclass(frozen=True)
class Request:
    # The same for every user, so that providers can cache it.
    instructions: str
    messages: tuple[Message, ...]
    context: str = ""
    tools: tuple[ToolSpec, ...] = ()
    may_call_tools: bool = True
    schema: type[BaseModel] | None = None
    max_tokens: int = 1_500


@dataclass(frozen=True)
class Usage:
    """`input` leaves out what was read from, or written to, the provider's cache."""

    input: int = 0
    cache_read: int = 0
    cache_write: int = 0
    output: int = 0

    @property
    def total(self) -> int:
        return self.input + self.cache_read + self.cache_write + self.output


Stop = Literal["end", "tools", "truncated", "refused"]


@dataclass(frozen=True)
class Completion:
    message: Message
    stop: Stop
    # The model that answered, which may be more exact than the one asked for.
    model: str
    usage: Usage | None = None


class ProviderError(Exception):
    """A call failed. The message never holds any of the request or the response."""

    def __init__(self, cause: str, *, can_retry: bool, wait: float | None = None) -> None:
        super().__init__(cause)
        self.can_retry, self.wait = can_retry, wait

    @classmethod
    def of_status(cls, status: int, headers: Mapping[str, str]) -> "ProviderError":
        # An error event inside a stream arrives under the stream's own status, 200.
        can_retry = status in (200, 408, 409, 429) or status >= 500
        return cls(f"HTTP {status}", can_retry=can_retry, wait=_retry_after(headers))


def _retry_after(headers: Mapping[str, str]) -> float | None:
    given = headers.get("retry-after", "")
    try:
        if milliseconds := headers.get("retry-after-ms"):
            return float(milliseconds) / 1000
        return (
            float(given)
            if given[:1].isdigit()
            else parsedate_to_datetime(given).timestamp() - time()
        )
    except ValueError:
        return None


@dataclass
class Limits:
    # The longest silence that is not yet a hang.
    patience: float
    deadline: float = field(default=float("inf"))

    def check(self) -> None:
        """A stream that only drips must not outlast the turn."""
        if monotonic() > self.deadline:
            raise ProviderError("out of time", can_retry=False)


class ChatProvider(Protocol):
    def complete(
        self, model: str, request: Request, limits: Limits, on_text: Callable[[str], None]
    ) -> Completion:
        """Stream one completion, or raise `ProviderError`. It never retries: the caller does."""
        ...
