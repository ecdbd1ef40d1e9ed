"""How well GRs are classified and mentions scored, on model-labelled sets kept from tuning."""

import csv
import re
import time
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from compliance.batching.trials import NO_MODELS, trials_of
from documents.evaluations.sets import DATA, Agreement, set_read
from documents.opinions.scorer import Opinion, leaning, opinion_of
from documents.parsers.plain import text_pages
from documents.questions.opinions import TONE_QUESTION, Post
from documents.questions.resolutions import GR_QUESTION, Gr
from documents.resolutions.anatomy import dissect
from documents.resolutions.classifier import Classification, Impact, classify
from documents.resolutions.quotes import quote_of
from proppie.reports import Measure, ReportOptions

_KEYWORDS = re.compile(
    "stamp duty|ready reckoner|property tax|premium|metro|ring road|highway|redevelop|housing"
    "|slum|land|development plan|development control|fsi|rera|awas|water supply",
    re.IGNORECASE,
)


def gr_relevance(options: ReportOptions) -> Iterator[Measure]:
    folders = (options.data / "gr", options.data) if options.data else ()
    folder = next((each for each in folders if (each / "index.csv").is_file()), None)
    if folder is None:
        yield Measure("GR relevance", "needs --data, a folder that holds gr/index.csv")
        return
    labels = {case["code"]: case for case in _cases("gr", options)}
    with (folder / "index.csv").open(encoding="utf-8-sig", newline="") as index:
        rows = [row for row in csv.DictReader(index) if row["code"] in labels]
    started = time.perf_counter()
    read = {row["code"]: _classified(row["title"], folder / row["mr_file"]) for row in rows}
    seconds = time.perf_counter() - started
    verdicts = {code: verdict for code, (verdict, _item) in read.items()}
    wanted = {code for code in verdicts if labels[code]["relevant"]}
    found = {code for code, verdict in verdicts.items() if verdict.is_relevant}
    by_keyword = {row["code"] for row in rows if _KEYWORDS.search(row["title"])}
    yield Measure(f"GRs ({_half(options)} set)", f"{len(rows)}, of which {len(wanted)} relevant")
    ours, keywords = Agreement.of(found, wanted), Agreement.of(by_keyword, wanted)
    for name, result, baseline in zip(("Precision", "Recall", "F1"), ours, keywords, strict=True):
        yield Measure(name, f"{result:.2f}", f"{baseline:.2f} (keywords in the title)")
    directed = [code for code in found & wanted if verdicts[code].impact != Impact.UNCLEAR]
    right = sum(verdicts[code].impact == labels[code]["impact"] for code in directed)
    always = sum(labels[code]["impact"] == Impact.POSITIVE for code in directed)
    yield Measure("Relevant GRs given a direction", f"{len(directed)} of {len(found & wanted)}")
    yield Measure("Direction right", f"{right} of {len(directed)}", f"{always} (always positive)")
    trials = trials_of(GR_QUESTION, [item for _verdict, item in read.values()])
    for trial in trials:
        # As in use, the rules' verdict stands where a model's answer was refused.
        judged = {
            code: answer or verdicts[code] for code, answer in zip(read, trial.answers, strict=True)
        }
        theirs = Agreement.of({code for code in judged if judged[code].is_relevant}, wanted)
        yield from theirs.measures(trial, ours)
        agreed = [
            sum(each[code].impact == labels[code]["impact"] for code in wanted)
            for each in (judged, verdicts)
        ]
        yield trial.measure("impact as labelled", f"{agreed[0]} of {len(wanted)}", str(agreed[1]))
        yield from trial.costs(built_in_seconds=seconds)
    yield from () if trials else (NO_MODELS,)


def sentiment(options: ReportOptions) -> Iterator[Measure]:
    cases = _cases("sentiment", options)
    started = time.perf_counter()
    opinions = [opinion_of(case["text"]) for case in cases]
    seconds = time.perf_counter() - started
    yield Measure(f"Mentions ({_half(options)} set)", str(len(cases)))
    guess = Counter(case["sentiment"] for case in cases).most_common(1)[0][0]
    for language in ("", *sorted({case["language"] for case in cases})):
        pairs = [
            (case["sentiment"], leaning(opinion.score))
            for case, opinion in zip(cases, opinions, strict=True)
            if language in {"", case["language"]}
        ]
        accuracy = sum(label == ours for label, ours in pairs) / len(pairs)
        constant = sum(label == guess for label, _ in pairs) / len(pairs)
        name = f"Accuracy, {language} ({len(pairs)})" if language else "Accuracy"
        yield Measure(name, f"{accuracy:.2f}", f"{constant:.2f} (always {guess})")
    reversed_ = sum(
        {case["sentiment"], leaning(opinion.score)} == {"positive", "negative"}
        for case, opinion in zip(cases, opinions, strict=True)
    )
    yield Measure("Praise and blame confused", f"{reversed_} of {len(cases)}")
    wanted = {
        (at, str(topic), str(tone))
        for at, case in enumerate(cases)
        for topic, tone in case["topics"].items()
    }
    labelled = {topic for _, topic, _ in wanted}
    found = _topic_tones(opinions, labelled)
    usual = Counter((topic, tone) for _, topic, tone in wanted).most_common(1)[0][0]
    ours = Agreement.of(found, wanted)
    always = Agreement.of({(at, *usual) for at in range(len(cases))}, wanted)
    for name, result, baseline in zip(("precision", "recall", "F1"), ours, always, strict=True):
        constant_guess = f"{baseline:.2f} (always {' '.join(usual)})"
        yield Measure(f"Topic and its tone, {name}", f"{result:.2f}", constant_guess)
    trials = trials_of(TONE_QUESTION, [Post.of(case["text"]) for case in cases])
    for trial in trials:
        answered = zip(trial.answers, opinions, strict=True)
        theirs = [tone.opinion(trial.model) if tone else held for tone, held in answered]
        yield trial.measure("accuracy", _accuracy(cases, theirs), _accuracy(cases, opinions))
        f1 = Agreement.of(_topic_tones(theirs, labelled), wanted).f1
        yield trial.measure("topic and its tone, F1", f"{f1:.2f}", f"{ours.f1:.2f}")
        yield from trial.costs(built_in_seconds=seconds)
    yield from () if trials else (NO_MODELS,)


def _accuracy(cases: list[dict[str, Any]], opinions: list[Opinion]) -> str:
    pairs = zip(cases, opinions, strict=True)
    right = sum(case["sentiment"] == leaning(opinion.score) for case, opinion in pairs)
    return f"{right / len(cases):.2f}"


def _topic_tones(opinions: list[Opinion], labelled: set[str]) -> set[tuple[int, str, str]]:
    return {
        (at, topic, leaning(score))
        for at, opinion in enumerate(opinions)
        for topic, score in opinion.topics.items()
        if topic in labelled and leaning(score) != "neutral"
    }


def _half(options: ReportOptions) -> str:
    return "dev" if options.quick else "test"


def _cases(name: str, options: ReportOptions) -> list[dict[str, Any]]:
    return set_read(DATA / f"{name}-{_half(options)}.jsonl")


def _classified(title: str, text_file: Path) -> tuple[Classification, Gr]:
    pages = [page.text for page in text_pages(text_file.read_text(encoding="utf-8"))]
    anatomy = dissect(pages)
    quote = quote_of(anatomy, pages)
    verdict = classify(title=title, title_mr=anatomy.title, decision=quote.text if quote else "")
    return verdict, Gr.of(title, anatomy.title, pages, anatomy)


REPORTS = (gr_relevance, sentiment)
