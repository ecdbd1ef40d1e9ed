"""Find the GRs that bear on a place."""

from dataclasses import dataclass
from enum import StrEnum

from django.db.models import (
    BooleanField,
    Case,
    Exists,
    IntegerField,
    OuterRef,
    Q,
    QuerySet,
    Value,
    When,
)

from canonical.models import Place
from documents.models.resolutions import Resolution, ResolutionPlace
from documents.resolutions.departments import department_name
from documents.resolutions.vocabulary import TOPICS
from documents.spelling import levelled
from proppie.facts import Pointer
from proppie.text import words

_MOST_WORDS = 12
_FILLERS = frozenset(
    "a an the of in on for to and or any new about gr grs government resolution resolutions".split()
)


class Basis(StrEnum):
    """How a GR bears on a place, from the closest tie down."""

    PLACE = "place"
    CORRIDOR = "corridor"
    AUTHORITY = "authority"
    DISTRICT = "district"
    STATE = "state"
    TEXT = "text"


@dataclass(frozen=True)
class Tie:
    basis: Basis
    name: str
    naming: ResolutionPlace | None = None


def resolution_pointer(*, resolution: Resolution, naming: ResolutionPlace | None = None) -> Pointer:
    """Opens the GR at its summary, or at the line that names a place."""
    is_named = naming is not None and naming.line
    return Pointer(
        kind="gr",
        args={
            "code": resolution.code,
            "page": naming.page if naming and is_named else resolution.summary_page,
            "quote": naming.line if naming and is_named else resolution.summary,
        },
    )


def resolutions_held(*, demo: bool) -> QuerySet[Resolution]:
    return Resolution.objects.filter(is_demo=demo).select_related("source").defer("search_text")


def query_words(query: str) -> list[str]:
    return [word for word in words(levelled(query)) if word not in _FILLERS][:_MOST_WORDS]


def resolutions_filter(
    resolutions: QuerySet[Resolution], *, department: str = "", query: str = ""
) -> QuerySet[Resolution]:
    if department:
        resolutions = resolutions.filter(department__icontains=department_name(department))
    plain = levelled(query)
    in_text = Q(*map(_has_word, query_words(query)))
    if topics := [topic for topic, terms in TOPICS.items() if terms.occur_in(plain)]:
        # A metro GR that lists stamp duty among its funds is not about stamp duty.
        in_title = Q(*(Q(title__icontains=w) | Q(title_mr__icontains=w) for w in words(query)))
        is_about = Q(topic__in=topics) | in_title
        # Left to itself, the planner would unpack and search every long text first.
        topic_first = When(is_about, then=in_text or True)
        return resolutions.filter(Case(topic_first, default=False, output_field=BooleanField()))
    return resolutions.filter(in_text)


def _has_word(word: str) -> Q:
    # From the start of a word, since Marathi adds endings and "ring" is in "during".
    begins = Q(search_text__regex=rf"(^|[ (“\"'/,.:–-]){word}")
    # The pattern is slow over a whole text, so plain searches settle most rows first.
    return Q(search_text__contains=word) & (Q(search_text__contains=f" {word}") | begins)


def resolutions_bearing_on(
    resolutions: QuerySet[Resolution], *, place: Place
) -> QuerySet[Resolution]:
    """Closest tie first, then newest first. A city takes in its whole district, as buyers do."""
    namings = ResolutionPlace.objects.filter(resolution=OuterRef("pk"), place=place)
    ties = [
        Q(Exists(namings.exclude(part=ResolutionPlace.Part.PREAMBLE))),
        Q(Exists(namings)),
        Q(corridors__overlap=place.corridors),
        Q(authorities__contains=[place.authority]),
    ]
    if place.level != Place.Level.MICROMARKET:
        return resolutions.filter(Q(*ties, _connector=Q.OR) | Q(districts__overlap=place.districts))
    closeness = Case(
        *(When(tie, then=Value(rank)) for rank, tie in enumerate(ties)),
        output_field=IntegerField(),
    )
    ranked = resolutions.annotate(closeness=closeness).exclude(closeness=None)
    return ranked.order_by("closeness", "-date", "-code")


def resolution_tie(*, resolution: Resolution, place: Place) -> Tie:
    if naming := next((n for n in resolution.places.all() if n.place_id == place.pk), None):
        return Tie(Basis.PLACE, place.entity.name, naming)
    if corridors := [name for name in resolution.corridors if name in place.corridors]:
        return Tie(Basis.CORRIDOR, corridors[0])
    if place.authority in resolution.authorities:
        return Tie(Basis.AUTHORITY, place.authority)
    if districts := [name for name in place.districts if name in resolution.districts]:
        return Tie(Basis.DISTRICT, districts[0])
    return Tie(Basis.STATE, "Maharashtra")
