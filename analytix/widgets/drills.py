"""Turn stored rows into evidence. Only the columns named here ever leave a drill-down."""

from typing import Any

from django.db.models import QuerySet

from analytix.models import ProjectState
from analytix.widgets import evidence
from analytix.widgets.evidence import Drill
from canonical.models import Listing, Observation, Record, Transaction
from canonical.selectors.readings import record_passport
from documents.models.mentions import Mention
from documents.models.resolutions import Resolution
from documents.selectors.resolutions import resolution_pointer
from proppie import catalogue

_CITED = "record__file__source"


def market_drill(rows: QuerySet[Any]) -> Drill:
    rows = rows.select_related(_CITED, "project").defer("record__cells").order_by("pk")
    if rows.model is Transaction:
        return Drill(rows, evidence.DeedEvidence, _deed)
    return Drill(rows, evidence.ListingEvidence, _listing)


def series_drill(ids: list[int]) -> Drill:
    rows = Observation.objects.filter(id__any=ids).select_related(_CITED, "entity")
    return Drill(rows.order_by("pk"), evidence.SeriesEvidence, _series)


def project_drill(state_ids: list[int]) -> Drill:
    rows = ProjectState.objects.filter(id__any=state_ids).defer("record__cells")
    rows = rows.select_related(_CITED, "entity", "developer")
    return Drill(rows.order_by("pk"), evidence.ProjectEvidence, _project)


def resolution_drill(rows: QuerySet[Resolution]) -> Drill:
    return Drill(rows.order_by("pk"), evidence.ResolutionEvidence, _resolution)


def mention_drill(ids: list[int], *, topic: str = "") -> Drill:
    def present(mention: Mention) -> evidence.MentionEvidence:
        return evidence.MentionEvidence(
            **_cited(mention.record, mention.day),
            text=mention.text,
            outlet=mention.outlet,
            sentiment=mention.topics[topic] if topic else mention.score,
            source_url=mention.url,
        )

    rows = Mention.objects.filter(id__any=ids).select_related(_CITED)
    return Drill(rows.order_by("pk"), evidence.MentionEvidence, present)


def _cited(record: Record, day: Any) -> dict[str, Any]:
    passport = record_passport(record, record.file.source, as_of=day)
    names = ("source", "locator", "as_of", "demo", "pointer")
    return {name: getattr(passport, name) for name in names}


def _market(row: Transaction | Listing) -> dict[str, Any]:
    return _cited(row.record, row.day) | {
        "id": row.pk,
        "locality": row.locality,
        "project": row.project.name if row.project else row.project_name,
        "carpet_sqft": row.carpet_sqft and round(row.carpet_sqft, 2),
        "rate": row.rate,
    }


def _deed(deed: Transaction) -> evidence.DeedEvidence:
    return evidence.DeedEvidence(
        **_market(deed),
        deed=deed.deed,
        price=deed.consideration,
        reckoner_value=deed.market_value or None,
        rent=deed.rent,
    )


def _listing(listing: Listing) -> evidence.ListingEvidence:
    return evidence.ListingEvidence(
        **_market(listing), offer=listing.offer, price=listing.price, bedrooms=listing.bedrooms
    )


def _series(observation: Observation) -> evidence.SeriesEvidence:
    return evidence.SeriesEvidence(
        **_cited(observation.record, observation.as_of),
        place=observation.entity.name,
        attribute=catalogue.label(observation.attribute),
        value=observation.number,
    )


def _project(state: ProjectState) -> evidence.ProjectEvidence:
    named = _cited(state.record, state.as_of) | {
        "project_key": state.entity.key,
        "project": state.entity.name,
        "developer": state.developer.name if state.developer else "",
    }
    filed = evidence.ProjectEvidence.model_fields.keys() - {*named, "kind"}
    return evidence.ProjectEvidence(**named, **{name: getattr(state, name) for name in filed})


def _resolution(resolution: Resolution) -> evidence.ResolutionEvidence:
    page = f", page {resolution.summary_page}" if resolution.summary_page else ""
    return evidence.ResolutionEvidence(
        source=resolution.source.name,
        locator=f"{resolution}{page}",
        as_of=resolution.date,
        demo=resolution.is_demo,
        pointer=resolution_pointer(resolution=resolution),
        code=resolution.code,
        title=resolution.title,
        title_mr=resolution.title_mr,
        department=resolution.department,
        summary=resolution.summary,
        source_url=resolution.url,
    )
