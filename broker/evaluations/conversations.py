"""How often the Broker does the right thing with buyers' questions, and at what cost."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import mean, median

from django.core.management import call_command
from django.db import connection

from broker.evaluations.judge import CHECKS, Script, Verdict, scripts_read
from broker.evaluations.playing import NearestName, Played, script_play, verdicts_of
from canonical.services.imports import locations_import
from compliance.evaluations.sets import share
from compliance.models import Generation
from compliance.models.generations import BUILT_IN, CACHE
from documents.embedders import EmbedderUnavailableError
from documents.services.embeddings import chunks_embed
from proppie.reports import Measure, ReportOptions, p95, scratch_store

TARGET = 0.90
QUICK_STRIDE = 10
# The register goes in before the files that refer to its projects.
FOLDERS = ("places", "maharera", "igr", "market", "gr", "documents")


@dataclass(frozen=True)
class Budget:
    kind: str
    rupees: tuple[float, float]
    seconds: int


BUDGETS = (Budget("simple", (0.1, 0.5), 3), Budget("complex", (2, 5), 8))


@dataclass(frozen=True)
class Result:
    script: Script
    played: list[Played]
    ours: list[Verdict]
    baseline: list[Verdict]


def conversations(options: ReportOptions) -> Iterator[Measure]:
    """`--quick` samples the development set, so that a smoke test never shows the test set."""
    return _report("dev" if options.quick else "test", options)


def conversations_dev(options: ReportOptions) -> Iterator[Measure]:
    return _report("dev", options)


def _report(part: str, options: ReportOptions) -> Iterator[Measure]:
    scripts = scripts_read(part)[:: QUICK_STRIDE if options.quick else 1]
    data = options.data if options.data and (options.data / "maharera").is_dir() else None
    runnable = [script for script in scripts if data or script.needs == "demo"]
    yield Measure(f"Lines run, of the model-labelled {part} set", str(len(runnable)))
    if skipped := len(scripts) - len(runnable):
        yield Measure(
            "Lines skipped: they need --data, a folder that holds maharera/", str(skipped)
        )
    with scratch_store():
        call_command("demo", verbosity=0)
        if data:
            yield from _imported(data)
        with connection.cursor() as cursor:
            cursor.execute("ANALYZE")
        yield from measures_of(runnable)


def measures_of(scripts: Sequence[Script]) -> Iterator[Measure]:
    baseline = NearestName()
    results = [_result_of(script, baseline) for script in scripts]
    yield from _accuracy(results)
    played = [each for result in results for each in result.played]
    yield Measure("Turns that failed outright", str(sum(not each.turn.answer for each in played)))
    yield from _verification(_generations(played))
    for budget in BUDGETS:
        is_complex = budget.kind == "complex"
        yield from _spending(budget, [each for each in played if each.is_complex == is_complex])


def _imported(data: Path) -> Iterator[Measure]:
    folders = [str(data / name) for name in FOLDERS if (data / name).is_dir()]
    for report in locations_import(locations=folders, actor="eval"):
        if report.status == "refused":
            yield Measure(f"Not imported: {report.name}", report.error)
    try:
        chunks_embed()
    except EmbedderUnavailableError as error:
        yield Measure("Documents are searched by their words alone", str(error))


def _result_of(script: Script, baseline: NearestName) -> Result:
    played = script_play(script)
    return Result(
        script,
        played,
        list(verdicts_of(script, [each.conduct for each in played])),
        list(verdicts_of(script, [baseline.conduct(label.say) for label in script.turns])),
    )


def _accuracy(results: Sequence[Result]) -> Iterator[Measure]:
    yield _turns_right("Turns with everything right", results)
    for language in ("", *sorted({result.script.language for result in results})):
        chosen = [result for result in results if language in ("", result.script.language)]
        if language:
            yield _turns_right(f"Turns right, {language}", chosen)
        elif singles := [result for result in chosen if len(result.ours) == 1]:
            yield _turns_right("Single questions right", singles)
        if talks := [result for result in chosen if len(result.ours) > 1]:
            name = ", ".join(filter(None, ("Conversations right in every turn", language)))
            yield _compared(name, talks, lambda verdicts: [all(v.is_right for v in verdicts)])
    for check in CHECKS:
        yield _check_passed(check, results)
    ours = sum(verdict.is_wrong_project for result in results for verdict in result.ours)
    theirs = sum(verdict.is_wrong_project for result in results for verdict in result.baseline)
    name = "Confident answers about a wrong project"
    yield Measure(name, str(ours), f"nearest name: {theirs}", "0", ours == 0)


def _turns_right(name: str, results: Sequence[Result]) -> Measure:
    return _compared(name, results, lambda verdicts: [each.is_right for each in verdicts])


def _check_passed(check: str, results: Sequence[Result]) -> Measure:
    """Only turns whose label asks something of this check count towards it."""
    field = "entities" if check == "entity" else check
    rows = [
        (check not in ours.faults, check not in theirs.faults)
        for result in results
        for label, ours, theirs in zip(
            result.script.turns, result.ours, result.baseline, strict=True
        )
        if getattr(label, field)
    ]
    return _measure(f"Right {check}", [row[0] for row in rows], [row[1] for row in rows])


def _compared(
    name: str, results: Sequence[Result], hits: Callable[[list[Verdict]], list[bool]]
) -> Measure:
    ours = [hit for result in results for hit in hits(result.ours)]
    return _measure(name, ours, [hit for result in results for hit in hits(result.baseline)])


def _measure(name: str, ours: list[bool], theirs: list[bool]) -> Measure:
    is_met = mean(ours) >= TARGET if ours else None
    return Measure(name, share(ours), f"nearest name: {share(theirs)}", f"{TARGET:.0%}", is_met)


def _generations(played: Sequence[Played]) -> list[Generation]:
    return list(Generation.objects.filter(trace_id__in=[each.turn.trace_id for each in played]))


def _verification(generations: Sequence[Generation]) -> Iterator[Measure]:
    for writer in sorted({each.writer for each in generations} - {CACHE}):
        own = [each for each in generations if each.writer == writer]
        passed = [each.outcome == Generation.Outcome.VERIFIED for each in own]
        yield Measure(f"Answers that passed the verifier at once, {writer}", share(passed))
    handed_over = [
        each.outcome == Generation.Outcome.UNAVAILABLE
        or (each.outcome == Generation.Outcome.UNVERIFIED and each.writer != BUILT_IN)
        for each in generations
    ]
    yield Measure("Answers that fell back from a model to the built-in writer", share(handed_over))


def _spending(budget: Budget, played: Sequence[Played]) -> Iterator[Measure]:
    if len(played) < 2:
        return
    seconds = [each.seconds for each in played]
    yield Measure(
        f"Latency, {budget.kind} questions (n={len(played)})",
        f"median {median(seconds):.2f} s, p95 {p95(seconds):.2f} s",
        target=f"under {budget.seconds} s",
        met=p95(seconds) < budget.seconds,
    )
    generations = _generations(played)
    rupees = float(sum(each.rupees for each in generations)) / len(played)
    low, high = budget.rupees
    used_a_model = any(each.tokens for each in generations)
    yield Measure(
        f"Cost per query, {budget.kind} questions",
        f"₹{rupees:.2f}" if used_a_model else "₹0 (no model was called)",
        target=f"₹{low:g}-{high:g}",
        met=rupees <= high if used_a_model else None,
    )


REPORTS = [conversations, conversations_dev]
