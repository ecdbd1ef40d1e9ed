"""Which project, developer or place a query means. A name that could mean several is refused."""

from collections.abc import Iterable
from datetime import date

from canonical.models import Entity, Project
from canonical.selectors.areas import Area, area_find
from canonical.selectors.names import developer_match, entity_get, name_match
from canonical.selectors.projects import project_facts
from canonical.selectors.readings import Dossier, dossier_of
from canonical.selectors.targets import MOST_NAMED, Companies, target_find
from proppie import formats
from proppie.facts import Fact
from proppie.jsonlines import BadInputError

MOST_COMPANIES = 60


def project_named(text: str) -> Project:
    keyed = entity_get(key=text, kind=Entity.Kind.PROJECT)
    if keyed is None:
        match = name_match(name=text, kind=Entity.Kind.PROJECT)
        if not match.is_found:
            raise _unknown("project", text, match.entities)
        if len(match.entities) > 1:
            raise BadInputError(
                f"project: {len(match.entities)} projects match {text!r}. "
                f"Give the id of one: {_listed(match.entities)}."
            )
        keyed = match.entities[0]
    project = target_find(keyed.key)
    assert isinstance(project, Project)
    return project


def companies_named(text: str) -> Companies:
    keyed = entity_get(key=text, kind=Entity.Kind.DEVELOPER) if ":" in text else None
    if not (keyed or (match := developer_match(name=text)).is_found):
        raise _unknown("developer", text, match.entities)
    found = target_find(text, developers_first=True)
    assert isinstance(found, Companies)
    if len(found.entities) > MOST_COMPANIES:
        raise BadInputError(
            f"developer: over {MOST_COMPANIES} companies begin with {text!r}. Be more exact."
        )
    return found


def area_named(text: str) -> Area:
    if area := area_find(text):
        return area
    raise _unknown("micromarket", text, ())


def dossier_known(project: Project, known_on: date | None) -> Dossier:
    dossier = dossier_of(project.entity, known_on=known_on)
    if known_on and not dossier.observations:
        raise nothing_known(project.entity.name, known_on)
    return dossier


def facts_by_attribute(dossier: Dossier) -> dict[str, Fact]:
    """The current value of each attribute that describes the whole project."""
    return {fact.attribute: fact for fact in reversed(project_facts(dossier)) if not fact.qualifier}


def nothing_known(name: str, known_on: date) -> BadInputError:
    day = formats.day(known_on)
    return BadInputError(f"known_on: no record of {name} is dated on or before {day}.")


def _unknown(field: str, text: str, similar: tuple[Entity, ...]) -> BadInputError:
    hint = f" Similar: {_listed(similar)}." if similar else ""
    return BadInputError(f"{field}: no {field} is known as {text!r}.{hint}")


def _listed(entities: Iterable[Entity]) -> str:
    first = sorted(entities, key=lambda entity: entity.key)[:MOST_NAMED]
    return ", ".join(f"{entity.name} ({entity.key})" for entity in first)
