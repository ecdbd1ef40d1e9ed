import datetime
from typing import Any

from django.db.models import Q
from django.http import Http404
from django_filters import CharFilter, ChoiceFilter, DateFilter
from pydantic import Field
from rest_framework.request import Request

from analytix.api.filters import AreaFilters
from analytix.api.views.profiles import Profile
from canonical.selectors.areas import Area
from documents.models.resolutions import Resolution
from documents.resolutions.classifier import Impact
from documents.selectors.resolution_facts import resolution_facts
from documents.selectors.resolutions import resolutions_bearing_on, resolutions_filter
from proppie.api.filters import FlagFilter, Rows
from proppie.api.lists import ListView, Paging, page_of
from proppie.api.scopes import Scope
from proppie.api.shapes import Shape
from proppie.api.views import ApiView, operation
from proppie.jsonlines import BadInputError


class GrRow(Shape):
    id: str = Field(description="The code that the state gives it.")
    date: datetime.date
    is_date_assumed: bool = Field(description="Its own date could not be read.")
    title: str | None
    is_title_machine_made: bool = Field(description="A machine translation, which may be wrong.")
    title_mr: str | None
    department: str | None
    summary: str | None = Field(description="Its own words, unchanged.")
    summary_page: int | None
    topic: str | None
    impact: str | None = Field(description="PropPie's reading of its direction, not the state's.")
    relevant: bool = Field(description="False for fund transfers, staffing and the like.")
    statewide: bool
    districts: list[str]
    source: str
    url: str | None
    demo: bool


class GrFilters(AreaFilters):
    naming = ("micromarket", "city", "district")

    department = CharFilter(method="by_words", help_text="Like Urban Development or Housing.")
    query = CharFilter(method="by_words", help_text="Words that it must hold, like ring road.")
    impact = ChoiceFilter(choices=[(each.value, each.value) for each in Impact])
    relevant = FlagFilter("is_relevant", help_text="True drops routine GRs, as the Broker does.")
    statewide = FlagFilter("is_statewide")
    date_from = DateFilter("date", "gte")
    date_to = DateFilter("date", "lte")
    known_on = DateFilter("date", "lte", help_text="Only those issued by this day.")

    def within(self, area: Area) -> Q:
        if area.place is None:
            raise BadInputError("GRs are matched to the gazetteer's places. Try `query`.")
        held = Resolution.objects.filter(is_demo=area.is_demo)
        return Q(pk__in=resolutions_bearing_on(held, place=area.place).values("pk"))

    def by_words(self, rows: Rows, name: str, value: str) -> Rows:
        return resolutions_filter(rows, **{name: value})


class ResolutionsView(ListView):
    """Government Resolutions, newest first. Only those imported: the state issues many more.

    A place is matched by its name, by a corridor that serves it, or by its planning authority.
    The `policy_feed` widget says which.
    """

    scope, row, filterset_class, dated_by = Scope.RECORDS, GrRow, GrFilters, "date"

    @operation(
        "List GRs",
        returns=page_of(GrRow),
        query=Paging,
        csv=True,
        example={"micromarket": "Rupakwadi"},
    )
    def get(self, request: Request, query: Paging) -> Any:
        held = Resolution.objects.select_related("source").defer("search_text", "listed")
        return self.listed(request, held, query, name="grs")

    def rows_of(self, objects: list[Resolution]) -> list[GrRow]:
        texts = ("title", "title_mr", "department", "summary", "topic", "impact", "url")
        return [
            GrRow(
                id=each.code,
                date=each.date,
                is_date_assumed=each.is_date_assumed,
                is_title_machine_made=each.is_title_machine_made,
                **{name: getattr(each, name) or None for name in texts},
                summary_page=each.summary_page,
                relevant=each.is_relevant,
                statewide=each.is_statewide,
                districts=each.districts,
                source=each.source.name,
                demo=each.is_demo,
            )
            for each in objects
        ]


class ResolutionView(ApiView):
    """Its title, date, summary and impact, each with the page that it stands on."""

    scope = Scope.RECORDS

    @operation("Get a GR", returns=Profile, example={"id": "199901010000000199"})
    def get(self, request: Request, id: str) -> Profile:
        if not (found := Resolution.objects.filter(code=id.removeprefix("gr:")).first()):
            raise Http404(f"No GR with the code {id!r} has been imported.")
        subject = found.subject.model_copy(update={"key": found.code})
        facts = resolution_facts(resolution=found, tie=None)
        return Profile.of(subject, facts, demo=found.is_demo, notes=[])
