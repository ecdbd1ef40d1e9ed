"""Projects and developers, from the MahaRERA register."""

from datetime import date
from typing import Any, get_args

from django.db.models import Exists, OuterRef, Q
from django.http import Http404
from django_filters import CharFilter, DateFilter, MultipleChoiceFilter
from pydantic import Field
from rest_framework.request import Request

from analytix.api.filters import AreaFilters, entities_named
from analytix.api.views.profiles import AsKnown, Profile, entity_or_404
from analytix.models import ProjectState
from analytix.services.register import register_refresh
from analytix.tools.narratives import delay_forensics
from canonical.models import Entity, Project
from canonical.projection import COMPLETION_DATES
from canonical.search.shapes import Status
from canonical.selectors.areas import Area
from canonical.selectors.projects import project_facts
from canonical.selectors.readings import Dossier, dossier_of, dossiers_of
from proppie.api.filters import FlagFilter, Rows
from proppie.api.lists import ListView, Paging, page_of
from proppie.api.scopes import Scope
from proppie.api.shapes import Shape, SourcedDate, SourcedNumber, SourcedText
from proppie.api.views import ApiView, operation

STATUSES = get_args(get_args(Status)[0])
FILED = ("registration_status", "units_total", "units_booked", "complaints_count")


class PagingAsKnown(Paging, AsKnown):
    pass


class ProjectRow(Shape):
    id: str = Field(description="Its RERA number, if it has one.")
    name: str
    rera_number: str | None = Field(description="A row with none may repeat a numbered project.")
    developer_id: str | None
    developer: str | None
    district: str | None
    pincode: str | None
    project_type: str | None
    demo: bool
    registration_status: SourcedText | None
    completion_date_proposed: SourcedDate | None
    completion_date: SourcedDate | None = Field(
        description="The last date filed. One in the past does not prove delay."
    )
    units_total: SourcedNumber | None
    units_booked: SourcedNumber | None
    complaints_count: SourcedNumber | None


class ProjectFilters(AreaFilters):
    naming = ("name", "developer", "micromarket", "city", "district")

    name = CharFilter(method="by_name", help_text="In either script; a small misspelling is read.")
    developer = CharFilter(method="by_developer", help_text="An id, a company, or a brand.")
    segment = CharFilter(method="by_segment", help_text="Like residential, commercial or plots.")
    status = MultipleChoiceFilter(
        "registration_status",
        choices=[(each, each) for each in STATUSES],
        distinct=False,
        help_text="The last one known. Most exports give none.",
    )
    completion_from = DateFilter("completion_date", "gte")
    completion_to = DateFilter("completion_date", "lte")
    with_complaints = FlagFilter(
        method="by_complaints", help_text="False includes those whose count is unknown."
    )

    def within(self, area: Area) -> Q:
        return area.projects_filter()

    def by_name(self, rows: Rows, name: str, value: str) -> Rows:
        return rows.filter(entity__in=entities_named(value, kind=Entity.Kind.PROJECT))

    def by_developer(self, rows: Rows, name: str, value: str) -> Rows:
        return rows.filter(developer__in=entities_named(value, kind=Entity.Kind.DEVELOPER))

    def by_segment(self, rows: Rows, name: str, value: str) -> Rows:
        return rows.filter(project_type__icontains=value.removesuffix("s"))

    def by_complaints(self, rows: Rows, name: str, value: bool) -> Rows:
        return (rows.filter if value else rows.exclude)(complaints_count__gt=0)


class ProjectsView(ListView):
    """In the order in which they were imported, which is no ranking."""

    scope, row, filterset_class = Scope.RECORDS, ProjectRow, ProjectFilters

    @operation(
        "List projects",
        returns=page_of(ProjectRow),
        query=PagingAsKnown,
        csv=True,
        example={"micromarket": "Rupakwadi"},
    )
    def get(self, request: Request, query: PagingAsKnown) -> Any:
        self.known_on = query.known_on
        projects = _projects(query.known_on).select_related("entity", "developer")
        return self.listed(request, projects, query, name="projects")

    def rows_of(self, objects: list[Project]) -> list[ProjectRow]:
        entities = [project.entity for project in objects]
        dossiers = dossiers_of(
            entities, attributes=[*FILED, *COMPLETION_DATES], qualifier="", known_on=self.known_on
        )
        return list(map(_project_row, objects, dossiers))


class ProjectView(ApiView):
    """Every value on record, each with its source. Where sources disagree, all are given."""

    scope = Scope.RECORDS

    @operation("Get a project", returns=Profile, query=AsKnown, example={"id": "P00000000001"})
    def get(self, request: Request, id: str, query: AsKnown) -> Profile:
        project = entity_or_404(id, kind=Entity.Kind.PROJECT)
        if query.known_on is None:
            return Profile.searched("project", project.subject, demo=project.is_demo)
        dossier = dossier_of(project, known_on=query.known_on)
        if not dossier.observations:
            raise Http404(f"No record of {project.key} is dated on or before {query.known_on}.")
        notes = ["Filings only. The price widgets give prices as known on a day."]
        facts = project_facts(dossier)
        return Profile.of(project.subject, facts, demo=project.is_demo, notes=notes)


class DeveloperRow(Shape):
    id: str
    name: str
    demo: bool


class DeveloperFilters(AreaFilters):
    naming = ("name", "micromarket", "city", "district")

    name = CharFilter(method="by_name", help_text="A company, or a brand that several share.")
    known_on = DateFilter(method="by_known_on", help_text="Those with a filing dated by this day.")

    def within(self, area: Area) -> Q:
        return Q(Exists(self._own_projects().filter(area.projects_filter())))

    def by_known_on(self, rows: Rows, name: str, value: date) -> Rows:
        return rows.filter(Exists(self._own_projects()))

    def _own_projects(self) -> Rows:
        return _projects(self.form.cleaned_data["known_on"]).filter(developer=OuterRef("pk"))

    def by_name(self, rows: Rows, name: str, value: str) -> Rows:
        companies = entities_named(value, kind=Entity.Kind.DEVELOPER)
        return rows.filter(pk__in=[company.pk for company in companies])


class DevelopersView(ListView):
    """Promoter companies. The `developer_league` widget compares their records."""

    scope, row, filterset_class = Scope.RECORDS, DeveloperRow, DeveloperFilters

    @operation(
        "List developers",
        returns=page_of(DeveloperRow),
        query=Paging,
        csv=True,
        example={"micromarket": "Rupakwadi"},
    )
    def get(self, request: Request, query: Paging) -> Any:
        companies = Entity.objects.filter(kind=Entity.Kind.DEVELOPER, merged_into=None)
        return self.listed(request, companies, query, name="developers")

    def rows_of(self, objects: list[Entity]) -> list[DeveloperRow]:
        return [DeveloperRow(id=each.key, name=each.name, demo=each.is_demo) for each in objects]


class DeveloperView(ApiView):
    """Counts over its projects, and the spellings of its name that they cover."""

    scope = Scope.RECORDS

    @operation(
        "Get a developer",
        returns=Profile,
        query=AsKnown,
        example={"id": "developer:demo:aabhasiinfraprivatelimited"},
    )
    def get(self, request: Request, id: str, query: AsKnown) -> Profile:
        company = entity_or_404(id, kind=Entity.Kind.DEVELOPER)
        if query.known_on is None:
            return Profile.searched("developer", company.subject, demo=company.is_demo)
        found = delay_forensics({"developer": company.key, "known_on": query.known_on})
        facts = [fact for fact in found.facts if fact.subject == found.subject]
        notes = ["Its filings by that day, as delay forensics reads them.", *found.figures.unknown]
        return Profile.of(company.subject, facts, demo=company.is_demo, notes=notes)


def _projects(known_on: date | None) -> Rows:
    """A past day's rows have the same columns as today's."""
    if known_on is None:
        return Project.objects.all()
    register_refresh()
    return ProjectState.objects.filter(as_of__lte=known_on, until__gt=known_on)


def _project_row(project: Project, dossier: Dossier) -> ProjectRow:
    developer, completion = project.developer, dossier.completion
    return ProjectRow(
        id=project.entity.key,
        name=project.entity.name,
        rera_number=project.rera_number or None,
        developer_id=developer.key if developer else None,
        developer=developer.name if developer else None,
        district=project.district or None,
        pincode=project.pincode or None,
        project_type=project.project_type or None,
        demo=project.is_demo,
        registration_status=SourcedText.of(dossier.fact("registration_status")),
        completion_date_proposed=SourcedDate.of(dossier.fact("completion_date_proposed")),
        completion_date=SourcedDate.of(dossier.facts_of(completion)[0] if completion else None),
        units_total=SourcedNumber.of(dossier.fact("units_total")),
        units_booked=SourcedNumber.of(dossier.fact("units_booked")),
        complaints_count=SourcedNumber.of(dossier.fact("complaints_count")),
    )
