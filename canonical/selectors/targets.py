"""What an `entity_id` stands for, where a tool takes a project, a developer or a place."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from django.db.models import Count
from django.utils.translation import gettext as _

from canonical.models import Entity, Listing, Place, Project
from canonical.selectors.areas import Area, area_find, area_of
from canonical.selectors.names import developer_match, entity_get, name_match
from canonical.selectors.places import places_in_pincode
from canonical.spelling import Likeness
from proppie.facts import Subject
from proppie.jsonlines import BadInputError

MOST_NAMED = 6


@dataclass(frozen=True)
class Companies:
    subject: Subject
    entities: tuple[Entity, ...]


Target = Project | Companies | Area


def target_find(text: str, *, developers_first: bool = False) -> Target:
    """A key, else a place, else a name. A name that several projects share is refused."""
    if entity := entity_get(key=text, kind=Entity.Kind.PROJECT):
        return _project([entity], text)
    if entity := entity_get(key=text, kind=Entity.Kind.DEVELOPER) if ":" in text else None:
        return Companies(entity.subject, (entity,))
    if developers_first and (companies := _companies(text)):
        return companies
    if area := area_find(text):
        return area
    projects = name_match(name=text, kind=Entity.Kind.PROJECT)
    if projects.likeness is not Likeness.EXACT and (companies := _companies(text)):
        return companies
    if projects.is_found:
        return _project(projects.entities, text)
    problem = f"No project, developer or place is known as {text!r}."
    similar = f" Similar: {_listed(projects.entities)}." if projects.entities else ""
    raise BadInputError(problem + similar)


def project_area(project: Project) -> Area | None:
    """The locality that its filing or its listings name, else its pincode's, else the pincode."""
    sharing = places_in_pincode(project.pincode) if project.pincode else []
    sharing = [place for place in sharing if place.entity.is_demo == project.is_demo]
    if place := project.place or _listed_in(project, sharing):
        return area_of(place)
    if len(sharing) == 1:
        return area_of(sharing[0])
    return area_find(project.pincode) if project.pincode else None


def area_around(key: str) -> Area | None:
    """A project's area, or its district if no deed, listing or GR can be filed under that area."""
    project = Project.objects.select_related("place__entity").filter(entity__key=key).first()
    if project is None:
        return None
    area = project_area(project)
    return area if area and area.place_ids() else area_find(f"{project.district} district")


def market_scopes(
    project: Project | None, area: Area | None
) -> list[tuple[Subject, dict[str, Any]]]:
    """Where to look for a price, the project first: each subject, and a `MarketQuery`'s fields."""
    scopes: list[tuple[Subject, dict[str, Any]]] = []
    if project:
        scopes.append((project.entity.subject, {"project_id": project.pk}))
    if area:
        scopes.append((area.subject, {"place_ids": area.place_ids()}))
    return scopes


def _listed_in(project: Project, places: Sequence[Place]) -> Place | None:
    by_pk = {place.pk: place for place in places}
    listings = Listing.objects.filter(project=project.pk, place__in=list(by_pk))
    named = list(listings.values_list("place").annotate(Count("pk")))
    return by_pk[named[0][0]] if len(named) == 1 else None


def _companies(name: str) -> Companies | None:
    match = developer_match(name=name)
    if not match.is_found:
        return None
    entities = tuple(each for each in match.entities if not each.is_demo) or match.entities
    if len(entities) == 1:
        return Companies(entities[0].subject, entities)
    return Companies(Subject(name=name, kind="developer", key="developers"), entities)


def _project(entities: Sequence[Entity], text: str) -> Project:
    if len(entities) > 1:
        raise BadInputError(
            f"{len(entities)} projects match {text!r}. Give the id of one: {_listed(entities)}."
        )
    projects = Project.objects.select_related("entity", "developer__merged_into", "place__entity")
    if project := projects.filter(entity=entities[0]).first():
        return project
    raise BadInputError(_("No filing has been imported for %s.") % entities[0].name)


def _listed(entities: Sequence[Entity]) -> str:
    first = sorted(entities, key=lambda entity: entity.key)[:MOST_NAMED]
    return ", ".join(f"{entity.name} ({entity.key})" for entity in first)
