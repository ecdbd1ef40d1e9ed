"""One turn: redact, plan, call tools, draft, verify, serve."""

import logging
from datetime import timedelta
from uuid import UUID, uuid4

from django.db import transaction
from django.db.models import Q
from django.utils import timezone, translation
from django.utils.translation import gettext as _

from audit.log import event_record, step_logged, trace_open
from broker.agent import answer_write
from broker.events import Listener, ignore
from broker.memory import Memory
from broker.models import Conversation, Turn
from compliance.pii import redact
from proppie.holds import HasEnded, process_id
from proppie.jsonlines import BadInputError
from proppie.languages import active_language
from proppie.text import normalise

LONGEST_MESSAGE = 4_000
MOST_TURNS = 500
REMEMBERED_TURNS = 4
# A turn ends with its process. One that outlasts this is stuck in a process that lives.
ABANDONED_AFTER = timedelta(minutes=2)

logger = logging.getLogger(__name__)


def turn_take(
    *, conversation: Conversation, message: str, key: UUID | None = None, listen: Listener = ignore
) -> Turn:
    turn, is_new = turn_begin(conversation=conversation, message=message, key=key)
    return turn_answer(turn=turn, listen=listen) if is_new else turn


@transaction.atomic
def turn_begin(
    *, conversation: Conversation, message: str, key: UUID | None = None
) -> tuple[Turn, bool]:
    """Store the question, and say whether it is new. Raises `BadInputError` if it is refused."""
    question = _question_of(message)
    conversation.refresh_from_db(from_queryset=Conversation.objects.select_for_update())
    if key and (resent := conversation.turns.filter(key=key).first()):
        return resent, False
    turns_abandon(conversation=conversation)
    last = conversation.turns.defer("answer_json").last()
    if last and last.status == Turn.Status.RUNNING:
        raise BadInputError(_("I am still answering your last question. Ask again in a moment."))
    if last and last.number >= MOST_TURNS:
        raise BadInputError(_("This conversation is full. Please start a new one."))
    number = last.number + 1 if last else 1
    turn = conversation.turns.create(
        number=number, key=key or uuid4(), question=question, process=process_id()
    )
    return turn, True


def turn_answer(*, turn: Turn, listen: Listener = ignore) -> Turn:
    """Answer a stored question. If any step fails, the turn fails and no answer is kept."""
    conversation = turn.conversation
    try:
        memory = Memory.model_validate(conversation.memory)
        with trace_open(actor="buyer", owner=conversation.owner) as trace:
            turn.trace_id = trace.id
            # Sentences are shown as they pass, so a turn that is cut short needs its trace too.
            turn.save(update_fields=["trace_id"])
            event_record("broker.asked", inputs={"message": turn.question})
            language = _language_for(turn.question, memory)
            with translation.override(language), step_logged("broker.answered") as step:
                answer = answer_write(
                    message=turn.question,
                    memory=memory,
                    listen=listen,
                    history=_turns_before(turn),
                )
                step.outputs = {"text": answer.text, "sources": answer.source_lines()}
    except Exception:
        logger.exception("Turn failed in trace %s", turn.trace_id)
        turn.status = Turn.Status.FAILED
    else:
        turn.status, turn.answer_json = Turn.Status.ANSWERED, answer.model_dump(mode="json")
        turn.answer = answer
        conversation.memory = memory.model_dump(mode="json")
    with transaction.atomic():
        turn.save(update_fields=["status", "answer_json", "trace_id"])
        conversation.save(update_fields=["memory", "updated_at"])
    return turn


def turns_abandon(*, conversation: Conversation) -> None:
    is_lost = Q(HasEnded("process")) | Q(asked_at__lt=timezone.now() - ABANDONED_AFTER)
    conversation.turns.filter(is_lost, status=Turn.Status.RUNNING).update(status=Turn.Status.FAILED)


def _language_for(question: str, memory: Memory) -> str:
    is_offer = any(offer.message == question for offer in memory.offers)
    return memory.speech.hear(question, interface=active_language(), is_offer=is_offer)


def _turns_before(turn: Turn) -> list[Turn]:
    recent = range(turn.number - REMEMBERED_TURNS, turn.number)
    return list(turn.conversation.turns.filter(number__in=recent))


def _question_of(message: str) -> str:
    if len(message) > LONGEST_MESSAGE:
        raise BadInputError(
            _("That message has %(length)d characters; I can read %(limit)d. Please shorten it.")
            % {"length": len(message), "limit": LONGEST_MESSAGE}
        )
    if not normalise(message).strip():
        raise BadInputError(_("Type a question first."))
    storable = message.replace("\0", "").encode(errors="replace").decode()
    return redact(storable.strip())
