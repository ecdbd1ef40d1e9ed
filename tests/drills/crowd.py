"""Many buyers and a slow model. Each question is on a fictional project that no other names."""

import itertools
import re
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from uuid import uuid4

from tests.drills.chat import Buyer, status_of, text_of
from tests.drills.waiting import PATIENCE_SECONDS
from tests.scripted import Says, ScriptedServer

NUMBER = re.compile(r"P999\d{8}")
# A turn makes two calls, one for a tool and one for the text: two seconds in all.
SECONDS_A_CALL = 1

_serials = itertools.count()


def number_of(serial):
    return f"P999{serial:08d}"


def apartments_of(number):
    return 1_000 + int(number[4:])


def register_write(path, *, projects, day):
    """The same projects each time, with their bookings as counted on a day."""
    rows = [
        f"{number},{day},{apartments_of(number)},{day.toordinal() % 900},2031-12-31\n"
        for number in map(number_of, range(projects))
    ]
    path.write_text("entity,as_of,units_total,units_booked,completion_date\n" + "".join(rows))
    return path


def together(act, buyers):
    with ThreadPoolExecutor(len(buyers)) as threads:
        return list(threads.map(act, buyers))


class Gate:
    def __init__(self):
        self.held, self._is_open = [], threading.Event()
        self._is_open.set()

    def close(self):
        self.held = []
        self._is_open.clear()

    def open(self):
        self._is_open.set()

    def pass_through(self, number):
        if self._is_open.is_set():
            time.sleep(SECONDS_A_CALL)
        else:
            self.held.append(number)
            self._is_open.wait()


class SlowModel(ScriptedServer):
    """It can be held before its first byte, and again in the middle of its text."""

    def __init__(self):
        super().__init__()
        self.asked, self.before_reply, self.mid_text = [], Gate(), Gate()

    def next_step(self, heard):
        question = next(text for text in reversed(heard.said) if text.startswith("How many"))
        number = NUMBER.search(question)[0]
        self.asked.append(number)
        if not heard.facts:
            self.before_reply.pass_through(number)
            return Says(calls=[("search", {"entity_type": "project", "entity_id": number})])
        text = (
            f"It has {heard.ref('Apartments')} apartments. "
            f"The completion date filed for it is {heard.ref('Filed completion date')}."
        )
        return Says(text, pause=lambda: self.mid_text.pass_through(number))


@contextmanager
def slow_model():
    with SlowModel() as model:
        threading.Thread(target=model.serve_forever, daemon=True).start()
        try:
            yield model
        finally:
            model.before_reply.open()
            model.mid_text.open()
            model.shutdown()


class Asker(Buyer):
    """Keeps what it asked and all that it heard. `habit` names the method by which it asks."""

    def __init__(self, web, habit="stays"):
        super().__init__(web)
        self.web, self.habit = web, habit
        self.numbers, self.heard, self.answers = [], [], []
        self._socket = ExitStack()
        if habit != "uses_the_form":
            self.connect()

    def connect(self):
        self.leave()
        self.line = self._socket.enter_context(self.chat(self.web))
        self.line.heard = self.heard

    def leave(self):
        self._socket.close()

    def take_turn(self):
        """The seconds from asking to the whole answer."""
        self.numbers.append(number_of(next(_serials)))
        started = time.perf_counter()
        self.answers.append(getattr(self, self.habit)(self.question_on(self.numbers[-1])))
        return time.perf_counter() - started

    @staticmethod
    def question_on(number):
        return f"How many apartments does {number} have?"

    def stays(self, question):
        self.line.send(question)
        return self._answer()

    def reconnects(self, question):
        self.line.send(question)
        self._accepted()
        self.connect()
        # A turn that ends just then comes both live and resumed. The page keeps one by its number.
        copies = self.line.resume(after=len(self.answers))
        assert {each["number"] for each in copies} == {len(self.numbers)}
        endings = {text_of(each) for each in copies if status_of(each) != "running"}
        assert len(endings) <= 1, endings
        return endings.pop() if endings else self._answer()

    def resends(self, question):
        key = self.line.send(question)
        self._accepted()
        self.line.send(question, key)
        return self._answer()

    def uses_the_form(self, question):
        response = self.post(self.web, self.path, {"message": question, "key": str(uuid4())})
        assert response.status_code == 302, response.text
        page = self.get(self.web).text
        self.heard.append({"type": "page", "html": page})
        turns = re.findall(r'<article class="turn" id=.*?</article>', page, re.DOTALL)
        return text_of({"html": turns[-1]})

    def _accepted(self):
        reply = self.line.read_until(lambda each: each["type"] in ("accepted", "refused"))
        assert reply["type"] == "accepted", reply

    def _answer(self):
        def is_the_end(message):
            is_of_this_turn = message.get("number") in (len(self.numbers), None)
            return is_of_this_turn and status_of(message) in ("answered", "failed", "refused")

        message = self.line.read_until(is_the_end, PATIENCE_SECONDS)
        assert status_of(message) == "answered", text_of(message)
        return text_of(message)

    @property
    def endings(self):
        """How many times each turn's finished answer arrived on the socket."""
        return Counter(each["number"] for each in self.heard if status_of(each) == "answered")
