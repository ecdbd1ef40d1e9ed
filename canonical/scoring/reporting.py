"""Turn a formula's outcome into the tool's entry and its facts."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from django.utils import timezone
from django.utils.translation import gettext as _

from canonical.scoring import wording
from canonical.scoring.parts import VERSIONS, Outcome, ScoreId
from canonical.scoring.peers import Standing
from canonical.scoring.records import Tallies
from canonical.scoring.shapes import PartShown, Scored
from canonical.selectors.projects import ProjectQuery
from proppie import catalogue
from proppie.facts import Derivation, Fact, Passport, Pointer, Sample, Subject, Value

# The attribute under which each measure is reported; its usual level adds "_usual".
MEASURED_AS = {
    "slippage": "record_slippage",
    "complaints": "record_complaints",
    "lapses": "record_lapsed_share",
    "unsold": "record_unbooked_share",
}


def scored(
    score_id: ScoreId,
    subject: Subject,
    outcome: Outcome,
    *,
    inputs: Sequence[Fact] = (),
    standing: Standing | None = None,
    is_demo: bool = False,
) -> Scored:
    entry = Scored(
        subject=subject,
        value=outcome.value,
        status="not enough data" if outcome.value is None else "scored",
        version=VERSIONS[score_id],
        confidence=outcome.confidence,
        inputs=list(inputs),
        parts=[
            PartShown(
                key=key,
                name=wording.part_name(key),
                weight=weight,
                points=None if points is None else round(points),
            )
            for key, weight, points, _certainty in outcome.parts
        ],
        missing=[wording.lacking(key) for key in outcome.missing],
    )
    if standing:
        entry.percentile = standing.percentile
        entry.peer_group, entry.peer_group_size = standing.group, standing.size
    passport = _passport(score_id, entry, outcome, standing, is_demo=is_demo)
    entry.facts = _facts(score_id, entry, passport)
    return entry


def _passport(
    score_id: ScoreId, entry: Scored, outcome: Outcome, standing: Standing | None, *, is_demo: bool
) -> Passport:
    passports = [fact.passport for fact in entry.inputs]
    # The pointer holds the working itself, so an old answer still opens on what it said.
    working: dict[str, Any] = {
        "score_id": score_id,
        "version": entry.version,
        "value": entry.value,
        "parts": [[part.key, part.weight, part.points] for part in entry.parts],
        "added": outcome.added,
        "standing": asdict(standing) if standing else None,
    }
    return Passport(
        source=_("PropPie score"),
        locator=_("%(score)s version %(version)s, %(subject)s")
        % {
            "score": catalogue.label(score_id),
            "version": entry.version,
            "subject": entry.subject.name,
        },
        as_of=max((each.as_of for each in passports if each.as_of), default=None),
        confidence=1 if entry.value is None else entry.confidence,
        stale=any(each.stale for each in passports),
        disputed=any(each.disputed for each in passports),
        demo=is_demo,
        notes=_sources_note(entry.inputs),
        pointer=Pointer(kind="score", args=working),
    )


def _sources_note(inputs: Sequence[Fact]) -> tuple[str, ...]:
    sources = sorted({fact.passport.source for fact in inputs})
    return (_("Computed from: %s.") % "; ".join(sources),) if sources else ()


def _facts(score_id: ScoreId, entry: Scored, passport: Passport) -> list[Fact]:
    def fact(attribute: str, value: Value, **details: Any) -> Fact:
        unit = catalogue.get(attribute).unit
        return Fact(
            subject=entry.subject,
            attribute=attribute,
            value=value,
            unit=unit,
            passport=passport,
            **details,
        )

    if entry.value is None:
        text = _("not enough data; it lacks %s") % "; ".join(entry.missing)
        return [fact("score_withheld", text, qualifier=catalogue.label(score_id))]
    derivation = Derivation(
        formula=wording.formula(score_id),
        version=entry.version,
        inputs=tuple(entry.inputs),
        assumptions=wording.assumptions(score_id),
    )
    facts = [fact(score_id, entry.value, derivation=derivation)]
    if entry.percentile and entry.peer_group_size:
        sample = Sample(n=entry.peer_group_size)
        attribute = f"{score_id}_percentile"
        facts.append(fact(attribute, entry.percentile, qualifier=entry.peer_group, sample=sample))
    return facts


def tally_inputs(subject: Subject, tallies: Tallies, query: ProjectQuery) -> list[Fact]:
    """Each measure beside its usual level, opening on the projects behind it."""
    facts = []
    for key, attribute in MEASURED_AS.items():
        if (tally := tallies.get(key)) is None:
            continue
        arguments = {"query": query.model_dump(mode="json", exclude_defaults=True), "measure": key}
        passport = Passport(
            source=" and ".join(tally.sources),
            locator=f"{wording.part_name(key).lower()}, {subject.name}",
            as_of=tally.last,
            stale=catalogue.get(attribute).is_stale(tally.last, timezone.localdate()),
            demo=bool(query.is_demo),
            pointer=Pointer(kind="track_record", args=arguments),
        )
        scale = (1 if key == "slippage" else 100) / tally.size
        places = 2 if key == "complaints" else 1
        values: dict[str, Value] = {
            attribute: round(tally.observed * scale, places),
            f"{attribute}_usual": round(tally.expected * scale, places),
        }
        if key == "complaints" and not tally.observed:
            # The register never says zero, so neither does a fact.
            del values[attribute]
            values = {"record_complaints_unlisted": _("none listed")} | values
        sample = Sample(n=tally.projects, start=tally.first, end=tally.last)
        facts += [
            Fact(
                subject=subject,
                attribute=name,
                value=value,
                unit=catalogue.get(name).unit,
                passport=passport,
                sample=sample,
            )
            for name, value in values.items()
        ]
    return facts
