"""Put a contact's question to the Broker, as the next turn of their conversation."""

import re
from datetime import timedelta
from functools import partial

from django.utils import timezone, translation
from django.utils.translation import gettext as _

from broker.language import language_of
from broker.models import Conversation, Turn
from broker.models.whatsapp import Contact
from broker.services.turns import MOST_TURNS, turn_answer, turn_begin
from broker.whatsapp.exchange import Exchange
from broker.whatsapp.formatting import answer_format
from broker.whatsapp.keywords import command_of
from broker.whatsapp.links import source_link
from broker.whatsapp.payloads import Choice
from proppie.languages import ENGLISH, MARATHI
from proppie.text import has_devanagari

# A chat has no "new conversation" button, and after this long "it" may mean something else.
CONVERSATION_RESTS_AFTER = timedelta(days=30)


def question_answer(exchange: Exchange, question: str, *, lead: str = "") -> None:
    """`lead` goes above the answer. Raises `BadInputError` if the question is refused."""
    turn = _turn_take(exchange, number_mask(exchange, question))
    if turn.answer is None:
        failure = _("Something went wrong before I could check my answer. Please ask again.")
        exchange.say(lead, failure)
        return
    exchange.contact.language = turn.answer.language
    translation.activate(turn.answer.language)
    text, offering = answer_format(turn.answer, partial(source_link, turn))
    if offers := turn.answer.offers:
        choices = (Choice(f"offer:{turn.pk}:{n}", each.label) for n, each in enumerate(offers))
        exchange.ask(offering or _("Tap to choose."), *choices, after=f"{lead}\n\n{text}")
    else:
        exchange.say(lead, text, offering)


def offer_take(exchange: Exchange, tapped: str) -> bool:
    """Says whether the offer still exists."""
    parts = re.fullmatch(r"offer:([0-9]{1,18}):([0-9])", tapped)
    theirs = Turn.objects.filter(conversation__owner=exchange.contact.owner)
    turn = theirs.filter(pk=parts[1]).first() if parts else None
    if not (parts and turn and turn.answer and int(parts[2]) < len(turn.answer.offers)):
        return False
    question_answer(exchange, turn.answer.offers[int(parts[2])].message)
    return True


def language_follow(contact: Contact, text: str) -> None:
    """A bare name, or a command in Latin letters, does not change the language."""
    is_marathi_command = command_of(text) and has_devanagari(text)
    contact.language = MARATHI if is_marathi_command else language_of(text) or contact.language
    translation.activate(contact.language)


def number_mask(exchange: Exchange, text: str) -> str:
    """The redactor knows Indian numbers. The sender's own may be of any country."""
    if not exchange.message.phone:
        return text
    # The last eight digits leave out any country code or trunk prefix.
    digits = r"[ ().-]{0,2}".join(map(re.escape, exchange.message.phone[-8:]))
    return re.sub(rf"\+?(?:\d[ ().-]{{0,2}}){{0,7}}{digits}", "[PHONE]", text)


def _turn_take(exchange: Exchange, question: str) -> Turn:
    conversation = _conversation_of(exchange.contact)
    key = exchange.inbound.key
    # We hold the contact, so a turn that is running belongs to a worker that died.
    conversation.turns.filter(status=Turn.Status.RUNNING).update(status=Turn.Status.FAILED)
    turn, _is_new = turn_begin(conversation=conversation, message=question, key=key)
    # WhatsApp has no language switch, so only the conversation decides.
    with translation.override(ENGLISH):
        return turn if turn.status == Turn.Status.ANSWERED else turn_answer(turn=turn)


def _conversation_of(contact: Contact) -> Conversation:
    current = contact.conversation
    if (
        current is None
        or current.updated_at < timezone.now() - CONVERSATION_RESTS_AFTER
        or current.turns.filter(number__gte=MOST_TURNS).exists()
    ):
        contact.conversation = current = Conversation.objects.create(owner=contact.owner)
        contact.save(update_fields=["conversation"])
    return current
