import base64
import hashlib
import hmac
import json
import time
from dataclasses import dataclass
from itertools import count

import pytest
from django.test import Client
from django.utils import timezone

from broker.models.whatsapp import Outbound
from broker.whatsapp.serving import contact_serve, contacts_waiting
from proppie.celery import app
from tests.broker.whatsapp.meta import PHONE_ID, TOKEN, Meta, body_of, choices_of, meta_served

SECRET = "app-secret"
_numbers = count()


@pytest.fixture
def meta(settings, monkeypatch, services):
    monkeypatch.setenv("NO_PROXY", "127.0.0.1")
    monkeypatch.setitem(app.conf, "CELERY_TASK_ALWAYS_EAGER", False)
    with meta_served() as server:
        settings.WHATSAPP_IS_ON, settings.WHATSAPP_API_URL = True, f"{server.url}/v25.0"
        settings.WHATSAPP_PHONE_ID, settings.WHATSAPP_TOKEN = PHONE_ID, TOKEN
        settings.WHATSAPP_APP_SECRET, settings.WHATSAPP_VERIFY_TOKEN = SECRET, "verify-me"
        settings.WHATSAPP_MEDIA_ORIGINS, settings.SITE_URL = [], "http://testserver"
        settings.TRANSCRIPTION_MODEL = ""
        yield server
    app.control.purge()
    assert server.breaches == []


def signature_of(body):
    return "sha256=" + hmac.new(SECRET.encode(), body, hashlib.sha256).hexdigest()


def post(body, signature=None):
    headers = {"X-Hub-Signature-256": signature_of(body) if signature is None else signature}
    client = Client(enforce_csrf_checks=True)
    return client.post("/whatsapp/webhook", body, "application/json", headers=headers)


def delivery(*messages, phone_id=PHONE_ID, **more):
    contacts = [{"profile": {"name": "Namuna Profile"}, "wa_id": m.get("from")} for m in messages]
    value = {"metadata": {"phone_number_id": phone_id}, "contacts": contacts, "messages": messages}
    entry = {"changes": [{"field": "messages", "value": value | more}]}
    return json.dumps({"object": "whatsapp_business_account", "entry": [entry]}).encode()


def work():
    """What the sweep and its tasks do, without the queue."""
    for contact_id in contacts_waiting():
        contact_serve(contact_id=contact_id)


def work_later():
    Outbound.objects.update(due_at=timezone.now())
    work()


@dataclass
class Buyer:
    meta: Meta
    # Reserved for drama, and foreign, so that the redactor of Indian numbers hides no leak.
    phone: str = "447700900123"
    user_id: str = "GB.1001"
    seen: int = 0

    def message(self, kind, content, age=0):
        sent_at = int(time.time()) - age
        for name in (self.phone, self.user_id):
            self.meta.heard_at[name] = max(sent_at, self.meta.heard_at.get(name, 0))
        wamid = base64.b64encode(f"{self.phone}:{next(_numbers)}".encode()).decode()
        sender = {"from_user_id": self.user_id} | ({"from": self.phone} if self.phone else {})
        return sender | {
            "id": f"wamid.{wamid}",
            "timestamp": str(sent_at),
            "type": kind,
            kind: content,
        }

    def text(self, body, age=0):
        return self.message("text", {"body": body}, age)

    def deliver(self, *messages):
        assert post(delivery(*messages)).status_code == 200

    def sends(self, *messages):
        self.deliver(*messages)
        work()
        return self.reads()

    def says(self, body, age=0):
        return self.sends(self.text(body, age))

    def taps(self, title, age=0):
        offered = [each for message in self.received for each in choices_of(message)]
        choice = next(c for c in reversed(offered) if title in c.get("description", c["title"]))
        return self.sends(
            self.message("interactive", {"type": "list_reply", "list_reply": choice}, age)
        )

    @property
    def received(self):
        mine = (f"+{self.phone}", self.user_id)
        return [m for m in self.meta.delivered if (m.get("to") or m["recipient"]) in mine]

    def reads(self):
        """The text of all that has come since the last look."""
        new, self.seen = self.received[self.seen :], len(self.received)
        return "\n\n".join(map(body_of, new))


@pytest.fixture
def stranger(meta, demo_store):
    return Buyer(meta)


@pytest.fixture
def buyer(stranger):
    stranger.says("START")
    return stranger
