import json
from collections.abc import Iterator
from uuid import UUID

from django.utils.translation import gettext_lazy as _

from broker.models.whatsapp import Contact, Inbound, Outbound
from compliance.registry import File, Kind, json_file
from proppie.encryption import decrypt


class Contacts(Kind):
    name, model, title = "whatsapp", Contact, _("Your WhatsApp settings and waiting messages")
    dated_by = touched_by = "heard_at"

    def export(self, owner: UUID) -> Iterator[File]:
        for contact in self.rows(owner):
            fields = ("language", "notified_at", "is_stopped", "heard_at")
            waiting = [*contact.inbox.all(), *contact.outbox.all()]
            content = {field: getattr(contact, field) for field in fields}
            content["waiting"] = [json.loads(decrypt(bytes(each.sealed))) for each in waiting]
            yield json_file(self.name, content)


KINDS = [Contacts()]
ENCRYPTED = [(Inbound, "sealed"), (Outbound, "sealed")]
