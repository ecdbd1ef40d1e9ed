"""Tell every open page of a conversation how its turn is going.

Each message carries all of the answer so far, so a page that missed one loses nothing.
"""

import logging
from asyncio import CancelledError
from dataclasses import dataclass, field
from typing import Any
from uuid import UUID

from asgiref.sync import async_to_sync
from channels.layers import get_channel_layer
from django.template.loader import render_to_string
from redis import RedisError

from broker.events import Cited, Event, Progress
from broker.models import Turn
from broker.presenting.links import page_url
from broker.services.turns import turn_answer
from proppie.answers import Citation, Part
from proppie.capacity import working
from proppie.languages import active_language
from proppie.presenting.answers import AnswerView, blocks_of

logger = logging.getLogger(__name__)


def group_name(*, conversation_id: UUID, visitor: UUID) -> str:
    """A socket opens before its conversation exists, so the name also says whose it is."""
    return f"chat.{visitor.hex}.{conversation_id.hex}"


def turn_message(turn: Turn) -> dict[str, Any]:
    html = render_to_string("chat/turn.html", {"turn": turn})
    return {"type": "turn", "number": turn.number, "html": html}


@working()
def turn_stream(*, turn: Turn) -> None:
    """Answer a stored question, whether or not anyone is still listening."""
    stream = _Stream(turn)
    stream.publish(turn_message(turn))
    stream.publish(turn_message(turn_answer(turn=turn, listen=stream.hear)))


@dataclass
class _Stream:
    turn: Turn
    progress: str = ""
    parts: list[Part] = field(default_factory=list)
    citations: dict[str, Citation] = field(default_factory=dict)
    blocks: list[str] = field(default_factory=list)
    is_cut_off: bool = False

    def hear(self, event: Event) -> None:
        if isinstance(event, Cited):
            self.citations |= event.citations
            return
        if isinstance(event, Progress):
            self.progress = event.label
        else:
            self.parts.append(event)
            *earlier, last = blocks_of(self.parts)
            view = AnswerView(self.turn, self.citations, page_url)
            self.blocks[len(earlier) :] = [view.block_html(last)]
        so_far = {"progress": self.progress, "blocks": [str(block) for block in self.blocks]}
        so_far["language"] = active_language()
        self.publish({"type": "partial", "number": self.turn.number, **so_far})

    def publish(self, message: dict[str, Any]) -> None:
        if self.is_cut_off:
            return
        conversation = self.turn.conversation
        group = group_name(conversation_id=conversation.pk, visitor=conversation.owner)
        try:
            async_to_sync(get_channel_layer().group_send)(group, {"type": "relay", "body": message})
        except CancelledError:
            # Django cancels what a request awaits when its browser leaves. The turn goes on.
            return
        except (RedisError, OSError) as error:
            # A page that is waiting asks again every few seconds, and so still gets the answer.
            logger.warning("Cannot stream turn %s: %s", self.turn.pk, error)
            self.is_cut_off = True
