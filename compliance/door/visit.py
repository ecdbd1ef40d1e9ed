"""One piece of work with a model, however many calls, retries and fallbacks it takes."""

import time
from collections.abc import Callable
from dataclasses import asdict, dataclass, field, replace
from decimal import Decimal
from typing import Literal, TypeVar
from uuid import UUID

from django.conf import settings
from django.utils.functional import cached_property
from pydantic import BaseModel, ValidationError

from audit.log import step_logged, trace_active
from compliance.door import breaker, spending
from compliance.models import Consent, PromptVersion
from compliance.pii import redact
from compliance.services.personas import Features, persona_get
from compliance.services.prompts import prompt_for
from proppie.capacity import Room, waiting
from proppie.providers import provider_get
from proppie.providers.shapes import (
    Completion,
    Limits,
    Message,
    ProviderError,
    Request,
    ToolSpec,
    Usage,
)

Tier = Literal["frontier", "cheap"]
Shape = TypeVar("Shape", bound=BaseModel)

BACKOFF_SECONDS = (0.25, 1.0)
# Asked to wait longer than this, we turn to the next model and leave this one alone for that long.
LONGEST_WAIT_SECONDS = 3
SECONDS_IN_ALL = 75
# Every turn may have a call, and as many again are left for narratives.
_calls = Room(lambda: 2 * settings.TURNS_AT_ONCE)


class ModelUnavailableError(Exception):
    """No model could be used. The caller carries on without one."""


class BudgetSpentError(ModelUnavailableError):
    pass


def tier_is_configured(tier: Tier) -> bool:
    return bool(settings.MODEL_TIERS[tier])


@dataclass
class Visit:
    """`task` names the prompt. The active trace says who it is for."""

    task: str
    tier: Tier
    context: str = ""
    tools: tuple[ToolSpec, ...] = ()
    uses_persona: bool = False
    max_tokens: int = 1_500
    # What it has used so far.
    model: str = ""
    tokens: int = 0
    rupees: Decimal = Decimal(0)
    started: float = field(default_factory=time.monotonic)
    given_up_on: dict[str, str] = field(default_factory=dict)

    @property
    def owner(self) -> UUID | None:
        trace = trace_active()
        return trace.owner if trace else None

    @cached_property
    def prompt(self) -> PromptVersion:
        return prompt_for(name=self.task, owner=self.owner)

    @cached_property
    def persona(self) -> Features | None:
        purpose = Consent.Purpose.PERSONA_TO_MODEL
        return persona_get(owner=self.owner, purpose=purpose) if self.uses_persona else None

    def complete(
        self,
        messages: Callable[[], list[Message]],
        *,
        on_text: Callable[[str], None] = lambda text: None,
        may_call_tools: bool = True,
        schema: type[BaseModel] | None = None,
    ) -> Completion:
        """Ask each model in turn until one answers.

        `messages` is called before every attempt, since a stream that broke may have been heard.
        `on_text` is called while `waiting`, so it must do anything costly inside `working`.
        """
        for model in settings.MODEL_TIERS[self.tier]:
            if model not in self.given_up_on and breaker.breaker_is_open(model):
                self.given_up_on[model] = "resting after failures"
            for backoff in (*BACKOFF_SECONDS, None):
                if model in self.given_up_on:
                    break
                request = self._request(messages(), may_call_tools, schema)
                try:
                    return self._attempt(model, request, on_text)
                except ProviderError as error:
                    self._recover(model, error, backoff)
        causes = [f"{model}: {cause}" for model, cause in self.given_up_on.items()]
        raise ModelUnavailableError("; ".join(causes) or "no model is configured")

    def structured(self, text: str, shape: type[Shape]) -> Shape:
        """An answer in a given shape. One that does not fit gets a second chance."""
        messages = [Message("user", text)]
        for _attempt in range(2):
            completion = self.complete(lambda: messages, schema=shape)
            if completion.stop != "end":
                raise ModelUnavailableError(f"{self.model}: the answer was {completion.stop}")
            try:
                return shape.model_validate_json(completion.message.text)
            except ValidationError as error:
                problem = error.errors()[0]["msg"]
                messages.append(Message("user", f"Answer only with JSON in the schema. {problem}."))
        raise ModelUnavailableError(f"{self.model}: the answer did not fit its schema")

    def _request(
        self, messages: list[Message], may_call_tools: bool, schema: type[BaseModel] | None
    ) -> Request:
        features = self.persona
        persona = f"Persona: {features.model_dump_json(exclude_none=True)}" if features else ""
        request = Request(
            instructions=redact(self.prompt.text),
            context=redact("\n".join(filter(None, [self.context, persona]))),
            messages=tuple(map(_redacted, messages)),
            tools=self.tools,
            may_call_tools=may_call_tools,
            schema=schema,
            max_tokens=self.max_tokens,
        )
        needed = spending.request_tokens(request) + self.max_tokens
        if self.tokens + needed > settings.MODEL_TOKENS_PER_REQUEST:
            raise BudgetSpentError("the request's token budget is spent")
        if cap := spending.cap_reached(owner=self.owner):
            raise BudgetSpentError(cap)
        return request

    def _attempt(self, model: str, request: Request, on_text: Callable[[str], None]) -> Completion:
        heard: list[str] = []

        def hear(text: str) -> None:
            heard.append(text)
            on_text(text)

        provider, _colon, name = model.partition(":")
        limits = Limits(settings.MODEL_PATIENCE_SECONDS, self.started + SECONDS_IN_ALL)
        limits.check()
        sent = {"context": request.context, "messages": [_loggable(m) for m in request.messages]}
        completion = None
        with step_logged("model.called", inputs=sent, model=model, prompt=str(self.prompt)) as step:
            try:
                with _calls.place() as has_place, waiting():
                    if not has_place:
                        raise ModelUnavailableError("too many calls are waiting on models")
                    completion = provider_get(provider).complete(name, request, limits, hear)
            finally:
                step.outputs = _loggable(completion.message) if completion else "".join(heard)
                if completion or heard:
                    usage, rupees = self._charge(model, request, completion, "".join(heard))
                    step.details |= {**asdict(usage), "rupees": str(rupees)}
            step.details |= {"stop": completion.stop, "answered_by": completion.model[:120]}
        breaker.breaker_succeed(model)
        return completion

    def _charge(
        self, model: str, request: Request, completion: Completion | None, text: str
    ) -> tuple[Usage, Decimal]:
        """A stream that broke, or a server that reports no usage, is charged by estimate."""
        usage = (completion and completion.usage) or Usage(
            spending.request_tokens(request), output=spending.tokens_estimate(text)
        )
        rupees = spending.rupees_for(usage, model=model, tier=self.tier)
        spending.spend_add(owner=self.owner, rupees=rupees)
        self.model, self.tokens, self.rupees = (
            model,
            self.tokens + usage.total,
            self.rupees + rupees,
        )
        return usage, rupees

    def _recover(self, model: str, error: ProviderError, backoff: float | None) -> None:
        must_wait_long = (error.wait or 0) > LONGEST_WAIT_SECONDS
        if error.can_retry and backoff is not None and not must_wait_long:
            with waiting():
                time.sleep(max(error.wait or 0, backoff))
        else:
            self.given_up_on[model] = str(error)
            breaker.breaker_fail(model, wait=error.wait if must_wait_long else None)


def _redacted(message: Message) -> Message:
    calls = tuple(replace(call, arguments=redact(call.arguments)) for call in message.calls)
    return replace(message, text=redact(message.text), calls=calls)


def _loggable(message: Message) -> dict[str, object]:
    return {
        "role": message.role,
        "text": message.text,
        "calls": [*map(asdict, message.calls)] or None,
    }
