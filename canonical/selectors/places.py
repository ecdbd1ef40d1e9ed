from collections.abc import Mapping
from math import asin, cos, radians, sin, sqrt
from typing import NamedTuple

from django.db.models import QuerySet

from canonical.gazetteer.index import Known, PlaceIndex
from canonical.models import Alias, DirectoryEntry, Entity, Place
from canonical.stamps import until_changed
from proppie.text import name_key

EARTH_RADIUS_KM = 6371


class PlaceMention(NamedTuple):
    place: Place
    start: int
    end: int


class Neighbour(NamedTuple):
    place: Place
    km: float


@until_changed(Place, Alias)
def place_index() -> PlaceIndex:
    """Every place's names, in memory. Hold on to it to resolve many names without a query each."""
    rows = Alias.objects.filter(entity__place__isnull=False).values_list(
        "name", "entity", "entity__place__level", "entity__place__districts"
    )
    return PlaceIndex(
        (name, Known(pk, level, frozenset(districts)))
        for name, pk, level, districts in rows.order_by("entity__key")
    )


def place_find(name: str, *, within: Place | None = None) -> Place | None:
    """The place of this name: a micromarket before a city, and a city before a district.

    A slip in a long name is forgiven, unless the imported directories know a place spelt so.
    """
    index, districts = place_index(), within.districts if within else ()
    known = index.find(name, districts=districts)
    if known is None:
        known = index.find(name, districts=districts, misspelt=True)
        if known and DirectoryEntry.objects.filter(key=name_key(name)).exists():
            return None
    return _places().get(pk=known.id) if known else None


def places_in_text(text: str) -> list[PlaceMention]:
    """Every place that a text names, in order. A span includes any Marathi ending."""
    hits = list(place_index().scan(text))
    places = _places().in_bulk({known.id for known, _, _ in hits})
    return [PlaceMention(places[known.id], start, end) for known, start, end in hits]


def places_in_pincode(*pincodes: str) -> list[Place]:
    """The micromarkets that have any of these pincodes, by name."""
    wanted = set(pincodes)
    return [place for place in _micromarkets() if not wanted.isdisjoint(place.pincodes)]


def micromarkets_held(*, is_demo: bool) -> Mapping[int, Place]:
    held = {place.pk: place for place in _micromarkets() if place.entity.is_demo == is_demo}
    return dict(sorted(held.items()))


def places_nearby(place: Place, *, km: float = 5, limit: int = 5) -> list[Neighbour]:
    """Other micromarkets within a straight-line distance, nearest first."""
    others = micromarkets_held(is_demo=place.entity.is_demo).values()
    distances = ((other, distance_km(place, other)) for other in others if other != place)
    near = [Neighbour(other, far) for other, far in distances if far is not None and far <= km]
    return sorted(near, key=lambda neighbour: neighbour.km)[:limit]


def distance_km(one: Place, other: Place) -> float | None:
    """None unless both places have coordinates."""
    degrees = (one.latitude, one.longitude, other.latitude, other.longitude)
    if None in degrees:
        return None
    lat1, lon1, lat2, lon2 = (radians(value or 0) for value in degrees)
    chord = sin((lat2 - lat1) / 2) ** 2 + cos(lat1) * cos(lat2) * sin((lon2 - lon1) / 2) ** 2
    return 2 * EARTH_RADIUS_KM * asin(sqrt(chord))


def post_offices_named(name: str) -> list[DirectoryEntry]:
    """Imported post offices of this name. Several districts mean that the name is ambiguous."""
    offices = DirectoryEntry.objects.filter(
        kind=DirectoryEntry.Kind.POST_OFFICE, key=name_key(name)
    )
    return list(offices.order_by("district", "pincode").distinct("district", "pincode"))


def _places() -> QuerySet[Place]:
    return Place.objects.select_related("entity", "city__entity")


@until_changed(Place, Entity)
def _micromarkets() -> list[Place]:
    return list(_places().filter(level=Place.Level.MICROMARKET).order_by("entity__name"))
