"""Government Resolutions that bear on a place, newest first."""

from datetime import date

from django.db.models import Max, Min, Q, QuerySet

from analytix.widgets.drills import resolution_drill
from analytix.widgets.figures import Count, Policy
from analytix.widgets.work import WHOLE, Ask, NothingToShowError, Worked, window_of
from canonical.models import Place
from canonical.selectors.targets import project_area
from documents.models.resolutions import Resolution
from documents.selectors import resolutions as selectors

GRS_SHOWN = 20
NOTES = (
    "Only GRs that were imported are counted, and the state issues many more.",
    "Routine GRs, such as fund transfers and staffing, are left out.",
)


def policy_feed(ask: Ask) -> Worked:
    place = _place(ask)
    held = selectors.resolutions_held(demo=ask.scope.is_demo).filter(date__lte=ask.today)
    bearing = held.filter(is_relevant=True)
    if place:
        bearing = selectors.resolutions_bearing_on(bearing, place=place)
    # The `gr` tool counts the day that lies `days` back, and the two must agree.
    start, end = ask.days_back(
        lambda: _dates(bearing)[1], days=ask.query.days and ask.query.days + 1
    )
    found = bearing.filter(date__range=(start or date.min, end)).order_by("-date", "-code")
    listed = list(found.values_list("pk", "date", "source__name"))
    if not listed:
        raise NothingToShowError(
            f"No GR that was imported bears on {place or ask.scope.name} in this window."
            if held.exists()
            else f"No Government Resolution dated by {ask.today} has been imported.",
            window=window_of(start, end),
            available=window_of(*_dates(bearing)),
        )
    wanted = [pk for pk, _, _ in ask.page(listed, limit=GRS_SHOWN)]
    shown = Resolution.objects.filter(id__any=wanted).defer("search_text", "listed")
    if place:
        shown = shown.prefetch_related("places")
    return Worked(
        rows=[_figure(each, place) for each in shown],
        summary=Count(key=WHOLE, n=len(listed), status="ok"),
        drill=lambda key: resolution_drill(found.filter(Q() if key == WHOLE else Q(code=key))),
        basis="resolutions",
        sources={source for _, _, source in listed},
        as_of=listed[0][1],
        confidence=1,
        window=window_of(start or listed[-1][1], end),
        total_rows=len(listed),
        notes=[*NOTES, *([f"GRs for the whole state also apply in {place}."] if place else [])],
    )


def _place(ask: Ask) -> Place | None:
    project, area = ask.scope.project, ask.scope.area
    if not (project or area):
        return None
    area = project_area(project) if project else area
    if area is None or area.place is None:
        raise NothingToShowError(
            f"GRs are matched to the gazetteer's places, and {ask.scope.name} is not tied to just "
            "one of them. Ask for a micromarket, city or district."
        )
    return area.place


def _dates(resolutions: QuerySet[Resolution]) -> tuple[date | None, date | None]:
    ends = resolutions.aggregate(first=Min("date"), last=Max("date"))
    return ends["first"], ends["last"]


def _figure(resolution: Resolution, place: Place | None) -> Policy:
    tie = selectors.resolution_tie(resolution=resolution, place=place) if place else None
    return Policy(
        key=resolution.code,
        n=1,
        status="ok",
        date=resolution.date,
        title=resolution.title,
        title_is_machine_made=resolution.is_title_machine_made,
        title_mr=resolution.title_mr,
        department=resolution.department,
        topic=resolution.topic,
        impact=resolution.impact,
        matched_by=tie.basis.value if tie else "",
        matched=tie.name if tie else "",
        summary=resolution.summary,
        source_url=resolution.url,
    )
