"""A buyer, as the chat page behaves: one session and one conversation, on any web process."""

import html
import json
import re
from contextlib import contextmanager
from uuid import uuid4

import httpx
from websockets.sync.client import connect

from tests.drills.waiting import PATIENCE_SECONDS


class Buyer:
    def __init__(self, web):
        self.http = httpx.Client(trust_env=False, timeout=PATIENCE_SECONDS)
        self.http.get(web.url).raise_for_status()
        self.path = f"/c/{uuid4()}/"

    def get(self, web, path=None):
        return self.http.get(web.url + (path or self.path))

    def post(self, web, path, data=None, files=None):
        token = {"csrfmiddlewaretoken": self.http.cookies["csrftoken"]}
        return self.http.post(web.url + path, data=token | (data or {}), files=files)

    @contextmanager
    def chat(self, web, **headers):
        with connect(
            web.url.replace("http", "ws") + self.path,
            origin=web.url,
            additional_headers={"Cookie": f"sessionid={self.http.cookies['sessionid']}", **headers},
            open_timeout=PATIENCE_SECONDS,
            proxy=None,
            max_queue=None,
        ) as socket:
            yield Chat(socket)

    def ask(self, web, question):
        with self.chat(web) as chat:
            return chat.ask(question)


class Chat:
    def __init__(self, socket):
        self.socket, self.heard = socket, []

    def ask(self, question, key=None):
        """The message that ends the turn: answered, failed or refused."""
        self.send(question, key)
        return self.read_until(
            lambda message: status_of(message) in ("answered", "failed", "refused")
        )

    def send(self, question, key=None):
        key = str(key or uuid4())
        self.socket.send(json.dumps({"type": "ask", "key": key, "message": question}))
        return key

    def resume(self, after=0):
        """The turns after a number, as a page fetches them when it reconnects."""
        start = len(self.heard)
        self.socket.send(json.dumps({"type": "resume", "after": after}))
        self.read_until(lambda message: message["type"] == "resumed")
        return [message for message in self.heard[start:] if message["type"] == "turn"]

    def read_until(self, is_last, seconds=PATIENCE_SECONDS):
        while True:
            self.heard.append(json.loads(self.socket.recv(timeout=seconds)))
            if is_last(self.heard[-1]):
                return self.heard[-1]


def status_of(message):
    """A turn's status, or else the message's type."""
    found = message["type"] == "turn" and re.search(r'data-status="(\w+)"', message["html"])
    return found[1] if found else message["type"]


def text_of(message):
    markup = message.get("html") or message.get("reason", "")
    return " ".join(html.unescape(re.sub(r"<[^>]+>", " ", markup)).split())
