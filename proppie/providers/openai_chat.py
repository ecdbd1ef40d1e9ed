"""Chat Completions, which self-hosted and India-region servers speak too."""

import hashlib
import os
from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import lru_cache
from threading import Lock
from typing import Any

import openai
from openai.types import CompletionUsage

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

STOPS: dict[str, Stop] = {"length": "truncated", "content_filter": "refused"}

# Without it, each of a burst of first calls would make a client of its own.
_making_client = Lock()


class Provider:
    def complete(
        self, model: str, request: Request, limits: Limits, on_text: Callable[[str], None]
    ) -> Completion:
        with errors_translated(openai):
            stream = _client().chat.completions.create(
                model=model, stream=True, timeout=limits.patience, **_parameters(request)
            )
        text, finish, usage, refused = "", None, None, False
        calls: dict[int, dict[str, str]] = defaultdict(lambda: defaultdict(str))
        with stream:
            for chunk in events_of(stream, openai, limits):
                model, usage = chunk.model or model, chunk.usage or usage
                for choice in (chunk.choices or [])[:1]:
                    finish = choice.finish_reason or finish
                    if (delta := choice.delta) is None:
                        continue
                    refused |= bool(delta.refusal)
                    for part in delta.tool_calls or []:
                        call = calls[part.index]
                        call["id"] = part.id or call["id"]
                        if part.function:
                            call["name"] += part.function.name or ""
                            call["arguments"] += part.function.arguments or ""
                    if delta.content:
                        text += delta.content
                        on_text(delta.content)
        # The SDK ends quietly when a connection closes early; only a finish reason shows the end.
        if finish is None:
            raise ProviderError("the stream was cut short", can_retry=True)
        made = tuple(
            ToolCall(call["id"] or f"call_{index}", call["name"], call["arguments"])
            for index, call in calls.items()
        )
        stop = "refused" if refused else STOPS.get(finish, "tools" if made else "end")
        return Completion(Message("assistant", text, made), stop, model, usage and _usage(usage))


def embed(model: str, texts: Sequence[str], *, patience: float) -> tuple[list[list[float]], Usage]:
    with errors_translated(openai):
        answer = _client().embeddings.create(model=model, input=list(texts), timeout=patience)
    if len(answer.data) != len(texts):
        raise ProviderError("not one embedding for each text", can_retry=False)
    vectors = [item.embedding for item in sorted(answer.data, key=lambda item: item.index)]
    return vectors, Usage(input=answer.usage.total_tokens if answer.usage else 0)


def transcribe(
    model: str, audio: bytes, *, file_name: str, patience: float
) -> tuple[str, float | None]:
    """The words, and the seconds billed where the provider says. It reads the name's suffix."""
    with errors_translated(openai):
        answer = _client().audio.transcriptions.create(
            model=model, file=(file_name, audio), timeout=patience
        )
    if not isinstance(getattr(answer, "text", None), str):
        raise ProviderError("no transcript", can_retry=False)
    return answer.text, getattr(answer.usage, "seconds", None)


def _client() -> openai.OpenAI:
    with _making_client:
        return _client_for(os.environ.get("OPENAI_API_KEY"), os.environ.get("OPENAI_BASE_URL"))


@lru_cache(maxsize=1)
def _client_for(key: str | None, base_url: str | None) -> openai.OpenAI:
    if not (key or base_url):
        raise ProviderError("OPENAI_API_KEY is not set", can_retry=False)
    # A self-hosted server may need no key, but the SDK insists on one.
    return openai.OpenAI(api_key=key or "none", base_url=base_url, max_retries=0)


def _parameters(request: Request) -> dict[str, Any]:
    # Caching is by prefix, so what varies comes last. Some servers take only one system message.
    system = "\n\n".join(filter(None, [request.instructions, request.context]))
    parameters: dict[str, Any] = {
        "messages": [{"role": "system", "content": system}, *map(_message, request.messages)],
        "max_completion_tokens": request.max_tokens,
        "stream_options": {"include_usage": True},
        "prompt_cache_key": hashlib.sha256(request.instructions.encode()).hexdigest()[:32],
    }
    if request.tools:
        parameters["tool_choice"] = "auto" if request.may_call_tools else "none"
        parameters["tools"] = [
            {
                "type": "function",
                "function": {"name": t.name, "description": t.description, "parameters": t.schema},
            }
            for t in request.tools
        ]
    if request.schema:
        strict = openai.pydantic_function_tool(request.schema)["function"]
        parameters["response_format"] = {
            "type": "json_schema",
            "json_schema": {"name": strict["name"], "schema": strict["parameters"], "strict": True},
        }
    return parameters


def _message(message: Message) -> dict[str, Any]:
    if message.role == "tool":
        return {"role": "tool", "tool_call_id": message.call_id, "content": message.text}
    if not message.calls:
        return {"role": message.role, "content": message.text}
    calls = [
        {"id": c.id, "type": "function", "function": {"name": c.name, "arguments": c.arguments}}
        for c in message.calls
    ]
    return {"role": "assistant", "content": message.text or None, "tool_calls": calls}


def _usage(usage: CompletionUsage) -> Usage:
    details = usage.prompt_tokens_details
    read = (details and details.cached_tokens) or 0
    written = (details and details.cache_write_tokens) or 0
    fresh = (usage.prompt_tokens or 0) - read - written
    return Usage(max(fresh, 0), read, written, usage.completion_tokens or 0)
