from datetime import date
from typing import Any, Self

from django.utils import timezone
from pydantic import Field

from fractional.analysis.limits import limits_of
from fractional.analysis.roll import Roll
from fractional.models import Asset
from fractional.selectors.assets import asset_documents, lease_facts, term_facts
from fractional.tools.assets import asset as asset_tool
from proppie.api.shapes import Figure, Shape


class AssetRow(Shape):
    """An asset's headline terms. Its own address gives each figure with its passport."""

    asset_id: str
    name: str
    sponsor: str | None
    use: str | None
    structure: str | None
    place: str | None
    project_id: str | None
    price: float
    ticket: float | None
    gross_yield: float | None = Field(description="Percent: a year's rent over the price.")
    wale_years: float | None = Field(description="Time left on its leases, weighted by rent.")
    source: str = Field(description="Who stated these. A sponsor's own statement says so.")
    demo: bool

    @classmethod
    def of(cls, asset: Asset, **more: Any) -> Self:
        roll = Roll(asset, timezone.localdate())
        passports = [*asset.passports.values(), *(lease.passport for lease in roll.leases)]
        return cls(
            asset_id=asset.slug,
            name=asset.name,
            sponsor=asset.sponsor or None,
            use=asset.use or None,
            structure=asset.structure or None,
            place=asset.place.name if asset.place else None,
            project_id=asset.project.key if asset.project else None,
            price=asset.price,
            ticket=asset.ticket,
            gross_yield=roll.gross_yield,
            wale_years=roll.wale,
            source="; ".join(sorted({passport["source"] for passport in passports})),
            demo=asset.is_demo,
            **more,
        )


class AssetLease(Shape):
    tenant: str | None = Field(description="Null for an empty unit. A person is never named.")
    unit: str
    figures: list[Figure]


class AssetDocument(Shape):
    title: str
    type: str
    date: date | None


class AssetLimit(Shape):
    """One of SEBI's limits for an SM REIT. It binds only an asset whose structure is sm_reit."""

    rule: Figure
    stated: Figure | None
    is_outside: bool | None


class AssetDetail(AssetRow):
    figures: list[Figure] = Field(description="Its terms, fees, and what its rent roll shows.")
    leases: list[AssetLease]
    sm_reit_limits: list[AssetLimit]
    documents: list[AssetDocument]

    @classmethod
    def in_full(cls, asset: Asset) -> Self:
        return cls.of(
            asset,
            figures=Figure.all_of(asset_tool({"asset_id": asset.slug}).facts),
            leases=[
                AssetLease(
                    tenant=lease.tenant or None,
                    unit=lease.unit,
                    figures=Figure.all_of(lease_facts(lease).values()),
                )
                for lease in asset.leases.all()
            ],
            sm_reit_limits=[
                AssetLimit(
                    rule=Figure.of(limit.rule),
                    stated=Figure.of(limit.stated) if limit.stated else None,
                    is_outside=limit.is_outside if limit.stated else None,
                )
                for limit in limits_of(term_facts(asset))
            ],
            documents=[
                AssetDocument(title=each.title, type=each.doc_type, date=each.date)
                for each in asset_documents(asset)
            ],
        )
