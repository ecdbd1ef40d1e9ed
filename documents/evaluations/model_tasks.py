"""Extraction and translation by each configured model, on small model-labelled sets."""

import time
from collections import Counter
from collections.abc import Iterator
from datetime import date
from statistics import fmean
from typing import Any

from compliance.batching.trials import NO_MODELS, trials_of
from documents.evaluations.sets import DATA, Agreement, set_read
from documents.extractors import extraction_of
from documents.parsers.kinds import PageText
from documents.questions.fields import FIELDS, FIELDS_QUESTION, excerpts_of
from documents.questions.translation import TOKEN, TRANSLATION_QUESTION, Passage, Rendering, masked
from proppie.reports import Measure, ReportOptions
from proppie.text import normalise

LONGEST_GRAM = 6

Found = tuple[int, str, object]


def extraction(options: ReportOptions) -> Iterator[Measure]:
    cases = _cases("extraction", options)
    wanted = {_found(at, *pair) for at, case in enumerate(cases) for pair in case["values"].items()}
    started = time.perf_counter()
    by_rules = {found for at, case in enumerate(cases) for found in _by_rules(at, case)}
    seconds = time.perf_counter() - started
    ours = Agreement.of(by_rules, wanted)
    yield Measure("Documents", f"{len(cases)}, with {len(wanted)} values")
    yield Measure("Rules: precision and recall", f"{ours.precision:.2f} and {ours.recall:.2f}")
    # As in use, a model is asked only for what the rules missed, and adds to what they found.
    asked = [
        (at, excerpt)
        for at, case in enumerate(cases)
        for excerpt in excerpts_of(
            doc_type=case["doc_type"],
            pages=dict(enumerate(case["pages"], 1)),
            known={field for place, field, _value in by_rules if place == at},
        )
    ]
    trials = trials_of(FIELDS_QUESTION, [excerpt for _at, excerpt in asked])
    for trial in trials:
        added = {
            _found(at, each.field, each.value)
            for (at, _excerpt), answer in zip(asked, trial.answers, strict=True)
            for each in (answer.found if answer else ())
        }
        yield from Agreement.of(by_rules | added, wanted).measures(trial, ours)
        yield trial.measure("wrong values let through", f"{len(added - wanted)} of {len(added)}")
        yield from trial.costs(built_in_seconds=seconds)
    yield from () if trials else (NO_MODELS,)


def translation(options: ReportOptions) -> Iterator[Measure]:
    cases = _cases("translation", options)
    pairs = [
        (Passage.of(case[given]), normalise(case[wanted]))
        for given, wanted in (("mr", "en"), ("en", "mr"))
        for case in cases
    ]
    passing = sum(
        TRANSLATION_QUESTION.check(passage, as_answered(passage, reference)).answer is not None
        for passage, reference in pairs
    )
    yield Measure("Reference translations that pass the checks", f"{passing} of {len(pairs)}")
    trials = trials_of(TRANSLATION_QUESTION, [passage for passage, _reference in pairs])
    for trial in trials:
        for language in ("en", "mr"):
            # Nothing built in translates, so a refusal leaves the reader with the original.
            scores = [
                (
                    chrf(answer.text if answer else passage.text, reference),
                    chrf(passage.text, reference),
                )
                for (passage, reference), answer in zip(pairs, trial.answers, strict=True)
                if passage.to == language
            ]
            theirs, untouched = (fmean(column) for column in zip(*scores, strict=True))
            name = f"{trial.model}: chrF into {language}"
            yield Measure(name, f"{theirs:.2f}", f"{untouched:.2f} (left untranslated)")
        yield from trial.costs()
    yield from () if trials else (NO_MODELS,)


def as_answered(passage: Passage, reference: str) -> Rendering:
    """A reference translation as a model would give it, with the passage's own tokens."""
    text, own = masked(reference)
    unused = masked(passage.text)[1]
    swaps = {}
    for token, hidden in own.items():
        swaps[token] = next((each for each in unused if unused[each] == hidden), hidden)
        unused.pop(swaps[token], None)
    return Rendering(text=TOKEN.sub(lambda token: swaps[token[0]], text))


def chrf(text: str, reference: str) -> float:
    """The overlap of runs of one to six letters, from 0 to 1, with recall weighted twice."""
    precisions, recalls = [], []
    for size in range(1, LONGEST_GRAM + 1):
        given, wanted = _grams(text, size), _grams(reference, size)
        shared = (given & wanted).total()
        precisions.append(shared / (given.total() or 1))
        recalls.append(shared / (wanted.total() or 1))
    precision, recall = fmean(precisions), fmean(recalls)
    return 5 * precision * recall / (4 * precision + recall or 1)


def _grams(text: str, size: int) -> Counter[str]:
    letters = "".join(text.split())
    return Counter(letters[start : start + size] for start in range(len(letters) - size + 1))


def _by_rules(at: int, case: dict[str, Any]) -> Iterator[Found]:
    pages = [PageText(number, text) for number, text in enumerate(case["pages"], 1)]
    read = extraction_of(case["doc_type"], pages)
    for each in read.findings if read else ():
        if each.attribute in FIELDS[case["doc_type"]]:
            yield _found(at, each.attribute, each.value)


def _found(at: int, field: str, value: Any) -> Found:
    return at, field, str(value) if isinstance(value, str | date) else round(float(value), 1)


def _cases(name: str, options: ReportOptions) -> list[dict[str, Any]]:
    return set_read(DATA / f"{name}.jsonl")[: 4 if options.quick else None]


REPORTS = (extraction, translation)
