"""Tell a counterfactual. A model may write the summary; the tables are never left to one."""

from functools import partial

from analytix.narratives.counterfactual.results import SIDES
from analytix.narratives.findings import CounterfactualFindings
from analytix.narratives.wording import TASK, limits_write, opening_write
from documents.narratives import Narrative
from proppie.drafts import Draft, Style, Wording
from proppie.facts import Band

LEVERS = ("assumed_price_change", "assumed_launch_shift", "assumed_new_interest")
HEADLINES = ("revenue", "emi", "demand", "months")
NOTHING = Band(p20=0, p50=0, p80=0)
ORIGINS = {"caller": "Given by you", "data": "From records", "assumed": "Assumed"}


def counterfactual_narrative(found: CounterfactualFindings) -> Narrative:
    return Narrative(
        TASK,
        found.facts,
        partial(_summary, found),
        is_empty=not _changed(found),
        preface=partial(opening_write, found),
        appendix=partial(_tables, found),
        closing="An outcome can fall outside its range.",
    )


def _changed(found: CounterfactualFindings) -> list[str]:
    return [each.name for each in found.figures.outcomes if each.difference != NOTHING]


def _summary(found: CounterfactualFindings, draft: Draft) -> None:
    draft.say("This scenario for {name} rests on the assumptions below.", name=found.subject)
    for lever in found.every(*LEVERS):
        draft.say("{lever.label}: {lever}.", lever=lever)
    changed = _changed(found)
    if not changed:
        draft.say("With these assumptions, the scenario is the same as the baseline.")
    for name in (name for name in HEADLINES if name in changed):
        before, after = (found.fact(f"scenario_{name}", side) for side in SIDES[:2])
        assert before and after
        wording = "{after.label}: {after} in the scenario"
        wording += "." if name == "demand" else ", against {before} in the baseline."
        draft.say_apart(Style.BULLET, wording, before=before, after=after)


def _tables(found: CounterfactualFindings, draft: Draft) -> None:
    figures = found.figures
    draft.say_apart(Style.HEADING, "Baseline and scenario")
    rows = [
        [each.label, *(found.fact(f"scenario_{each.name}", side) for side in SIDES)]
        for each in figures.outcomes
    ]
    draft.table(["Outcome", *(f"{side.capitalize()}, p20 to p80" for side in SIDES)], rows)
    for alike in found.every("registered_rate_median", "asking_rate_median"):
        wording = "{f.label} for the comparables in {f.subject}: {f} (n={f.n}, {f.window})."
        draft.say_apart(Style.TEXT, wording, f=alike)
    draft.say_apart(Style.HEADING, "Assumptions")
    stated: list[list[Wording]] = []
    for each in figures.assumptions:
        fact = found.own(f"assumed_{each.name}") or found.own(each.name)
        assert fact
        basis = ORIGINS[each.origin]
        if each.origin != "caller":
            sample = " (n={f.n}, {f.window})" if fact.sample else ""
            basis += draft.phrase(": {f.source}" + sample, f=fact)
        stated.append([each.label, fact, basis])
    draft.table(["Input", "Value", "Basis"], stated)
    limits_write(draft, "Limits", [*found.notes, *figures.declined])
