"""Keep the stored scores level with the store.

A write only notes that they are behind. A worker then rebuilds them, or else the next reader does.
"""

import json
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from datetime import date
from typing import NamedTuple

from django.utils import timezone

from canonical.models import Entity, Observation, Place, Project, Score, ScoreBacklog
from canonical.scoring import formulas, inputs
from canonical.scoring.parts import VERSIONS
from canonical.scoring.records import Norms, ProjectRecord, Tallies, tallies_added
from canonical.selectors.areas import area_of
from canonical.selectors.readings import Dossier, dossiers_of
from canonical.selectors.track_records import project_records
from canonical.services.bulk import rows_copy
from proppie.capacity import sole_transaction


class _Row(NamedTuple):
    score_id: str
    subject_key: str
    value: int | None
    district: str
    peer_class: str
    projects: int
    tallies: Tallies


def scores_outdate() -> None:
    """Call in the transaction of any write that a score reads."""
    ScoreBacklog.objects.create()


def scores_refresh() -> bool:
    """Rebuild the scores if they are behind, and say whether they were."""
    today = timezone.localdate()
    edition = f"{'.'.join(VERSIONS.values())} {today}"
    if _are_current(edition):
        return False
    with sole_transaction("canonical.scores"):
        if _are_current(edition):
            return False
        # Read first: a write that commits from here on keeps its note, and gets its own rebuild.
        noted = list(ScoreBacklog.objects.values_list("pk", flat=True))
        rows = [
            (*row[:-1], json.dumps(row.tallies, default=date.isoformat), is_demo, edition)
            for is_demo in (False, True)
            for row in _rows(is_demo=is_demo, today=today)
        ]
        Score.objects.all().delete()
        rows_copy(model=Score, columns=(*_Row._fields, "is_demo", "edition"), rows=rows)
        ScoreBacklog.objects.filter(pk__in=noted).delete()
    return True


def _are_current(edition: str) -> bool:
    stored = Score.objects.order_by("pk").values_list("edition", flat=True).first()
    return stored == edition and not ScoreBacklog.objects.exists()


def _rows(*, is_demo: bool, today: date) -> Iterator[_Row]:
    projects = list(project_records(Project.objects.filter(is_demo=is_demo)))
    norms = Norms.of(projects)
    yield from developer_rows(projects, norms)
    yield from _zone_rows(projects, norms, is_demo=is_demo, today=today)
    for dossier in _dossiers(formulas.TITLE_INPUTS, kind=Entity.Kind.PROJECT, is_demo=is_demo):
        outcome = inputs.title_outcome(inputs.facts_held(dossier, formulas.TITLE_INPUTS))
        project = getattr(dossier.entity, "project", None)
        district = project.district if project else ""
        yield _Row("title_clarity", dossier.entity.key, outcome.value, district, "", 1, {})


def developer_rows(projects: Sequence[ProjectRecord], norms: Norms) -> Iterator[_Row]:
    portfolios = defaultdict(list)
    for project in projects:
        if project.developer_id and project.is_numbered:
            portfolios[project.developer_id].append(project)
    for pk, key in Entity.objects.filter(id__any=portfolios).values_list("pk", "key"):
        own = portfolios[pk]
        tallies = tallies_added(norms.tallies(project, in_district=True) for project in own)
        tallies.pop("unsold", None)
        value = formulas.developer_trust(tallies, projects=len(own)).value
        band = inputs.band_of(len(own))
        yield _Row("developer_trust", key, value, _home(own), band, len(own), tallies)


def _zone_rows(
    projects: Sequence[ProjectRecord], norms: Norms, *, is_demo: bool, today: date
) -> Iterator[_Row]:
    measured = {project.id: norms.tallies(project, in_district=False) for project in projects}
    found_by: dict[object, list[ProjectRecord]] = defaultdict(list)
    for project in projects:
        for where in (project.district, project.pincode, project.place_id):
            found_by[where].append(project)
    dossiers = _dossiers(inputs.ZONE_INPUTS, kind=Entity.Kind.PLACE, is_demo=is_demo)
    dossier_by_key = {dossier.entity.key: dossier for dossier in dossiers}

    def row(key: str, level: str, wheres: Iterable[object]) -> _Row:
        own = list({each.id: each for where in wheres for each in found_by[where]}.values())
        tallies = tallies_added(measured[project.id] for project in own)
        tallies.pop("complaints", None)
        # Where only the list of revoked projects gives statuses, there is no share to speak of.
        if all(project.status in ("", "revoked") for project in own):
            tallies.pop("lapses", None)
        observed = inputs.zone_observed(dossier_by_key.get(key), today)
        value = inputs.zone_outcome(tallies, observed).value
        return _Row("zone_risk", key, value, _home(own), level, len(own), tallies)

    for place in Place.objects.filter(entity__is_demo=is_demo).select_related("entity"):
        area = area_of(place)
        yield row(area.subject.key, place.level, area.districts or (*area.pincodes, place.pk))
    for pincode in {project.pincode for project in projects} - {""}:
        yield row(f"pincode:{pincode}", "pincode", [pincode])


def _dossiers(attributes: Sequence[str], *, kind: str, is_demo: bool) -> list[Dossier]:
    observed = Observation.objects.filter(attribute__in=attributes).values("entity")
    entities = Entity.objects.filter(pk__in=observed, kind=kind, is_demo=is_demo)
    roots = {each.merged_into or each for each in entities.select_related("merged_into", "project")}
    return dossiers_of(roots, attributes=attributes) if roots else []


def _home(projects: Iterable[ProjectRecord]) -> str:
    districts = Counter(project.district for project in projects if project.district)
    return max(sorted(districts), key=districts.__getitem__, default="")
