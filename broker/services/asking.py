"""Accept a question from the page, whether it came by websocket or by form."""

from uuid import UUID, uuid5

from django.conf import settings
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.utils.translation import gettext as _

from broker.models import Conversation, Turn
from broker.services.rates import rate_check
from broker.services.turns import turn_begin
from proppie.capacity import Room
from proppie.jsonlines import BadInputError

# A turn has its place from before it is accepted until it ends, whichever way it came.
turn_room = Room(lambda: settings.TURNS_AT_ONCE)


class BusyError(BadInputError):
    pass


def question_accept(
    *, conversation_id: UUID, visitor: UUID, address: str, message: str, key: UUID, has_place: bool
) -> tuple[Turn, bool]:
    """Store a question, and its conversation if it is the first. Says whether it is new.

    Raises `BadInputError` if it is refused, and `PermissionDenied` in another's conversation.
    With no place in `turn_room`, only a question that was accepted before is accepted again.
    """
    rate_check(kind="question", visitor=visitor, address=address)
    message = message.replace("\r\n", "\n")
    # A form that the Back button restores has its old key, and may hold a new question.
    key = uuid5(key, ascii(message))
    with transaction.atomic():
        conversation, _is_first = Conversation.objects.get_or_create(
            pk=conversation_id, defaults={"owner": visitor}
        )
        if conversation.owner != visitor:
            raise PermissionDenied
        turn, is_new = turn_begin(conversation=conversation, message=message, key=key)
        if is_new and not has_place:
            raise BusyError(_("I am answering many people just now. Please ask again in a moment."))
    return turn, is_new
