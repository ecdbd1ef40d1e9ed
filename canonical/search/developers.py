from django.utils import timezone
from django.utils.translation import gettext as _

from canonical.models import Entity
from canonical.search.projects import entities_by_id
from canonical.search.scope import developers_named, kept_apart, project_query
from canonical.search.shapes import SearchInput, SearchResult
from canonical.selectors.names import developer_match
from canonical.selectors.readings import dossiers_of
from canonical.selectors.tallies import companies_fact, conditions, tally_facts
from proppie.facts import Subject
from proppie.jsonlines import BadInputError


def developers_search(request: SearchInput) -> SearchResult:
    """One portfolio, covering every company that was named. Its facts say which those are."""
    result, filters = SearchResult(), request.filters
    name = filters.name or filters.developer
    if request.entity_id:
        companies = entities_by_id(request.entity_id, Entity.Kind.DEVELOPER, result)
    elif name:
        companies = list(developers_named(name, result))
    else:
        raise BadInputError("Name the developer in entity_id or filters.name.")
    if not companies:
        return result
    subject = companies[0].subject
    if len(companies) > 1:
        # A name is trusted as data, so it must be one that the register bears out.
        is_brand = bool(name) and set(companies) <= set(developer_match(name=name).entities)
        shown = name if is_brand else _("%s and others") % companies[0].name
        subject = Subject(name=shown, kind="developer", key="developers")
        result.notes.append(_("The register does not say whether these companies are related."))
    ids = tuple(company.pk for company in companies)
    query = project_query(filters.model_copy(update={"developer": ""}), result)
    query = kept_apart(query.model_copy(update={"developer_ids": ids}))
    facts = tally_facts(subject, query, request.wanted(conditions(timezone.localdate())))
    if facts:
        roots = set(query.rows().values_list("developer", flat=True))
        facts.append(companies_fact(subject, roots, like=facts[0]))
    for dossier in dossiers_of(companies, attributes=request.attributes_requested or None):
        facts += dossier.facts()
    result.add(subject, facts)
    result.total = 1
    return result
