"""Find assets, and read their stated terms as facts."""

from django.db.models import Q, QuerySet
from django.utils.text import slugify

from canonical.models import Place
from canonical.selectors.areas import Area, area_find
from documents.models.library import Document
from fractional.models import Asset, AssetQuerySet, Lease
from fractional.provenance import fact_stated
from proppie.facts import Fact, Subject
from proppie.jsonlines import BadInputError

# Each is a field, whose attribute is `asset_` or `lease_` and its name.
FEES = ("acquisition_fee", "management_fee", "performance_fee", "hurdle", "exit_fee")
TERMS = (
    *"sponsor use structure price area_sqft carpet_sqft ticket investors earning_share".split(),
    *"holding_years lock_in_months purchase_costs running_costs".split(),
    *("stated_yield", "stated_return", *FEES),
)
LEASE_TERMS = ("area_sqft", "rent", "escalation", "start", "lock_in_end", "expiry", "deposit")
_MOST_NAMED = 5


def assets_shown() -> AssetQuerySet:
    related = ("entity", "project", "place__place__city__entity")
    return Asset.objects.shown().select_related(*related).prefetch_related("leases")


def asset_find(asset_id: str) -> Asset:
    """By id, or by a name that only one asset has."""
    named = Q(name__iexact=asset_id)
    found = list(assets_shown().filter(slug=asset_id.lower().removeprefix("asset:")))
    found = found or list(assets_shown().filter(named).order_by("slug")[:_MOST_NAMED])
    if not found:
        raise BadInputError(f"No asset has the id {asset_id!r}.")
    if found[1:]:
        ids = ", ".join(asset.slug for asset in found)
        raise BadInputError(f"Several assets are named {asset_id!r}. Give one id: {ids}.")
    return found[0]


def asset_area(asset: Asset) -> Area | None:
    return area_find(asset.place.key) if asset.place else None


def asset_city(asset: Asset) -> Subject | None:
    place = getattr(asset.place, "place", None)
    return city_of(place) if place else None


def city_of(place: Place) -> Subject:
    """The market that a place is part of. To an investor, Wakad and Baner are both Pune."""
    city = place.city or place
    name = city.districts[0] if len(city.districts) == 1 else city.entity.name
    return Subject(name=name, kind="place", key=f"place:{slugify(name)}")


def asset_documents(asset: Asset) -> QuerySet[Document]:
    return Document.objects.visible_to(None).filter(entities=asset.entity).order_by("-date", "pk")


def term_facts(asset: Asset) -> dict[str, Fact]:
    """By field. A term that nobody has stated is absent."""
    shown = {"use": asset.get_use_display(), "structure": asset.get_structure_display()}
    qualifiers = {"management_fee": asset.get_management_basis_display()}
    return {
        name: fact_stated(
            asset.entity.subject,
            f"asset_{name}",
            value,
            asset.passports[name],
            qualifiers.get(name, ""),
        )
        for name in TERMS
        if (value := shown.get(name, getattr(asset, name))) not in (None, "")
    }


def lease_facts(lease: Lease) -> dict[str, Fact]:
    subject = Subject(name=str(lease), kind="lease", key=f"lease:{lease.asset.slug}")
    months = lease.escalation_months or 12
    every = "a year" if months == 12 else f"every {months} months"
    return {
        name: fact_stated(
            subject, f"lease_{name}", value, lease.passport, every if name == "escalation" else ""
        )
        for name in LEASE_TERMS
        if (value := getattr(lease, name)) is not None
    }
