"""The map: one widget's rows, set at the coordinates that the store has for them."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from statistics import fmean, median
from typing import Any

from analytix.dashboard.drawing.maps import Site, map_of
from analytix.dashboard.drawing.marks import Mark
from analytix.dashboard.filters import Filters
from analytix.dashboard.panels import Body, Panel
from analytix.dashboard.tables import figure_text, reading_of
from analytix.widgets.query import WidgetType
from analytix.widgets.register.supply import NOT_GIVEN
from canonical.models import DirectoryEntry, Place
from canonical.selectors.targets import project_area
from proppie.facts import Unit


@dataclass(frozen=True)
class Layer:
    title: str
    caption: str
    widget_type: WidgetType
    column: str
    unit: Unit
    basis: str = ""


_SUPPLY, _YIELD = WidgetType.SUPPLY_ABSORPTION, WidgetType.RENTAL_YIELD
_VELOCITY = WidgetType.VELOCITY_HEATMAP
LAYERS = {
    "booked": Layer(
        "Share booked",
        "Bookings over apartments, as last filed",
        _SUPPLY,
        "booked_share",
        Unit.PERCENT,
    ),
    "unsold": Layer("Not booked", "Apartments, as last filed", _SUPPLY, "units_unsold", Unit.COUNT),
    "sales": Layer(
        "Sales a month", "Registered sales a month", _VELOCITY, "sales_per_month", Unit.COUNT
    ),
    "price": Layer(
        "Asking price",
        "Median asking price, where rents are listed too",
        _YIELD,
        "median_price",
        Unit.INR,
        "asking",
    ),
    "yield": Layer(
        "Gross yield", "A year’s rent over the price", _YIELD, "gross_yield", Unit.PERCENT
    ),
}


@dataclass(frozen=True)
class Position:
    label: str
    latitude: float
    longitude: float
    # How the position was found, where it is not the place's own.
    how: str = ""
    covers: tuple[str, ...] = ()


def located(filters: Filters) -> Filters:
    """A map has no dot for one project, so its locality stands in."""
    project = filters.scope().project if filters.get("project") else None
    area = project and project_area(project)
    return filters.at(area.subject.key) if area else filters


def map_filters(filters: Filters, layer: Layer) -> Filters:
    """One row for each place. A micromarket is shown among its neighbours, in its city."""
    city = filters.city()
    wide = filters.at(city.entity.key if city else filters.get("place"))
    return wide.changed(
        period="all",
        group_by="pincode" if wide.place else "district",
        basis=layer.basis or filters.get("basis"),
    )


def map_body(panel: Panel, *, layer: Layer, filters: Filters) -> Body:
    """`filters` are the page's, which a click on a place changes."""
    keys = {row.key: getattr(row, "place_key", row.key) for row in panel.rows}
    positions = _positions(set(keys.values()), is_demo=panel.metadata.demo)
    chosen = filters.area.subject.key.removeprefix("pincode:") if filters.area else None
    sites, unplaced = [], []
    for row in sorted(panel.rows, key=lambda row: -(row.n or 0)):
        key, value = keys[row.key], getattr(row, layer.column)
        position = positions.get(key)
        name = getattr(row, "place", None) or row.name
        figure = "" if value is None else f"{layer.title.lower()} {figure_text(value, layer.unit)}"
        target = f"{key} district" if key == name and not key.isdigit() else key
        mark = Mark(
            position.label if position else name,
            reading_of(row, name, [figure, panel.sample(row)]),
            value,
            is_thin=row.status == "thin",
            url="" if key in ("", NOT_GIVEN[0]) else filters.at(target).url(),
        )
        if position is None:
            unplaced.append(mark)
        else:
            is_chosen = chosen in (key, *position.covers)
            sites.append(Site(mark, position.latitude, position.longitude, is_chosen, row.n or 1))
    sites.sort(key=lambda site: (not site.is_chosen, site.mark.value is None))
    wards = [] if panel.metadata.demo else _wards()
    drawn = map_of(sites, unit=layer.unit, rings=(ring for ward in wards for ring in _rings(ward)))
    context = {
        "map": drawn,
        "caption": f"{layer.caption}, across {panel.filters.scope().name}",
        "unplaced": unplaced,
        "placing": sorted({position.how for position in positions.values()} - {""}),
        "outline_sources": sorted({ward.record.file.source.name for ward in wards}),
    }
    return Body("analytix/charts/map.html", context)


def _positions(keys: set[str], *, is_demo: bool) -> dict[str, Position]:
    """By place key, pincode or district name."""
    found: dict[str, Position] = {}
    sharing, districts = defaultdict(list), defaultdict(list)
    places = Place.objects.filter(entity__is_demo=is_demo).select_related("entity")
    for place in places.order_by("pk"):
        if place.latitude is None or place.longitude is None:
            continue
        name, point = place.entity.name, (place.latitude, place.longitude)
        found[place.entity.key] = Position(name, *point)
        if place.level == Place.Level.MICROMARKET:
            for pincode in place.pincodes:
                sharing[pincode].append((name, *point, place.entity.key))
        for district in place.districts:
            districts[district].append(point)
    for district, points in districts.items():
        found[district] = _amid(
            district, points, "A district stands amid its towns and localities."
        )
    for pincode, sharers in sharing.items():
        names, latitudes, longitudes, covers = zip(*sharers, strict=True)
        label = names[0] + (f" +{len(names) - 1}" if names[1:] else "")
        how = "A pincode stands amid its micromarkets: “+2” means two besides the one named."
        found[pincode] = Position(label, fmean(latitudes), fmean(longitudes), how, covers)
    if not is_demo:
        found |= _post_offices(keys - set(found))
    return {key: found[key] for key in keys if key in found}


def _post_offices(pincodes: set[str]) -> dict[str, Position]:
    offices = DirectoryEntry.objects.filter(
        kind=DirectoryEntry.Kind.POST_OFFICE,
        pincode__in=pincodes,
        latitude__isnull=False,
        longitude__isnull=False,
    )
    points = defaultdict(list)
    for pincode, *point in offices.values_list("pincode", "latitude", "longitude"):
        points[pincode].append(point)
    how = "One with no micromarket stands amid its post offices."
    return {pincode: _amid(pincode, each, how) for pincode, each in points.items()}


def _amid(label: str, points: list[Any], how: str) -> Position:
    """The median, as the directory puts some post offices far from where they are."""
    return Position(label, median(p[0] for p in points), median(p[1] for p in points), how)


def _wards() -> list[DirectoryEntry]:
    wards = DirectoryEntry.objects.filter(kind=DirectoryEntry.Kind.WARD, boundary__isnull=False)
    return list(wards.select_related("record__file__source"))


def _rings(ward: DirectoryEntry) -> Iterator[Any]:
    shape: Any = ward.boundary
    polygons = shape["coordinates"] if shape["type"] == "MultiPolygon" else [shape["coordinates"]]
    return (polygon[0] for polygon in polygons if polygon)
