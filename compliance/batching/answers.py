"""Ask, log, flag and keep. An item is asked about until it is answered or has had its tries."""

import time
from collections.abc import Sequence
from contextlib import nullcontext
from dataclasses import dataclass
from typing import Generic

from audit.log import event_record, trace_active, trace_open
from compliance.batching.questions import AnItem, Checked, Question, Shape, method_of, refused
from compliance.door import ModelUnavailableError, Visit
from compliance.door.visit import BudgetSpentError
from compliance.models import Generation, KeptAnswer
from compliance.models.generations import BUILT_IN
from compliance.publishing import Rejection
from compliance.services.generations import generation_record
from compliance.verifier import Check, Violation

MOST_TRIES = 2


@dataclass(frozen=True)
class Standing(Generic[Shape]):
    answer: Shape | None = None
    method: str = ""
    tries: int = 0
    faults: Sequence[str] = ()

    @property
    def is_settled(self) -> bool:
        return self.answer is not None or self.tries >= MOST_TRIES


def standing_get(*, question: Question[AnItem, Shape], item: AnItem) -> Standing[Shape]:
    kept = KeptAnswer.objects.filter(digest=question.digest(item)).first()
    if kept is None:
        return Standing()
    answer = None if kept.answer is None else question.shape.model_validate(kept.answer)
    return Standing(answer, kept.method, kept.tries)


def answers_request(
    *,
    question: Question[AnItem, Shape],
    items: Sequence[AnItem],
    visit: Visit,
    is_private: bool = False,
) -> list[Standing[Shape]]:
    """One request. If no model can be reached it raises, and that costs no item a try."""
    with nullcontext() if trace_active() else trace_open(actor="system"):
        try:
            results, failure = question.ask(items, visit), ""
        except BudgetSpentError:
            raise
        except ModelUnavailableError as error:
            if not visit.model or visit.model in visit.given_up_on:
                _record(visit, [], failure=str(error))
                raise
            # A model did answer, but with a refusal or in the wrong shape.
            results, failure = [refused(str(error))] * len(items), str(error)
        _record(visit, [] if failure else results, failure=failure)
    standings = []
    for item, result in zip(items, results, strict=True):
        tries = 1 if is_private else standing_get(question=question, item=item).tries + 1
        standings.append(Standing(result.answer, method_of(visit), tries, result.faults))
        if not is_private:
            answer = result.answer and result.answer.model_dump(mode="json")
            kept = {"task": question.task, "method": method_of(visit), "tries": tries}
            KeptAnswer.objects.update_or_create(
                digest=question.digest(item), defaults=kept | {"answer": answer}
            )
    return standings


def refusals_forget() -> int:
    """Give every item that has had its tries a fresh start, as after a change of model."""
    return KeptAnswer.objects.filter(answer__isnull=True).delete()[0]


def _record(visit: Visit, results: Sequence[Checked[Shape]], *, failure: str) -> None:
    rejections = [
        Rejection(f"Item {number}", (Violation(Check.CITATION, fault, (0, 0)),))
        for number, result in enumerate(results, 1)
        for fault in result.faults
    ]
    passed = [result.answer.model_dump_json() for result in results if result.answer]
    outcome = Generation.Outcome.UNVERIFIED if rejections else Generation.Outcome.VERIFIED
    if results:
        event_record(
            "compliance.verified",
            inputs=passed,
            outputs={"rejected": rejections},
            ok=not rejections,
            details={"passed": len(passed), "rejected": len(rejections)},
        )
    generation_record(
        task=visit.task,
        writer=visit.model or BUILT_IN,
        outcome=Generation.Outcome.UNAVAILABLE if failure else outcome,
        latency_ms=round(1000 * (time.monotonic() - visit.started)),
        visit=visit,
        passed=len(passed),
        rejections=rejections,
        failure=failure,
    )
