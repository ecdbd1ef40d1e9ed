import datetime
from typing import Annotated, Literal

from django.db.models import Max, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _
from pydantic import BaseModel, BeforeValidator, Field

from audit.toolbox import ToolInput, ToolResult, tool
from canonical.models import Place
from canonical.selectors.places import place_find
from documents.models.resolutions import Resolution
from documents.parsers.kinds import MAHARASHTRA
from documents.resolutions.classifier import Impact
from documents.selectors import resolutions as selectors
from documents.selectors.resolution_facts import resolution_facts
from documents.selectors.resolutions import Basis, Tie
from proppie import formats
from proppie.facts import Fact, Passport, Pointer, Sample, Subject, Unit
from proppie.jsonlines import BadInputError

LATEST_SHOWN = 3
MOST_CODES_CITED = 500


class GrInput(ToolInput):
    micromarket_id: str | None = Field(
        default=None, max_length=200, description="A locality or city: place:wakad, or its name."
    )
    district: str | None = Field(default=None, max_length=200)
    department: str | None = Field(
        default=None, max_length=200, description="Like Urban Development, Housing or Revenue."
    )
    days: int = Field(default=90, ge=1, le=36_500, description="The window, ending at as_of.")
    impact_direction: Annotated[Impact, BeforeValidator(lambda v: str(v).lower())] | None = None
    query: str | None = Field(
        default=None, max_length=200, description="Words that the GR must hold, like ring road."
    )
    as_of: datetime.date | None = Field(
        default=None, ge=datetime.date(1960, 5, 1), description="Default: today."
    )
    limit: int = Field(default=10, ge=1, le=200)
    include_routine: bool = Field(
        default=False, description="Also fund transfers, staffing and other GRs that are no news."
    )


class Gr(BaseModel):
    gr_id: str
    title: str
    department: str
    date: datetime.date
    impact: str
    # Its own words. Empty where only a listing or a translation is held.
    summary: str
    source_url: str
    title_mr: str
    summary_page: int | None
    topic: str
    matched_by: Basis | None
    matched: str
    # For a match by place: title, decision, or preamble if it is only background.
    named_in: str


class GrResult(ToolResult):
    status: Literal["found", "none_in_window", "none_found", "no_grs_imported"]
    grs: list[Gr] = Field(default_factory=list)
    # How many are in the window; `grs` stops at the limit.
    count: int = 0
    # The newest from before the window, when it has none.
    latest: list[Gr] = Field(default_factory=list)
    # In the window, for the whole state and so for the place too.
    statewide: list[Gr] = Field(default_factory=list)
    newest_gr_date: datetime.date | None = None
    notes: list[str] = Field(default_factory=list)


@tool
def gr(request: GrInput) -> GrResult:
    """Government Resolutions that bear on property in a place, a district or the state.

    Each has its direction of impact and a verbatim summary. A locality is matched by its name,
    then by a corridor that serves it, then by its planning authority; `matched_by` says which.
    If the window has none, `latest` holds earlier ones.
    """
    place, unknown_name = _area(request)
    held = selectors.resolutions_held(demo=bool(place and place.entity.is_demo))
    newest = held.aggregate(newest=Max("date"))["newest"]
    if newest is None:
        note = _("No Government Resolutions have been imported, so none could be checked.")
        return GrResult(status="no_grs_imported", notes=[note])
    end = request.as_of or timezone.localdate()
    start = end - datetime.timedelta(request.days)
    candidates = selectors.resolutions_filter(
        held.filter(date__lte=end), department=request.department or "", query=request.query or ""
    )
    if request.impact_direction:
        candidates = candidates.filter(impact=request.impact_direction)
    matching = selectors.resolutions_filter(candidates, query=unknown_name)
    if place:
        matching = selectors.resolutions_bearing_on(matching, place=place)
    news = {} if request.include_routine else {"is_relevant": True}
    is_news = dict(matching.filter(date__gte=start).values_list("code", "is_relevant"))
    codes = [code for code in is_news if is_news[code] or request.include_routine]
    in_window = matching.filter(code__any=codes[: request.limit])
    facts: list[Fact] = []

    def shown(resolutions: QuerySet[Resolution], most: int) -> list[Gr]:
        items = []
        for resolution in resolutions.prefetch_related("places")[:most]:
            tie = Tie(Basis.TEXT, unknown_name) if unknown_name else None
            if place and not tie:
                tie = selectors.resolution_tie(resolution=resolution, place=place)
            facts.extend(resolution_facts(resolution=resolution, tie=tie))
            items.append(_item(resolution, tie))
        return items

    grs = shown(in_window, request.limit)
    latest = [] if grs else shown(matching.filter(**news), LATEST_SHOWN)
    general = candidates.filter(is_statewide=True, date__gte=start, **news).exclude(code__in=codes)
    statewide = shown(general, LATEST_SHOWN) if place else []
    routine = len(is_news) - len(codes)
    sample = Sample(
        n=held.filter(date__range=(start, end)).count(),
        start=start,
        end=end,
        left_out={_("routine, such as fund transfers and staffing"): routine} if routine else {},
    )
    subject = place.entity.subject if place else Subject(name=MAHARASHTRA, kind="place")
    subject = Subject(name=unknown_name, kind="place") if unknown_name else subject
    return GrResult(
        status="found" if grs else "none_in_window" if latest else "none_found",
        grs=grs,
        count=len(codes),
        latest=latest,
        statewide=statewide,
        newest_gr_date=newest,
        notes=_notes(sample, newest, has_found=bool(grs), has_earlier=bool(latest)),
        facts=[*_coverage_facts(subject, codes, sample, held[0]), *facts],
    )


def _area(request: GrInput) -> tuple[Place | None, str]:
    """The place asked about, and any name beyond the gazetteer that GRs' texts do hold."""
    district = _place(request.district, level=Place.Level.DISTRICT) if request.district else None
    if request.district and not district:
        raise BadInputError(f"district: {request.district!r} is not a district of Maharashtra.")
    name = request.micromarket_id
    if not name:
        return district, ""
    if place := _place(name):
        if district and not set(place.districts) & set(district.districts):
            raise BadInputError(f"{place} is not in {district} district.")
        return place, ""
    name = name.removeprefix("place:").replace("-", " ")
    held = selectors.resolutions_held(demo=False)
    is_named = (
        selectors.query_words(name) and selectors.resolutions_filter(held, query=name).exists()
    )
    if held.exists() and not is_named:
        raise BadInputError(
            f"micromarket_id: {name!r} is not a known place, and no GR names it. Try its district."
        )
    return district, name


def _place(name: str, level: str = "") -> Place | None:
    keyed = Place.objects.select_related("entity").filter(entity__key__iexact=name).first()
    name = name.removeprefix("place:")
    place = keyed or (level and place_find(f"{name} district")) or place_find(name)
    return None if place and level and place.level == Place.Level.MICROMARKET else place or None


def _item(resolution: Resolution, tie: Tie | None) -> Gr:
    return Gr(
        gr_id=resolution.code,
        title=resolution.title,
        department=resolution.department,
        date=resolution.date,
        impact=resolution.impact,
        summary=resolution.summary,
        source_url=resolution.url,
        title_mr=resolution.title_mr,
        summary_page=resolution.summary_page,
        topic=resolution.topic,
        matched_by=tie.basis if tie else None,
        matched=tie.name if tie else "",
        named_in=tie.naming.part if tie and tie.naming else "",
    )


def _coverage_facts(
    subject: Subject, codes: list[str], sample: Sample, newest: Resolution
) -> list[Fact]:
    counted = Passport(
        source=newest.source.name,
        locator=_("GRs imported for %s") % formats.window(sample.start, sample.end),
        as_of=newest.date,
        demo=newest.is_demo,
        notes=(_("Only GRs that were imported are counted, and the state issues many more."),),
        pointer=Pointer(kind="grs", args={"codes": list(codes[:MOST_CODES_CITED])}),
    )
    pointer = selectors.resolution_pointer(resolution=newest)
    dated = counted.model_copy(update={"locator": str(newest), "pointer": pointer, "notes": ()})
    return [
        Fact(
            subject=subject,
            attribute="gr_count",
            value=len(codes),
            unit=Unit.COUNT,
            passport=counted,
            sample=sample,
        ),
        Fact(
            subject=subject,
            attribute="gr_newest_date",
            value=newest.date,
            unit=Unit.DATE,
            passport=dated,
        ),
    ]


def _notes(
    sample: Sample, newest: datetime.date, *, has_found: bool, has_earlier: bool
) -> list[str]:
    notes = []
    if has_earlier:
        notes.append(_("No matching GR falls in the window; the latest earlier ones are given."))
    elif not has_found:
        notes.append(_("None of the GRs imported matches."))
    if sample.start and newest < sample.start:
        notes.append(_("No GR as recent as the window has been imported."))
    return [*notes, _("The newest GR held is dated %s.") % formats.day(newest)]
