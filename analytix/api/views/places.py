from datetime import date
from typing import Any

from django.db.models import Q
from django.http import Http404
from django_filters import ChoiceFilter
from pydantic import Field
from rest_framework.request import Request

from analytix.api.filters import AreaFilters
from analytix.api.views.profiles import AsKnown, Profile
from canonical.models import Place
from canonical.selectors.areas import GAZETTEER, Area, area_facts, area_find
from canonical.selectors.market import market_facts
from proppie.api.lists import ListView, Paging, page_of
from proppie.api.scopes import Scope
from proppie.api.shapes import Shape
from proppie.api.views import ApiView, operation


class PlaceRow(Shape):
    id: str
    name: str
    name_mr: str | None
    level: Place.Level
    city_id: str | None
    districts: list[str]
    pincodes: list[str] = Field(description="One pincode often spans several localities.")
    planning_authority: str | None
    corridors: list[str]
    latitude: float | None
    longitude: float | None
    source: str
    demo: bool


class PlaceFilters(AreaFilters):
    naming, demo_field = ("micromarket", "city", "district"), "entity__is_demo"

    level = ChoiceFilter(choices=Place.Level.choices)

    def within(self, area: Area) -> Q:
        return Q(pk__in=area.place_ids())


class MicromarketsView(ListView):
    """The gazetteer: micromarkets, with the cities and districts that hold them."""

    scope, row, filterset_class = Scope.RECORDS, PlaceRow, PlaceFilters

    @operation(
        "List micromarkets",
        returns=page_of(PlaceRow),
        query=Paging,
        csv=True,
        example={"district": "Pune"},
    )
    def get(self, request: Request, query: Paging) -> Any:
        places = Place.objects.select_related("entity", "city__entity")
        return self.listed(request, places, query, name="micromarkets")

    def rows_of(self, objects: list[Place]) -> list[PlaceRow]:
        return [
            PlaceRow(
                id=place.entity.key,
                name=place.entity.name,
                name_mr=place.name_mr or None,
                level=Place.Level(place.level),
                city_id=place.city.entity.key if place.city else None,
                districts=place.districts,
                pincodes=place.pincodes,
                planning_authority=place.authority or None,
                corridors=place.corridors,
                latitude=place.latitude,
                longitude=place.longitude,
                source=GAZETTEER,
                demo=place.entity.is_demo,
            )
            for place in objects
        ]


class MarketWindow(AsKnown):
    date_from: date | None = Field(None, description="For deeds and listings.")
    date_to: date | None = None
    bedrooms: int | None = Field(None, ge=1, le=20, description="Only listings say.")


class MicromarketView(ApiView):
    """Median prices and rents, and counts of projects. The id may also be a name or a pincode."""

    scope = Scope.RECORDS

    @operation(
        "Get a micromarket", returns=Profile, query=MarketWindow, example={"id": "Rupakwadi"}
    )
    def get(self, request: Request, id: str, query: MarketWindow) -> Profile:
        if (area := area_find(id)) is None:
            raise Http404(f"No place in Maharashtra is known as {id!r}. Try its pincode or city.")
        if query.known_on is None:
            filters = query.model_dump(exclude={"known_on"})
            return Profile.searched("micromarket", area.subject, demo=area.is_demo, **filters)
        medians = market_facts(
            area.subject,
            place_ids=area.place_ids(),
            start=query.date_from,
            end=query.date_to,
            bedrooms=query.bedrooms,
            known_on=query.known_on,
        )
        notes = ["Prices and rents only. The register's widgets count projects as known on a day."]
        facts = [*area_facts(area), *medians]
        return Profile.of(area.subject, facts, demo=area.is_demo, notes=notes)
