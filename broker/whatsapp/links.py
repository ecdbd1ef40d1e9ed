"""Signed links, which open without a session. Each is dead once what it names is erased."""

import re
from dataclasses import dataclass
from datetime import timedelta
from typing import Any

from django.conf import settings
from django.core.signing import BadSignature, TimestampSigner
from django.urls import reverse
from django.utils.crypto import constant_time_compare, salted_hmac

from broker.models import Turn
from broker.models.whatsapp import Contact
from proppie.answers import Answer, Citation

EXPORT_LIFE = timedelta(hours=1)


@dataclass(frozen=True)
class LinkedSource:
    """One numbered source of one answer."""

    token: str
    answer: Answer

    def source_url(self, path: str) -> str:
        return reverse("whatsapp:source", args=[self.token, path])


def source_link(turn: Turn, mark: int) -> str:
    return settings.SITE_URL + reverse("whatsapp:source", args=[_source_token(turn, mark)])


def source_open(token: str) -> LinkedSource | None:
    parts = re.fullmatch(r"([0-9]{1,18})-([0-9]{1,4})-[0-9a-f]+", token)
    turn = Turn.objects.filter(pk=parts[1]).first() if parts else None
    if not (parts and turn and turn.answer):
        return None
    mark = int(parts[2])
    if not constant_time_compare(token, _source_token(turn, mark)):
        return None
    citations = {
        ref: Citation.model_validate(_without_private_pages(each.model_dump(mode="json")))
        for ref, each in turn.answer.citations.items()
        if each.mark == mark
    }
    return LinkedSource(token, Answer(citations=citations))


def export_link(contact: Contact) -> str:
    token = _export_signer(contact).sign(str(contact.pk)).replace(":", ".")
    return settings.SITE_URL + reverse("whatsapp:export", args=[token])


def export_open(token: str) -> Contact | None:
    parts = re.match(r"([0-9]{1,18})\.", token)
    contact = Contact.objects.filter(pk=parts[1]).first() if parts else None
    if contact is None:
        return None
    try:
        _export_signer(contact).unsign(token.replace(".", ":"), max_age=EXPORT_LIFE)
    except BadSignature:
        return None
    return contact


def _source_token(turn: Turn, mark: int) -> str:
    """Shorter than Django's own signatures, as an answer may have a dozen."""
    digest = salted_hmac("whatsapp.source", f"{turn.pk}:{turn.key}:{mark}", algorithm="sha256")
    return f"{turn.pk}-{mark}-{digest.hexdigest()[:24]}"


def _export_signer(contact: Contact) -> TimestampSigner:
    return TimestampSigner(salt=f"whatsapp.export:{contact.owner}")


def _without_private_pages(node: Any) -> Any:
    """Answers get forwarded, and must not carry a way into the buyer's own papers."""
    if isinstance(node, list):
        return [_without_private_pages(each) for each in node]
    if not isinstance(node, dict):
        return node
    if (node.get("pointer") or {}).get("args", {}).get("owner"):
        return node | {"pointer": None}
    return {name: _without_private_pages(each) for name, each in node.items()}
