"""The personal data of this app, and of the audit log, which lies below the registry."""

import json
from collections.abc import Iterator
from datetime import datetime
from typing import Any
from uuid import UUID

from allauth.account.models import EmailAddress
from django.db.models import QuerySet
from django.utils.translation import gettext_lazy as _

from audit.log import payloads_erase
from audit.models import Payload
from compliance.models import Consent, Declaration, Persona, SealedArchive, Spend, User
from compliance.registry import File, Kind, json_file
from proppie.encryption import decrypt


class Account(Kind):
    name, model, title = "account", User, _("Your account and its email address")
    is_retained = True

    def rows(self, owner: UUID) -> QuerySet[User]:
        """A staff login is the operator's to remove."""
        return User.objects.filter(pk=owner, is_staff=False)

    def export(self, owner: UUID) -> Iterator[File]:
        for account in self.rows(owner).values("id", "email", "date_joined", "last_login"):
            addresses = EmailAddress.objects.filter(user=owner).values("email", "verified")
            yield json_file(self.name, {**account, "addresses": list(addresses)})

    def purge(self, before: datetime) -> None:
        """Only sign-ups that were never completed."""
        User.objects.filter(is_staff=False, last_login=None, date_joined__lt=before).delete()

    def hand_over(self, owner: UUID, heir: UUID) -> None:
        """A visitor has no account to give."""


class Log(Kind):
    name, model, title = "log", Payload, _("The log of how each of your answers was made")
    is_retained = True

    def export(self, owner: UUID) -> Iterator[File]:
        if steps := log_steps(self.rows(owner)):
            yield json_file(self.name, steps)

    def erase(self, owner: UUID) -> None:
        payloads_erase(owner=owner)

    def purge(self, before: datetime) -> None:
        """Those with no owner too: what was typed at the command line can also be personal."""
        Payload.objects.filter(entry__at__lt=before).delete()


class Consents(Kind):
    name, model, title = "consents", Consent, _("The consents that you gave and withdrew")
    is_retained, dated_by, touched_by = True, "withdrawn_at", "granted_at"

    def hand_over(self, owner: UUID, heir: UUID) -> None:
        held = self.rows(heir).filter(withdrawn_at=None).values("purpose")
        self.rows(owner).filter(withdrawn_at=None, purpose__in=held).delete()
        super().hand_over(owner, heir)


class Declarations(Kind):
    name, model, title = "declaration", Declaration, _("Your choice not to be asked again")
    touched_by = "made_at"

    def hand_over(self, owner: UUID, heir: UUID) -> None:
        """The browser may be a family's, so a visitor's word never undoes the account's."""
        has_spoken = self.rows(heir).exists() or Consent.objects.filter(owner=heir).exists()
        if has_spoken:
            self.erase(owner)
        super().hand_over(owner, heir)


class Personas(Kind):
    name, model, title = "situation", Persona, _("Your goal, budget, horizon and comfort with risk")
    purpose, touched_by = Consent.Purpose.PERSONA, "updated_at"

    def hand_over(self, owner: UUID, heir: UUID) -> None:
        """The visitor's is what they said last, so it replaces the account's."""
        if self.rows(owner).exists():
            self.erase(heir)
            super().hand_over(owner, heir)

    def export(self, owner: UUID) -> Iterator[File]:
        for persona in self.rows(owner):
            yield json_file(self.name, json.loads(decrypt(bytes(persona.sealed))))


class Spending(Kind):
    name, model, title = "model-use", Spend, _("What a language model cost us for you each day")

    def hand_over(self, owner: UUID, heir: UUID) -> None:
        for spend in self.rows(owner):
            total, _is_new = Spend.objects.get_or_create(day=spend.day, owner=heir)
            total.rupees += spend.rupees
            total.save()
        self.erase(owner)

    def purge(self, before: datetime) -> None:
        Spend.objects.exclude(owner=None).filter(day__lt=before.date()).delete()


def log_steps(payloads: QuerySet[Payload]) -> list[dict[str, Any]]:
    """With its salt, a body can be shown to be the one that the log's entry signed."""
    return [
        {"trace": each.entry.trace_id, "at": each.entry.at, "action": each.entry.action}
        | {"salt": each.salt, **each.content}
        for each in payloads.select_related("entry").order_by("entry_id")
    ]


KINDS = [Account(), Log(), Consents(), Declarations(), Personas(), Spending()]
ENCRYPTED = [(Persona, "sealed"), (SealedArchive, "sealed")]
