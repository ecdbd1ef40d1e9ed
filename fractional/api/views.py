from collections.abc import Sequence
from typing import Any

from django.http import Http404
from django.http.response import HttpResponseBase
from django_filters import CharFilter
from rest_framework.request import Request

from fractional.agent import fit_tell
from fractional.api.shapes import AssetDetail, AssetRow
from fractional.models import Asset, Summary
from fractional.selectors.assets import asset_find, assets_shown
from fractional.services.summaries import summary_get
from fractional.shapes import AssetSummary
from fractional.tools.summaries import SummaryInput
from proppie.api.filters import RecordFilters
from proppie.api.lists import ListView, Paging, page_of
from proppie.api.scopes import Scope
from proppie.api.shapes import Shape
from proppie.api.views import ApiView, operation
from proppie.jsonlines import BadInputError

EXAMPLE = {"asset_id": "rupak-tech-park"}


class AssetFilters(RecordFilters):
    naming = ("name", "sponsor")

    name = CharFilter(lookup_expr="icontains", help_text="Part of its name.")
    sponsor = CharFilter(lookup_expr="icontains", help_text="Part of its sponsor's name.")

    class Meta:
        model = Asset
        fields = ["use", "structure"]


class AssetsView(ListView):
    """Let properties that sponsors sell in fractions. Nothing here is investment advice."""

    scope, row, filterset_class = Scope.ASSETS, AssetRow, AssetFilters

    def rows_of(self, objects: Sequence[Any]) -> list[AssetRow]:
        return [AssetRow.of(asset) for asset in objects]

    @operation("List fractional assets", returns=page_of(AssetRow), query=Paging, csv=True)
    def get(self, request: Request, query: Paging) -> Shape | HttpResponseBase:
        return self.listed(request, assets_shown(), query, name="assets")


class AssetView(ApiView):
    """Its terms, fees, leases and documents, with the source of every figure."""

    scope = Scope.ASSETS

    @operation("Get a fractional asset", returns=AssetDetail, example=EXAMPLE)
    def get(self, request: Request, asset_id: str) -> AssetDetail:
        return AssetDetail.in_full(_asset(asset_id))


class SummaryView(ApiView):
    """The `alpha` or `risk` summary, as precomputed each week and when the asset's data changes."""

    scope = Scope.ASSETS

    @operation(
        "Get an asset's summary", returns=AssetSummary, example=EXAMPLE | {"summary_type": "risk"}
    )
    def get(self, request: Request, asset_id: str, summary_type: str) -> AssetSummary:
        if summary_type not in Summary.Type.values:
            raise Http404("It is alpha or risk. For portfolio_fit, POST to assets/summaries/.")
        return AssetSummary.of_told(summary_get(asset=_asset(asset_id), type=summary_type))


class SummariseView(ApiView):
    """Any of the three summaries.

    `portfolio_fit` reads only the holdings and persona in the request. They are not stored, and
    no key can reach those that a person keeps on this site.
    """

    scope = Scope.ASSETS

    @operation(
        "Summarise an asset, or its fit with a portfolio",
        returns=AssetSummary,
        body=SummaryInput,
        example=EXAMPLE
        | {
            "summary_type": "portfolio_fit",
            "holdings": [{"value": 9_000_000, "kind": "residential", "city": "Pune"}],
            "persona": {"horizon": 5, "risk_tolerance": "medium"},
        },
    )
    def post(self, request: Request, body: SummaryInput) -> AssetSummary:
        asset = _asset(body.asset_id)
        if body.summary_type == "portfolio_fit":
            return AssetSummary.of_told(fit_tell(asset=asset, investor=body, may_use_model=True))
        return AssetSummary.of_told(summary_get(asset=asset, type=body.summary_type))

    def dispatch(self, *args: Any, **kwargs: Any) -> HttpResponseBase:
        response = super().dispatch(*args, **kwargs)
        response["Cache-Control"] = "private, no-store"
        return response


def _asset(asset_id: str) -> Asset:
    try:
        return asset_find(asset_id)
    except BadInputError as error:
        raise Http404(str(error)) from None
