"""Who stands behind a stated figure, and behind one that is worked out from it."""

from collections.abc import Iterable, Sequence
from datetime import date
from typing import Any

from django.utils import timezone

from proppie import catalogue
from proppie.facts import Derivation, Fact, Passport, Pointer, Sample, Subject

SPONSORS_OWN = "sponsor’s own statement"
UNCHECKED = "This is the sponsor’s own statement. PropPie has not checked it."
RESTS_ON_SPONSOR = "It rests on the sponsor’s own statements, which PropPie has not checked."
CALCULATION = "PropPie calculation"
_SPONSOR_CONFIDENCE = 0.7


def passport_stated(
    *, source: str, locator: str, as_of: date, by_sponsor: bool, demo: bool, record_id: int = 0
) -> dict[str, Any]:
    """A passport as it is stored beside a term or a lease."""
    is_labelled = SPONSORS_OWN in source.lower()
    return Passport(
        source=f"{source} ({SPONSORS_OWN})" if by_sponsor and not is_labelled else source,
        locator=locator,
        as_of=as_of,
        confidence=_SPONSOR_CONFIDENCE if by_sponsor else 1,
        demo=demo,
        notes=(UNCHECKED,) if by_sponsor else (),
        pointer=Pointer(kind="record", args={"record_id": record_id}) if record_id else None,
    ).model_dump(mode="json", exclude_defaults=True)


def fact_stated(
    subject: Subject, attribute: str, value: Any, stored: dict[str, Any], qualifier: str = ""
) -> Fact:
    declared, passport = catalogue.get(attribute), Passport.model_validate(stored)
    is_stale = bool(passport.as_of and declared.is_stale(passport.as_of, timezone.localdate()))
    return Fact(
        subject=subject,
        attribute=attribute,
        value=value,
        unit=declared.unit,
        qualifier=qualifier,
        passport=passport.model_copy(update={"stale": is_stale}),
    )


def fact_worked(
    subject: Subject,
    attribute: str,
    value: Any,
    formula: str,
    inputs: Sequence[Fact],
    *,
    locator: str = "",
    qualifier: str = "",
    pointer: Pointer | None = None,
    sample: Sample | None = None,
    assumptions: Iterable[str] = (),
    lists_inputs: bool = True,
) -> Fact:
    """It is as old, and as unsure, as the weakest of its inputs."""
    behind = [fact.passport for fact in inputs]
    return Fact(
        subject=subject,
        attribute=attribute,
        value=value,
        unit=catalogue.get(attribute).unit,
        qualifier=qualifier,
        sample=sample,
        derivation=Derivation(
            formula=formula,
            inputs=tuple(inputs) if lists_inputs else (),
            assumptions=tuple(assumptions),
        ),
        passport=Passport(
            source=CALCULATION,
            locator=locator or f"{catalogue.label(attribute)}, {subject.name}",
            as_of=min((each.as_of for each in behind if each.as_of), default=None),
            confidence=min((each.confidence for each in behind), default=1),
            stale=any(each.stale for each in behind),
            demo=any(each.demo for each in behind),
            notes=(RESTS_ON_SPONSOR,) if any(map(is_sponsors, inputs)) else (),
            pointer=pointer,
        ),
    )


def is_sponsors(fact: Fact) -> bool:
    return bool({UNCHECKED, RESTS_ON_SPONSOR} & set(fact.passport.notes))
