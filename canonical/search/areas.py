from dataclasses import replace
from datetime import date

from django.db.models import QuerySet
from django.utils import timezone

from canonical.market.slices import Slice
from canonical.models import Entity, Transaction
from canonical.search.projects import entities_by_id
from canonical.search.scope import area_required, kept_apart, project_query
from canonical.search.shapes import SearchInput, SearchResult
from canonical.selectors.areas import Area, area_facts
from canonical.selectors.deeds import deed_facts, deed_subject, deeds_by_id
from canonical.selectors.market import MEASURES, market_facts, rows_nearest
from canonical.selectors.readings import dossier_of
from canonical.selectors.series import city_price_facts
from canonical.selectors.summaries import summary_of
from canonical.selectors.tallies import conditions, tally_facts
from proppie import catalogue
from proppie.facts import Fact, Subject
from proppie.jsonlines import BadInputError


def areas_search(request: SearchInput) -> SearchResult:
    result = SearchResult()
    for area in _areas(request):
        filters = request.filters.model_copy(
            update={"micromarket": area.subject.key, "bedrooms": None}
        )
        tallies = request.wanted(conditions(timezone.localdate()))
        facts = [*area_facts(area), *_medians(request, area.subject, place_ids=area.place_ids())]
        if tallies:
            facts += tally_facts(area.subject, kept_apart(project_query(filters, result)), tallies)
        if area.place:
            observed = request.wanted(key for key in catalogue.attributes() if key != "city_price")
            facts += dossier_of(area.place.entity, attributes=observed).facts()
        if request.wants("city_price") and (city := area.city()):
            facts += city_price_facts(city)
        result.add(area.subject, facts)
    result.total = len(result.results)
    return result


def transactions_search(request: SearchInput) -> SearchResult:
    """The newest deeds of a project or an area, and their medians. No party is ever named."""
    result, filters = SearchResult(), request.filters
    rows: QuerySet[Transaction] = Transaction.objects.filter(deed__in=["sale", "lease"])
    place_ids = None
    if request.entity_id:
        projects = entities_by_id(request.entity_id[:1], Entity.Kind.PROJECT, result)
        if not projects:
            return result
        rows = rows.filter(project=projects[0])
        result.facts += _medians(request, projects[0].subject, project_id=projects[0].pk)
    else:
        area = _areas(request)[0]
        place_ids = tuple(area.place_ids())
        rows = rows.filter(place__in=place_ids)
        result.facts += _medians(request, area.subject, place_ids=place_ids)
    rows = rows.filter(filters.on_deeds(), left_out="")
    if place_ids is None or filters.min_price or filters.max_price:
        result.total = rows.count()
    else:
        sales = Slice(
            measure="sale_price", place_ids=place_ids, start=filters.date_from, end=filters.date_to
        )
        result.total = summary_of(sales).n + summary_of(replace(sales, measure="lease_rent")).n
    ids = rows_nearest(
        rows.values_list("pk", flat=True),
        day=min(filters.date_to or date.max, timezone.localdate()),
        count=request.offset + request.limit,
    )[request.offset :]
    deeds = deeds_by_id(ids)
    for pk in ids:
        result.add(deed_subject(deeds[pk]), deed_facts(deeds[pk]))
    return result


def _areas(request: SearchInput) -> list[Area]:
    filters = request.filters
    named = filters.micromarket or filters.name or filters.pincode or filters.district
    if not (request.entity_id or named):
        raise BadInputError("Name the place in entity_id or filters.micromarket.")
    if len(request.entity_id) > 10:
        raise BadInputError("Ask about at most 10 places at once.")
    return [area_required(name) for name in request.entity_id or [named]]


def _medians(request: SearchInput, subject: Subject, **where: object) -> list[Fact]:
    filters = request.filters
    measures = request.wanted(MEASURES)
    if request.entity_type == "transaction":
        measures = [measure for measure in measures if measure.startswith("registered")]
    return market_facts(
        subject,
        measures=measures,
        bedrooms=filters.bedrooms,
        start=filters.date_from,
        end=filters.date_to,
        **where,
    )
