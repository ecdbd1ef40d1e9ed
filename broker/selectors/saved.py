"""What the records say now of a saved project, to set against what its owner has been told."""

from dataclasses import dataclass
from datetime import date, timedelta
from uuid import UUID

from django.utils import timezone
from pydantic import BaseModel

from broker.models.saved import SavedProject
from canonical.models import Entity, Place
from canonical.projection import COMPLETION_DATES
from canonical.selectors.names import entity_get
from canonical.selectors.places import places_in_pincode
from canonical.selectors.readings import dossier_of
from canonical.selectors.targets import area_around
from documents.models.resolutions import Resolution
from documents.selectors.resolutions import (
    Tie,
    resolution_tie,
    resolutions_bearing_on,
    resolutions_held,
)
from proppie.facts import Fact

FILED = ("registration_status", "complaints_count")
# A GR that reaches us later than this is no longer news.
NEWS_FOR = timedelta(days=90)


class Known(BaseModel):
    facts: dict[str, Fact]
    # The date of its newest record on the day that it was saved. Anything older is history.
    as_of: date
    # GRs of that very day, which were already held.
    gr_codes: list[str]


@dataclass(frozen=True)
class Row:
    saved: SavedProject
    entity: Entity | None
    facts: dict[str, Fact]


def watched_facts(*, project: Entity) -> dict[str, Fact]:
    dossier = dossier_of(project, attributes=(*COMPLETION_DATES, *FILED))
    due = dossier.completion and dossier.facts_of(dossier.completion, "completion_date")[0]
    return {fact.attribute: fact for fact in (due, *map(dossier.fact, FILED)) if fact}


def resolutions_touching(*, project: Entity, since: date) -> dict[Resolution, Tie]:
    today = timezone.localdate()
    news = resolutions_held(demo=project.is_demo).filter(
        is_relevant=True, is_date_assumed=False, date__range=(max(since, today - NEWS_FOR), today)
    )
    ties: dict[Resolution, Tie] = {}
    for place in _places_of(project) if news.exists() else ():
        for resolution in resolutions_bearing_on(news, place=place).prefetch_related("places"):
            ties.setdefault(resolution, resolution_tie(resolution=resolution, place=place))
    return ties


def saved_keys(*, owner: UUID | None) -> set[str]:
    saved = SavedProject.objects.filter(owner=owner) if owner else SavedProject.objects.none()
    return set(saved.values_list("key", flat=True))


def saved_rows(*, owner: UUID) -> list[Row]:
    rows = []
    for saved in SavedProject.objects.filter(owner=owner).order_by("-saved_at"):
        entity = entity_get(key=saved.key, kind="project")
        rows.append(Row(saved, entity, watched_facts(project=entity) if entity else {}))
    return rows


def _places_of(project: Entity) -> list[Place]:
    """Where only a pincode is known, every locality in it."""
    if (area := area_around(project.key)) is None:
        return []
    return [area.place] if area.place else places_in_pincode(*area.pincodes)
