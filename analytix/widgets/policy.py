"""Government Resolutions that bear on a place, newest first."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import date

from analytix.widgets.drills import resolution_drill
from analytix.widgets.evidence import Drill
from analytix.widgets.figures import Count, Policy
from analytix.widgets.work import WHOLE, Ask, NothingToShowError, Worked, window_of
from canonical.models import Place, Source
from canonical.selectors.targets import project_area
from canonical.stamps import until_changed
from documents.models.resolutions import Resolution, ResolutionPlace
from documents.selectors import resolutions as selectors

GRS_SHOWN = 20
NOTES = (
    "Only GRs that were imported are counted, and the state issues many more.",
    "Routine GRs, such as fund transfers and staffing, are left out.",
)


@dataclass(frozen=True)
class News:
    """The GRs that are news for a buyer, newest first, and the positions of those with each tie."""

    resolutions: list[Resolution]
    tied: dict[tuple[str, object], set[int]]

    def bearing_on(self, place: Place | None) -> list[Resolution]:
        """By the ties of `resolutions_bearing_on`."""
        if place is None:
            return self.resolutions
        ties: list[tuple[str, object]] = [("place", place.pk), ("authority", place.authority)]
        ties += [("corridor", name) for name in place.corridors]
        if place.level != Place.Level.MICROMARKET:
            ties += [("district", name) for name in place.districts]
        positions = {position for tie in ties for position in self.tied.get(tie, ())}
        return [self.resolutions[position] for position in sorted(positions)]


def policy_feed(ask: Ask) -> Worked:
    place, is_demo = _place(ask), ask.scope.is_demo
    bearing = [each for each in _news(is_demo).bearing_on(place) if each.date <= ask.today]
    # The `gr` tool counts the day that lies `days` back, and the two must agree.
    start, end = ask.days_back(
        lambda: bearing[0].date if bearing else None, days=ask.query.days and ask.query.days + 1
    )
    first = start or date.min
    if not (found := [each for each in bearing if first <= each.date <= end]):
        raise NothingToShowError(
            f"No GR that was imported bears on {place or ask.scope.name} in this window."
            if _news(is_demo).resolutions
            else "No Government Resolution that bears on property has been imported.",
            window=window_of(start, end),
            available=window_of(bearing[-1].date, bearing[0].date) if bearing else None,
        )

    def drill(key: str) -> Drill:
        ids = [each.pk for each in found if key in (WHOLE, each.code)]
        return resolution_drill(selectors.resolutions_held(demo=is_demo).filter(id__any=ids))

    return Worked(
        rows=[_figure(each, place) for each in ask.page(found, limit=GRS_SHOWN)],
        summary=Count(key=WHOLE, n=len(found), status="ok"),
        drill=drill,
        basis="resolutions",
        sources=[each.source.name for each in {one.source_id: one for one in found}.values()],
        as_of=found[0].date,
        confidence=1,
        window=window_of(start or found[-1].date, end),
        total_rows=len(found),
        notes=[*NOTES, *([f"GRs for the whole state also apply in {place}."] if place else [])],
    )


@until_changed(Resolution, ResolutionPlace, Source)
def _news(is_demo: bool) -> News:
    held = selectors.resolutions_held(demo=is_demo).filter(is_relevant=True).defer("listed")
    resolutions = list(held.order_by("-date", "-code").prefetch_related("places"))
    tied: dict[tuple[str, object], set[int]] = defaultdict(set)
    for position, each in enumerate(resolutions):
        ties = {
            "place": [naming.place_id for naming in each.places.all()],
            "corridor": each.corridors,
            "authority": each.authorities,
            "district": each.districts,
        }
        for kind, names in ties.items():
            for name in names:
                tied[kind, name].add(position)
    return News(resolutions, dict(tied))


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
