"""Look up the precomputed scores of a developer, an area or a project."""

from collections.abc import Sequence

from django.utils import timezone

from canonical.models import Entity, Project, Score
from canonical.scoring import formulas, inputs
from canonical.scoring.parts import Outcome, ScoreId
from canonical.scoring.peers import standing_of
from canonical.scoring.records import Tallies, tallies_added
from canonical.scoring.reporting import scored, tally_inputs
from canonical.scoring.shapes import Scored
from canonical.selectors.areas import Area
from canonical.selectors.projects import ProjectQuery
from canonical.selectors.readings import dossier_of
from canonical.selectors.tallies import companies_fact, tally_facts
from proppie.facts import Fact, Subject


def trust_of(subject: Subject, companies: Sequence[Entity]) -> Scored:
    """One score for all the companies together. A fact among its inputs names them."""
    is_demo = companies[0].is_demo
    rows = _rows("developer_trust", [company.key for company in companies], is_demo=is_demo)
    tallies, projects = _tallies(rows), sum(row.projects for row in rows)
    if rows:
        rows[0].peer_class = inputs.band_of(projects)
    ids = [company.pk for company in companies]
    query = ProjectQuery(developer_ids=tuple(ids), is_demo=is_demo)
    facts = tally_facts(subject, query, ["projects_count"])
    if facts:
        facts.append(companies_fact(subject, ids, like=facts[0]))
    facts += tally_inputs(subject, tallies, query)
    outcome = formulas.developer_trust(tallies, projects=projects)
    return _placed("developer_trust", subject, outcome, facts, rows, is_demo=is_demo)


def project_trust(project: Project) -> Scored:
    if project.developer is None:
        return _lacking("developer_trust", project, "promoter")
    developer = project.developer.merged_into or project.developer
    return trust_of(developer.subject, [developer])


def risk_of(area: Area, *, is_demo: bool) -> Scored:
    rows = _rows("zone_risk", [area.subject.key], is_demo=is_demo)
    dossier = dossier_of(area.place.entity, attributes=inputs.ZONE_INPUTS) if area.place else None
    tallies, observed = _tallies(rows), inputs.zone_observed(dossier, timezone.localdate())
    query = ProjectQuery(area=area.subject.key, is_demo=is_demo)
    facts = [*tally_inputs(area.subject, tallies, query), *observed]
    outcome = inputs.zone_outcome(tallies, observed)
    return _placed("zone_risk", area.subject, outcome, facts, rows, is_demo=is_demo)


def project_risk(project: Project, area: Area | None) -> Scored:
    if area is None:
        return _lacking("zone_risk", project, "location")
    return risk_of(area, is_demo=project.is_demo)


def clarity_of(project: Project) -> Scored:
    entity = project.entity
    dossier = dossier_of(entity, attributes=formulas.TITLE_INPUTS)
    findings = inputs.facts_held(dossier, formulas.TITLE_INPUTS)
    rows = _rows("title_clarity", [entity.key], is_demo=entity.is_demo)
    outcome = inputs.title_outcome(findings)
    return _placed("title_clarity", entity.subject, outcome, findings, rows, is_demo=entity.is_demo)


def _rows(score_id: ScoreId, keys: Sequence[str], *, is_demo: bool) -> list[Score]:
    rows = Score.objects.filter(score_id=score_id, subject_key__in=keys, is_demo=is_demo)
    return list(rows.order_by("-projects", "subject_key"))


def _tallies(rows: Sequence[Score]) -> Tallies:
    return tallies_added(inputs.tallies_from_json(row.tallies) for row in rows)


def _placed(
    score_id: ScoreId,
    subject: Subject,
    outcome: Outcome,
    facts: list[Fact],
    rows: list[Score],
    *,
    is_demo: bool,
) -> Scored:
    value = outcome.value
    standing = standing_of(score_id, value, rows=rows) if rows and value is not None else None
    return scored(score_id, subject, outcome, inputs=facts, standing=standing, is_demo=is_demo)


def _lacking(score_id: ScoreId, project: Project, need: str) -> Scored:
    outcome = Outcome((), needs=(need,))
    return scored(score_id, project.entity.subject, outcome, is_demo=project.is_demo)
