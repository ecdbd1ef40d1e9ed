"""Anthropic's Messages API, read as raw events so that malformed tool input can be answered."""

import os
import re
from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import groupby
from threading import Lock
from typing import Any

import anthropic

from proppie.providers.failures import errors_translated, events_of
from proppie.providers.shapes import (
    Completion,
    Limits,
    Message,
    ProviderError,
    Request,
    Stop,
    ToolCall,
    Usage,
)

STOPS: dict[str, Stop] = {
    "max_tokens": "truncated",
    "model_context_window_exceeded": "truncated",
    "pause_turn": "truncated",
    "refusal": "refused",
    "schema_enforcement_failed": "refused",
}
# The field in which each kind of delta carries its piece of a block.
DELTAS = {
    "text_delta": "text",
    "input_json_delta": "partial_json",
    "thinking_delta": "thinking",
    "signature_delta": "signature",
}
USAGE_FIELDS = (
    "input_tokens",
    "cache_read_input_tokens",
    "cache_creation_input_tokens",
    "output_tokens",
)
CACHED = {"cache_control": {"type": "ephemeral"}}

# Without it, each of a burst of first calls would make a client of its own.
_making_client = Lock()


class Provider:
    def complete(
        self, model: str, request: Request, limits: Limits, on_text: Callable[[str], None]
    ) -> Completion:
        with errors_translated(anthropic):
            stream = _client().messages.create(
                model=model, stream=True, timeout=limits.patience, **_parameters(request)
            )
        blocks: dict[int, dict[str, Any]] = {}
        tokens: dict[str, int] = {}
        reason = None
        with stream:
            for event in events_of(stream, anthropic, limits):
                if event.type == "message_start":
                    model = event.message.model or model
                    tokens |= _counts(event.message.usage)
                elif event.type == "content_block_start":
                    blocks[event.index] = event.content_block.to_dict(warnings=False)
                elif event.type == "content_block_delta" and event.delta.type in DELTAS:
                    field = DELTAS[event.delta.type]
                    block, piece = blocks.setdefault(event.index, {}), getattr(event.delta, field)
                    block[field] = block.get(field, "") + piece
                    if field == "text":
                        on_text(piece)
                elif event.type == "message_delta":
                    reason = event.delta.stop_reason or reason
                    tokens |= _counts(event.usage)
        if reason is None:
            raise ProviderError("the stream was cut short", can_retry=True)
        message = _message_of(list(blocks.values()))
        stop = STOPS.get(reason, "tools" if message.calls else "end")
        usage = Usage(*(tokens.get(field, 0) for field in USAGE_FIELDS)) if tokens else None
        return Completion(message, stop, model, usage)


def _client() -> anthropic.Anthropic:
    with _making_client:
        return _client_for(
            os.environ.get("ANTHROPIC_API_KEY"), os.environ.get("ANTHROPIC_BASE_URL")
        )


@lru_cache(maxsize=1)
def _client_for(key: str | None, base_url: str | None) -> anthropic.Anthropic:
    # Given no key, the SDK would go looking for other credentials on the machine.
    if not key:
        raise ProviderError("ANTHROPIC_API_KEY is not set", can_retry=False)
    return anthropic.Anthropic(api_key=key, base_url=base_url, max_retries=0)


def _counts(usage: object) -> dict[str, int]:
    return {field: count for field in USAGE_FIELDS if (count := getattr(usage, field, None))}


def _message_of(blocks: Sequence[dict[str, Any]]) -> Message:
    return Message(
        "assistant",
        text="".join(block.get("text", "") for block in blocks),
        calls=tuple(
            ToolCall(block["id"], block["name"], block.get("partial_json", ""))
            for block in blocks
            if block.get("type") == "tool_use"
        ),
        reasoning=tuple(b for b in blocks if b.get("type") in ("thinking", "redacted_thinking")),
    )


def _parameters(request: Request) -> dict[str, Any]:
    # The cache mark covers all before it: the tools, and then the instructions.
    system = [{"type": "text", "text": request.instructions, **CACHED}]
    if request.context:
        system.append({"type": "text", "text": request.context})
    turns = groupby(request.messages, lambda m: "assistant" if m.role == "assistant" else "user")
    parameters: dict[str, Any] = {
        "system": system,
        "max_tokens": request.max_tokens,
        # Roles must alternate, and a round's tool results must come in one message.
        "messages": [
            {"role": role, "content": [block for each in messages for block in _blocks(each)]}
            for role, messages in turns
        ],
    }
    if request.tools:
        parameters["tool_choice"] = {"type": "auto" if request.may_call_tools else "none"}
        parameters["tools"] = [
            {"name": tool.name, "description": tool.description, "input_schema": tool.schema}
            for tool in request.tools
        ]
    if request.schema:
        schema = anthropic.transform_schema(request.schema)
        parameters["output_config"] = {"format": {"type": "json_schema", "schema": schema}}
    return parameters


def _blocks(message: Message) -> list[dict[str, Any]]:
    if message.role == "tool":
        result = {"tool_use_id": _id(message.call_id), "content": message.text}
        return [{"type": "tool_result", "is_error": message.is_error, **result}]
    text = [{"type": "text", "text": message.text}] if message.text.strip() else []
    calls = [
        {"type": "tool_use", "id": _id(call.id), "name": call.name, "input": call.parsed() or {}}
        for call in message.calls
    ]
    return [*message.reasoning, *text, *calls]


def _id(call_id: str) -> str:
    """After a fallback, the id may be another provider's."""
    return re.sub(r"[^\w-]", "_", call_id, flags=re.ASCII)
