"""A loopback server that speaks both providers' HTTP APIs, and says what a test tells it to."""

import json
import threading
from collections import deque
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


@dataclass
class Says:
    """One response. `calls` are (tool, arguments); arguments given as text are sent as they are."""

    text: str = ""
    calls: list = field(default_factory=list)
    stop: str = ""
    status: int = 200
    headers: dict = field(default_factory=dict)
    # How the stream goes wrong after its text: "cut", "drop", "hang" or "error".
    fault: str = ""
    chunk: int = 7
    thinking: str = ""
    # Called after the text has been sent and before the stream ends.
    pause: object = None


@dataclass
class Heard:
    provider: str
    path: str
    body: dict

    @property
    def text(self):
        return json.dumps(self.body, ensure_ascii=False)

    @property
    def said(self):
        """The text of each user message and tool result, in order."""
        texts = []
        for message in self.body["messages"]:
            if message["role"] in ("user", "tool"):
                content = message["content"]
                blocks = [{"text": content}] if isinstance(content, str) else content
                texts += [block.get("text") or block["content"] for block in blocks]
        return texts

    @property
    def facts(self):
        briefs = (json.loads(text) for text in self.said if text.startswith('{"subjects"'))
        return [
            {"subject": subject["name"], **fact}
            for brief in briefs
            for subject in brief["subjects"]
            for fact in subject["facts"]
        ]

    def ref(self, label, subject=None):
        """The reference, in braces, under which the model was given a fact."""
        matching = (f for f in self.facts if f["is"] == label and subject in (None, f["subject"]))
        return "{" + next(matching)["ref"] + "}"


class ScriptedServer(ThreadingHTTPServer):
    daemon_threads = True
    request_queue_size = 1_024

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.heard = []
        self.closing = threading.Event()
        self._steps = deque()
        self.otherwise = Says(status=400)

    def script(self, *steps):
        """Each step is a `Says`, or a function from what was `Heard` to one."""
        self._steps = deque(steps)

    def next_step(self, heard):
        self.heard.append(heard)
        step = self._steps.popleft() if self._steps else self.otherwise
        return step(heard) if callable(step) else step

    def handle_error(self, request, client_address):
        """A client that hangs up is part of many scripts."""


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def log_message(self, *arguments):
        pass

    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        provider = "anthropic" if self.path.endswith("/messages") else "openai"
        says = self.server.next_step(Heard(provider, self.path, body))
        if says.status != 200:
            self._json(says, {"type": "error", "error": {"type": "api_error", "message": "no"}})
        elif self.path.endswith("/embeddings"):
            data = [{"index": n, "embedding": [n, 1.0]} for n in range(len(body["input"]))]
            self._json(says, {"data": data, "usage": {"prompt_tokens": 5, "total_tokens": 5}})
        else:
            self._stream(says, _anthropic(says) if provider == "anthropic" else _openai(says))

    def _json(self, says, body):
        payload = json.dumps(body).encode()
        self.send_response(says.status)
        headers = {"Content-Type": "application/json", "Content-Length": len(payload)}
        for name, value in (headers | says.headers).items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(payload)

    def _stream(self, says, events):
        content, ending = events
        self.send_response(200)
        self.send_header("Content-Type", "text/event-stream")
        self.send_header("Transfer-Encoding", "chunked")
        self.end_headers()
        self._send(content)
        if says.pause:
            says.pause()
        if says.fault == "hang":
            self.server.closing.wait(30)
        if says.fault in ("hang", "drop"):
            self.close_connection = True
            return
        error = {"type": "error", "error": {"type": "overloaded_error", "message": "Overloaded"}}
        self._send({"cut": [], "error": [error]}.get(says.fault, ending))
        self.wfile.write(b"0\r\n\r\n")

    def _send(self, events):
        for event in events:
            name = f"event: {event['type']}\n" if "type" in event else ""
            data = event if isinstance(event, str) else json.dumps(event)
            frame = f"{name}data: {data}\n\n".encode()
            self.wfile.write(b"%x\r\n%s\r\n" % (len(frame), frame))


def _pieces(text, size):
    return [text[start : start + size] for start in range(0, len(text), size)]


def _arguments(given):
    return given if isinstance(given, str) else json.dumps(given)


def _openai(says):
    def chunk(delta, finish=None):
        choice = {"index": 0, "delta": delta, "finish_reason": finish}
        return {"id": "c", "object": "chat.completion.chunk", "model": "gpt-x", "choices": [choice]}

    content = [chunk({"role": "assistant"})]
    kind = "refusal" if says.stop == "refused" else "content"
    content += [chunk({kind: piece}) for piece in _pieces(says.text, says.chunk)]
    for index, (name, given) in enumerate(says.calls):
        opening = {"index": index, "id": f"call:{index}", "function": {"name": name}}
        content.append(chunk({"tool_calls": [opening]}))
        for piece in _pieces(_arguments(given), says.chunk):
            content.append(
                chunk({"tool_calls": [{"index": index, "function": {"arguments": piece}}]})
            )
    finish = "length" if says.stop == "truncated" else "tool_calls" if says.calls else "stop"
    usage = {
        "prompt_tokens": 1_000,
        "completion_tokens": 100,
        "total_tokens": 1_100,
        "prompt_tokens_details": {"cached_tokens": 800},
    }
    return content, [chunk({}, finish), {"id": "c", "choices": [], "usage": usage}, "[DONE]"]


def _anthropic(says):
    usage = {"input_tokens": 200, "cache_read_input_tokens": 800, "output_tokens": 1}
    message = {"id": "m", "role": "assistant", "model": "claude-x", "content": [], "usage": usage}
    blocks = []
    if says.thinking:
        deltas = [
            {"type": "thinking_delta", "thinking": says.thinking},
            {"type": "signature_delta", "signature": "signed"},
        ]
        blocks.append(({"type": "thinking", "thinking": "", "signature": ""}, deltas))
    if says.text:
        deltas = [{"type": "text_delta", "text": each} for each in _pieces(says.text, says.chunk)]
        blocks.append(({"type": "text", "text": ""}, deltas))
    for index, (name, given) in enumerate(says.calls):
        pieces = _pieces(_arguments(given), says.chunk)
        deltas = [{"type": "input_json_delta", "partial_json": piece} for piece in pieces]
        blocks.append(
            ({"type": "tool_use", "id": f"toolu_{index}", "name": name, "input": {}}, deltas)
        )
    content = [{"type": "message_start", "message": message}]
    for index, (block, deltas) in enumerate(blocks):
        content.append({"type": "content_block_start", "index": index, "content_block": block})
        content += [{"type": "content_block_delta", "index": index, "delta": d} for d in deltas]
        content.append({"type": "content_block_stop", "index": index})
    stops = {"truncated": "max_tokens", "refused": "refusal"}
    reason = stops.get(says.stop, "tool_use" if says.calls else "end_turn")
    ending = {
        "type": "message_delta",
        "delta": {"stop_reason": reason},
        "usage": {"output_tokens": 100},
    }
    return content, [ending, {"type": "message_stop"}]
