"""The projects that a change could tie together or part, and what is needed to judge them."""

from collections.abc import Collection

from canonical.identity import UNNUMBERED, is_portal_key
from canonical.matching import Candidate
from canonical.models import Alias, Entity, Match, Observation
from canonical.models.observations import MATCHED_BY

_SAID = Observation.objects.filter(attribute__in=MATCHED_BY, qualifier="")
_PROJECTS = Entity.objects.filter(kind=Entity.Kind.PROJECT)


def unnumbered_near(*, entity_ids: Collection[int]) -> list[int]:
    """Projects with no RERA number whose verdict may turn on these entities, by pincode."""
    unnumbered = _PROJECTS.filter(key__startswith=UNNUMBERED)
    if not unnumbered.exists():
        return []
    matched = Match.objects.filter(target__id__any=entity_ids).values_list("entity", flat=True)
    near = unnumbered.filter(id__any={*_neighbours(entity_ids), *matched})
    ids = list(near.values_list("pk", flat=True))
    pincodes = _SAID.filter(entity__id__any=ids, attribute="pincode").values_list("entity", "text")
    pincode_of = dict(pincodes)
    return sorted(ids, key=lambda pk: (pincode_of.get(pk, ""), pk))


def candidates_around(*, project_ids: Collection[int], demo: bool) -> list[Candidate]:
    """These projects, and all that share a name, a pincode or a portal id with one of them."""
    entities = _PROJECTS.filter(id__any=_neighbours(project_ids), is_demo=demo)
    projects = {pk: Candidate(pk, key) for pk, key in entities.values_list("pk", "key")}
    for pk, name in Alias.objects.filter(entity__id__any=projects).values_list("entity", "key"):
        projects[pk].names.add(name)
    for pk, attribute, text, *snapshot in _SAID.filter(entity__id__any=projects).values_list(
        "entity", "attribute", "text", "source", "as_of"
    ):
        project = projects[pk]
        (project.pincodes if attribute == "pincode" else project.portal_ids).add(text)
        project.lists.add("portal" if is_portal_key(project.key) else tuple(snapshot))
    return list(projects.values())


def _neighbours(entity_ids: Collection[int]) -> set[int]:
    names = Alias.objects.filter(entity__id__any=entity_ids).values_list("key", flat=True)
    codes = _SAID.filter(entity__id__any=entity_ids).values_list("text", flat=True)
    return {
        *entity_ids,
        *Alias.objects.filter(key__any=set(names)).values_list("entity", flat=True),
        *_SAID.filter(text__any=set(codes)).values_list("entity", flat=True).distinct(),
    }
