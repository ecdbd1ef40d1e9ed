"""Scores as they would have read on a past day. Stored scores are always today's."""

from datetime import date
from typing import Final

from django.db.models import Max

from analytix.models import ProjectState
from analytix.narratives.subjects import dossier_known
from analytix.services.leagues import league_on
from analytix.services.register import register_refresh
from canonical.models import Entity, Project
from canonical.scoring import formulas, inputs, wording
from canonical.scoring.parts import VERSIONS
from canonical.scoring.reporting import scored
from canonical.scoring.shapes import Scored, ScoreResult
from canonical.selectors.targets import Companies, Target
from proppie import catalogue
from proppie.facts import Derivation, Fact, Passport
from proppie.jsonlines import BadInputError

NO_ZONE = "Zone Risk is not worked out for a past date."
TRUST: Final = "developer_trust"


def scores_known(*, target: Target, known_on: date) -> ScoreResult:
    """Developer Trust is the league table's for that day, whose rows are its inputs."""
    register, result = register_refresh(), ScoreResult()
    states = ProjectState.objects.filter(as_of__lte=known_on, until__gt=known_on)
    if isinstance(target, Project):
        dossier = dossier_known(target, known_on)
        findings = inputs.facts_held(dossier, formulas.TITLE_INPUTS)
        outcome, subject = inputs.title_outcome(findings), target.entity.subject
        result.scores["title_clarity"] = scored(
            "title_clarity", subject, outcome, inputs=findings, is_demo=target.is_demo
        )
        result.facts += filter(None, [dossier.fact("registration_status")])
        result.notes.append(NO_ZONE)
        promoter = states.filter(entity=target.pk).values("developer")
        company = Entity.objects.filter(pk__in=promoter).first()
    elif isinstance(target, Companies):
        company, *others = target.entities
        if others:
            raise BadInputError("On a past date, each company is scored alone. Give one's id.")
    else:
        raise BadInputError(NO_ZONE)
    if company:
        company = company.merged_into or company
        day = states.filter(is_demo=company.is_demo).aggregate(day=Max("as_of"))["day"]
        league = league_on(register=register, day=day) if day else []
        entry = Scored(
            subject=company.subject, value=None, status="not enough data", version=VERSIONS[TRUST]
        )
        if placing := next((each for each in league if each.developer_id == company.pk), None):
            entry.value, entry.status = placing.score, "scored"
            entry.confidence, entry.percentile = placing.confidence, placing.percentile
            entry.peer_group, entry.peer_group_size = placing.peer_group or None, placing.peers
            filed = states.filter(developer=company).aggregate(day=Max("as_of"))["day"]
            entry.facts = [_trust_fact(company, placing.score, placing.confidence, filed)]
            result.notes.append("The `developer_league` widget lists the filings behind trust.")
        result.scores[TRUST] = entry
    result.facts += [fact for entry in result.scores.values() for fact in entry.facts]
    return result


def _trust_fact(company: Entity, score: int, confidence: float, filed: date | None) -> Fact:
    return Fact(
        subject=company.subject,
        attribute=TRUST,
        value=score,
        unit=catalogue.get(TRUST).unit,
        derivation=Derivation(formula=wording.formula(TRUST), version=VERSIONS[TRUST]),
        passport=Passport(
            source="PropPie score",
            locator=f"developer league table, {company.name}",
            as_of=filed,
            confidence=confidence,
            demo=company.is_demo,
        ),
    )
