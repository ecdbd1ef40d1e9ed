"""Let a model plan and write, serving each sentence only once it has passed."""

import time
from dataclasses import dataclass, field
from functools import partial

from compliance.door import ModelUnavailableError, Visit
from compliance.door.visit import BudgetSpentError
from compliance.models import Generation
from compliance.models.generations import BUILT_IN
from compliance.publishing import Publisher, Rejection
from compliance.services.generations import generation_record
from compliance.writing.layout import Layout
from compliance.writing.toolset import Toolset
from proppie.capacity import working
from proppie.drafts import Draft
from proppie.providers.shapes import Completion, Message
from proppie.sentences import SentenceStream

Outcome = Generation.Outcome

MOST_RETRIES = 2
MOST_TOOL_ROUNDS = 3
# A server that ignores the token limit must not be able to fill the page.
MOST_SENTENCES = 60

STRICTER = (
    "Put every figure, date and status in as a reference, and leave out whatever no fact supports.",
    "This is the last try. Use only short sentences of the form: the label, the subject, the "
    "reference. If the facts do not answer the question, say only that you don't know.",
)


@dataclass
class ModelWriter:
    visit: Visit
    draft: Draft
    publisher: Publisher
    toolset: Toolset | None = None
    # The pieces that have reached the reader, as the model wrote them.
    served: list[str] = field(default_factory=list)
    rejections: list[Rejection] = field(default_factory=list)
    failure: str = ""

    def __post_init__(self) -> None:
        self._layout = Layout(self.draft)
        self._stream = SentenceStream()
        self._stopped_at: Rejection | None = None
        self._correction = ""
        self._rounds = 0

    def write(self, messages: list[Message]) -> Generation.Outcome:
        """Short of VERIFIED or RETRIED, the caller must finish with the built-in writer."""
        try:
            for attempt in range(MOST_RETRIES + 1):
                completion = self._until_it_answers(messages)
                if completion.stop == "refused":
                    raise ModelUnavailableError(f"{self.visit.model} refused to answer")
                if not self._stopped_at and completion.stop == "end" and self.served:
                    return Outcome.RETRIED if attempt else Outcome.VERIFIED
                if attempt < MOST_RETRIES:
                    self._correction = f"{self._fault(completion)} {STRICTER[attempt]}"
            self.failure = "" if self._stopped_at else f"{self.visit.model} did not finish"
        except BudgetSpentError as error:
            self.failure = str(error) if self.served else ""
        except ModelUnavailableError as error:
            self.failure = str(error)
        return Outcome.UNVERIFIED if self.rejections else Outcome.UNAVAILABLE

    def replay(self, pieces: list[str]) -> bool:
        """Serve a cached draft. It is verified again, as if it were new."""
        for piece in pieces:
            self._serve(piece)
        return self._stopped_at is None

    def record(self, outcome: Generation.Outcome, *, writer: str = "") -> Generation:
        return generation_record(
            task=self.visit.task,
            writer=writer or self.visit.model or BUILT_IN,
            outcome=outcome,
            latency_ms=round(1000 * (time.monotonic() - self.visit.started)),
            visit=self.visit,
            passed=len(self.served),
            rejections=self.rejections,
            failure=self.failure,
        )

    def _until_it_answers(self, messages: list[Message]) -> Completion:
        while True:
            may_call = self.toolset is not None and self._rounds < MOST_TOOL_ROUNDS
            begin = partial(self._begin_attempt, messages)
            completion = self.visit.complete(begin, on_text=self._hear, may_call_tools=may_call)
            # What a cut-off or refusing stream leaves in the buffer is half a sentence.
            if completion.stop == "end":
                for piece in self._stream.close():
                    self._serve(piece)
            if completion.stop != "tools" or not (may_call and self.toolset):
                return completion
            self._rounds += 1
            messages += [completion.message, *map(self.toolset.answer, completion.message.calls)]

    def _begin_attempt(self, messages: list[Message]) -> list[Message]:
        self._stream, self._stopped_at = SentenceStream(), None
        self._layout.at_line_start = True
        notes = [self._correction] if self._correction else []
        if self.served:
            shown = "".join(self.served).strip()
            notes.append(f"The reader has already seen this; go on from it:\n{shown}")
        return [*messages, Message("user", "\n\n".join(notes))] if notes else messages

    def _hear(self, text: str) -> None:
        if pieces := self._stream.feed(text):
            with working():
                for piece in pieces:
                    self._serve(piece)

    def _serve(self, piece: str) -> None:
        """What follows a rejected sentence may lean on it, so none of that is served either."""
        is_repeat = piece.strip() in (each.strip() for each in self.served)
        if self._stopped_at or is_repeat or len(self.served) >= MOST_SENTENCES:
            return
        if not (items := self._layout.items_of(piece)):
            return
        if rejections := self.publisher.publish(items, all_or_nothing=True):
            self.rejections += rejections
            self._stopped_at = rejections[0]
        else:
            self.served.append(piece if piece[-1].isspace() else f"{piece} ")

    def _fault(self, completion: Completion) -> str:
        if rejection := self._stopped_at:
            causes = "; ".join(violation.detail for violation in rejection.violations)
            return f"This was stopped, with all after it: {rejection.sentence}\nWhy: {causes}."
        if completion.stop == "truncated":
            return "Your answer was cut off. Be brief."
        return "You gave no answer. Answer now, without calling a tool."
