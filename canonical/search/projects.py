from django.utils.translation import gettext as _

from canonical.models import Entity, Listing, Transaction
from canonical.search.scope import area_required, entities_found, kept_apart, project_query
from canonical.search.shapes import SearchInput, SearchResult
from canonical.selectors.areas import area_facts
from canonical.selectors.market import MEASURES, market_facts
from canonical.selectors.names import entities_get, name_match
from canonical.selectors.projects import DERIVED_FROM, project_facts
from canonical.selectors.readings import dossiers_of
from canonical.selectors.tallies import tally_facts
from proppie.facts import Subject


def projects_search(request: SearchInput) -> SearchResult:
    result = SearchResult()
    if request.entity_id:
        entities = entities_by_id(request.entity_id, Entity.Kind.PROJECT, result)
        result.total = len(entities)
    else:
        entities = _filtered(request, result)
    priced = _with_market_rows(entities)
    wanted = request.attributes_requested
    for dossier in dossiers_of(entities, attributes={*wanted, *DERIVED_FROM} if wanted else None):
        entity = dossier.entity
        facts = [fact for fact in project_facts(dossier) if request.wants(fact.attribute)]
        facts += market_facts(
            entity.subject,
            measures=[
                key for key in request.wanted(MEASURES) if entity.pk in priced[MEASURES[key][0]]
            ],
            project_id=entity.pk,
            bedrooms=request.filters.bedrooms,
        )
        result.add(entity.subject, facts)
    return result


def entities_by_id(keys: list[str], kind: str, result: SearchResult) -> list[Entity]:
    found = entities_get(keys=keys, kind=kind)
    result.notes += [
        _("No %(kind)s has the id %(key)s.") % {"kind": kind, "key": key}
        for key, entity in found.items()
        if entity is None
    ]
    return list(dict.fromkeys(filter(None, found.values())))


def _filtered(request: SearchInput, result: SearchResult) -> list[Entity]:
    filters = request.filters
    query = project_query(filters, result)
    if filters.name:
        match = name_match(name=filters.name, kind=Entity.Kind.PROJECT)
        named = entities_found(filters.name, match, result)
        query = query.model_copy(update={"entity_ids": tuple(entity.pk for entity in named)})
    query = kept_apart(query)
    subject = Subject(name=_("this search"), kind="search")
    if where := filters.micromarket or filters.pincode or filters.district:
        area = area_required(where)
        subject = area.subject
        result.facts += area_facts(area)
    tallies = ["projects_matching", *(["projects_unpriced"] if query.needs_listings else [])]
    result.facts += tally_facts(subject, query, tallies)
    matching = result.fact("projects_matching")
    result.total = matching.sample.n if matching and matching.sample else 0
    page = query.ordered(request.order)[request.offset : request.offset + request.limit]
    return [project.entity for project in page]


def _with_market_rows(entities: list[Entity]) -> dict[type, set[int]]:
    """Most projects have no deed or listing, and need no median looked for."""
    return {
        model: set(model.objects.filter(project__in=entities).values_list("project", flat=True))
        for model in (Listing, Transaction)
    }
