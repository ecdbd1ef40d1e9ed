"""The chat's websocket. `static/chat.js` is its other end."""

import asyncio
import json
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from typing import Annotated, Any, Literal
from uuid import UUID

from channels.db import database_sync_to_async
from channels.generic.websocket import AsyncWebsocketConsumer
from django.conf import settings
from django.core.exceptions import PermissionDenied
from django.template.loader import render_to_string
from django.utils.translation import gettext as _
from pydantic import BaseModel, Field, TypeAdapter, ValidationError

from broker.models import Conversation, Turn
from broker.selectors.conversations import conversation_is_anothers, conversations_of, turns_of
from broker.services.asking import question_accept, turn_room
from broker.services.rates import TooFastError, rate_check
from broker.services.turns import LONGEST_MESSAGE, MOST_TURNS, turns_abandon
from broker.streaming import group_name, turn_message, turn_stream
from compliance.visitors import visitor_is_still, visitor_of
from proppie.jsonlines import BadInputError

LONGEST_FRAME = 32_000
# Opening a socket and sending a frame may each happen this many times for each question allowed.
FRAMES_PER_QUESTION = 10
MOST_RESUMED = 20
FRAMES_AT_ONCE = 4

# Every turn has a thread, so none waits for another to end. Frames have their own, so that a
# question is accepted or refused at once, however many turns are queueing to work.
_turn_threads = ThreadPoolExecutor(settings.TURNS_AT_ONCE, thread_name_prefix="turn")
_frame_threads = ThreadPoolExecutor(FRAMES_AT_ONCE, thread_name_prefix="frame")
# The event loop holds tasks only weakly, and a turn must outlive its socket.
_running: set[asyncio.Task[None]] = set()


class Ask(BaseModel):
    type: Literal["ask"]
    key: UUID
    message: str


class Resume(BaseModel):
    type: Literal["resume"]
    after: int = Field(ge=0, le=MOST_TURNS, description="The last finished turn that the page has.")


_frames: TypeAdapter[Ask | Resume] = TypeAdapter(
    Annotated[Ask | Resume, Field(discriminator="type")]
)


class ChatConsumer(AsyncWebsocketConsumer):
    visitor: UUID
    is_signed_out = False

    async def connect(self) -> None:
        self.conversation_id = self.scope["url_route"]["kwargs"]["conversation_id"]
        self.address = (self.scope.get("client") or [""])[0]
        if not await _in_thread(self._admit):
            await self.close()
            return
        # Channels leaves these groups when the socket closes.
        self.groups = [group_name(conversation_id=self.conversation_id, visitor=self.visitor)]
        await self.channel_layer.group_add(self.groups[0], self.channel_name)
        await self.accept()

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        try:
            await _in_thread(self._check_frame)
            frame = _frame_of(text_data)
            if isinstance(frame, Ask):
                await self._ask(frame)
            else:
                await self._reply(*await _in_thread(self._turns_after, frame.after))
        except BadInputError as error:
            await self._reply({"type": "refused", "reason": str(error)})
        except PermissionDenied:
            await self.close()

    async def relay(self, event: dict[str, Any]) -> None:
        # A turn begins and ends with a whole message, so its parts need no check of their own.
        if event["body"]["type"] == "turn" and not await self._is_still_theirs():
            self.is_signed_out = True
            await self.close()
        if not self.is_signed_out:
            await self._reply(event["body"])

    async def _is_still_theirs(self) -> bool:
        return await _in_thread(visitor_is_still, self.visitor, self.scope["session"])

    async def _ask(self, ask: Ask) -> None:
        with ExitStack() as place:
            has_place = place.enter_context(turn_room.place())
            turn, is_new, replies = await _in_thread(self._accept, ask, has_place)
            if is_new:
                task = asyncio.create_task(_answer(turn, place.pop_all()))
                _running.add(task)
                task.add_done_callback(_running.discard)
        await self._reply(*replies)

    async def _reply(self, *messages: dict[str, Any]) -> None:
        for message in messages:
            await self.send(json.dumps(message, ensure_ascii=False))

    def _admit(self) -> bool:
        visitor = visitor_of(self.scope["session"])
        if visitor is None:
            return False
        self.visitor = visitor
        try:
            self._count_frame()
        except TooFastError:
            return False
        return not conversation_is_anothers(conversation_id=self.conversation_id, visitor=visitor)

    def _count_frame(self) -> None:
        rate_check(
            kind="frame", visitor=self.visitor, address=self.address, allowance=FRAMES_PER_QUESTION
        )

    def _check_frame(self) -> None:
        self._count_frame()
        if not visitor_is_still(self.visitor, self.scope["session"]):
            raise PermissionDenied

    def _accept(self, ask: Ask, has_place: bool) -> tuple[Turn, bool, list[dict[str, Any]]]:
        turn, is_new = question_accept(
            conversation_id=self.conversation_id,
            visitor=self.visitor,
            address=self.address,
            message=ask.message,
            key=ask.key,
            has_place=has_place,
        )
        listed = conversations_of(visitor=self.visitor)
        history = render_to_string(
            "chat/history.html", {"conversations": listed, "conversation_id": self.conversation_id}
        )
        accepted = {"type": "accepted", "key": str(ask.key), "history": history}
        return turn, is_new, [accepted, turn_message(turn)]

    def _turns_after(self, number: int) -> list[dict[str, Any]]:
        turns_abandon(conversation=Conversation(pk=self.conversation_id))
        turns = turns_of(conversation_id=self.conversation_id, visitor=self.visitor)
        missed = [turn_message(turn) for turn in turns.filter(number__gt=number)[:MOST_RESUMED]]
        return [*missed, {"type": "resumed"}]


async def _answer(turn: Turn, place: ExitStack) -> None:
    with place:
        stream = database_sync_to_async(turn_stream, thread_sensitive=False, executor=_turn_threads)
        await stream(turn=turn)


async def _in_thread(function: Callable[..., Any], *arguments: Any) -> Any:
    threaded = database_sync_to_async(function, thread_sensitive=False, executor=_frame_threads)
    return await threaded(*arguments)


def _frame_of(text: str | None) -> Ask | Resume:
    if text and len(text) > LONGEST_FRAME:
        raise BadInputError(
            _("That message is too long; I can read %d characters.") % LONGEST_MESSAGE
        )
    try:
        return _frames.validate_json(text or "")
    except ValidationError:
        raise BadInputError(_("I could not read that message. Please send it again.")) from None
