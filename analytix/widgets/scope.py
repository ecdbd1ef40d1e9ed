"""What a query's names stand for. They are matched as the Broker matches them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from rapidfuzz import fuzz, process

from analytix.widgets.results import Named
from canonical.models import Alias, Entity, Place, Project
from canonical.selectors.areas import Area, area_find
from canonical.selectors.names import developer_match, entity_get, name_match
from canonical.selectors.places import post_offices_named
from canonical.spelling import Likeness
from canonical.stamps import Stamps
from proppie.jsonlines import BadInputError
from proppie.text import name_key

NAME_FIELDS = ("micromarket", "city", "district", "developer", "project")
MOST_CANDIDATES = 10
# A word that starts more companies' names than this, such as Sai, is no one's brand.
MOST_COMPANIES = 40
SIMILAR_ENOUGH = 70
STATE = Named(kind="state", key="maharashtra", name="Maharashtra")
DEMO_STATE = Named(kind="state", key="demo", name="the demo data")


class UnclearNameError(BadInputError):
    def __init__(self, field: str, problem: str, candidates: Sequence[Named] = ()) -> None:
        self.field, self.candidates = field, list(candidates[:MOST_CANDIDATES])
        listed = ", ".join(f"{each.name} ({each.key})" for each in self.candidates)
        super().__init__(f"{field}: {problem}" + (f" Did you mean: {listed}?" if listed else ""))


@dataclass(frozen=True)
class Scope:
    named: tuple[Named, ...]
    is_demo: bool
    area: Area | None
    # None is the whole state.
    place_ids: tuple[int, ...] | None
    developers: tuple[Entity, ...]
    project: Project | None
    notes: tuple[str, ...]

    @property
    def name(self) -> str:
        if self.project:
            return str(self.project.entity.name)
        if not self.developers:
            return self.named[0].name
        others = " and companies of like name" if len(self.developers) > 1 else ""
        where = f" in {self.named[0].name}" if self.area else ""
        return f"{self.developers[0].name}{others}{where}"


# `store` changes with every write, so a name is never read against an outdated store.
@lru_cache(maxsize=2_048)
def scope_of(
    store: Stamps,
    *,
    micromarket: str = "",
    city: str = "",
    district: str = "",
    developer: str = "",
    project: str = "",
    demo: bool = False,
) -> Scope:
    notes: list[str] = []
    area = None
    for field, name in (("district", district), ("city", city), ("micromarket", micromarket)):
        area = _area(field, name, within=area, notes=notes) if name else area
    developers = _developers(developer, notes) if developer else ()
    found = _project(project, area, developers, notes) if project else None
    place_ids = tuple(area.place_ids()) if area else None
    if found or developers:
        demo = found.is_demo if found else developers[0].is_demo
    elif area:
        demo = _is_demo(area, place_ids or ())
    named = [*([_area_named(area)] if area else []), *_named(developers)]
    named += _named([found.entity] if found else [])
    everywhere = (DEMO_STATE if demo else STATE,)
    return Scope(tuple(named) or everywhere, demo, area, place_ids, developers, found, tuple(notes))


def _area(field: str, name: str, *, within: Area | None, notes: list[str]) -> Area:
    says_level = field != "district" or ":" in name or "district" in name.lower()
    area = area_find(name if says_level else f"{name} district")
    if area is None or (field == "district" and not area.districts):
        level = Place.Level.DISTRICT if field == "district" else None
        problem = f"no {level or 'place'} in Maharashtra is known as {name!r}."
        raise UnclearNameError(field, problem, _places_like(name, level))
    wider = set(within.place.districts) if within and within.place else set()
    if area.subject.key.startswith("village:"):
        return _village(field, area, wider)
    if within and wider and area.place and not wider & set(area.place.districts):
        raise UnclearNameError(field, f"{area.subject.name} is not in {within.subject.name}.")
    if name != area.subject.key and name_key(name) not in name_key(area.subject.name):
        notes.append(f"“{name}” is read as {area.subject.name}.")
    return area


def _village(field: str, area: Area, districts: set[str]) -> Area:
    offices = post_offices_named(area.subject.name)
    fitting = [each for each in offices if not districts or each.district in districts]
    if len({each.district for each in fitting}) == 1:
        return Area(area.subject, pincodes=tuple(each.pincode for each in fitting))
    candidates = [
        Named(kind="pincode", key=f"pincode:{each.pincode}", name=f"{each.name}, {each.district}")
        for each in fitting or offices
    ]
    problem = "is in several districts" if fitting else "is not in that district"
    raise UnclearNameError(field, f"{area.subject.name} {problem}.", candidates)


def _places_like(name: str, level: str | None) -> list[Named]:
    aliases = Alias.objects.filter(entity__place__level__in=[level] if level else Place.Level)
    rows = list(aliases.values_list("key", "entity__place__level", "entity__key", "entity__name"))
    alike = process.extract(
        name_key(name), [row[0] for row in rows], scorer=fuzz.ratio, score_cutoff=SIMILAR_ENOUGH
    )
    places = dict.fromkeys(rows[index][1:] for _, _, index in alike)
    return [Named(kind=kind, key=key, name=title) for kind, key, title in places]


def _developers(name: str, notes: list[str]) -> tuple[Entity, ...]:
    if ":" in name and (keyed := entity_get(key=name, kind=Entity.Kind.DEVELOPER)):
        return (keyed,)
    match = developer_match(name=name)
    found = [each for each in match.entities if not each.is_demo] or list(match.entities)
    found.sort(key=lambda each: each.key)
    if not match.is_found:
        raise UnclearNameError("developer", f"none is known as {name!r}.", _named(found))
    if len(found) > MOST_COMPANIES:
        problem = f"{len(found)} companies have names like {name!r}."
        raise UnclearNameError("developer", problem, _named(found))
    if len(found) > 1:
        notes.append(f"“{name}” covers {len(found)} companies, matched by their names alone.")
    elif name_key(name) != name_key(found[0].name):
        notes.append(f"“{name}” is read as {found[0].name}.")
    return tuple(found)


def _project(
    name: str, area: Area | None, developers: Sequence[Entity], notes: list[str]
) -> Project:
    keyed = entity_get(key=name, kind=Entity.Kind.PROJECT)
    match = None if keyed else name_match(name=name, kind=Entity.Kind.PROJECT)
    if match and not match.is_found:
        raise UnclearNameError("project", f"none is known as {name!r}.", _named(match.entities))
    projects = Project.objects.select_related("entity", "place__entity").order_by("entity__key")
    projects = projects.filter(entity__in=match.entities if match else [keyed])
    if len(found := list(projects)) > 1:
        fitting = projects.filter(area.projects_filter()) if area else projects
        found = list(fitting.filter(developer__in=developers) if developers else fitting)
    if len(found) != 1:
        problem = f"{len(found) or 'no'} projects match {name!r}."
        raise UnclearNameError("project", problem, _projects_named(found or projects))
    if match and match.likeness is not Likeness.EXACT:
        notes.append(f"“{name}” is read as {found[0].entity.name}.")
    return found[0]


def _is_demo(area: Area, place_ids: Sequence[int]) -> bool:
    if area.place:
        return area.is_demo
    return set(Entity.objects.filter(pk__in=place_ids).values_list("is_demo", flat=True)) == {True}


def _area_named(area: Area) -> Named:
    is_pincode = area.subject.key.startswith("pincode:")
    kind: Any = area.place.level if area.place else "pincode" if is_pincode else "micromarket"
    return Named(kind=kind, key=area.subject.key, name=area.subject.name)


def _named(entities: Iterable[Any]) -> list[Named]:
    return [Named(kind=each.kind, key=each.key, name=each.name) for each in entities]


def _projects_named(projects: Iterable[Project]) -> list[Named]:
    """Namesakes are told apart by where they are."""
    return [
        Named(
            kind="project",
            key=each.entity.key,
            name=f"{each.entity.name}, {each.district} {each.pincode}".strip(", "),
        )
        for each in projects
    ]
