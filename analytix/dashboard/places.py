"""Where the dashboard opens, what its place box offers, and the way up from a place."""

from django.db.models import Count

from analytix.dashboard.filters import STATE, Filters
from analytix.selectors.store import store_is_fictional
from canonical.models import Place, Project
from canonical.selectors.areas import Area, area_find


def first_filters() -> Filters:
    """The district with the most projects. Fictional ones count only if nothing real is held."""
    is_demo = store_is_fictional()
    districts = Project.objects.filter(is_demo=is_demo).exclude(district="").values("district")
    busiest = districts.annotate(count=Count("pk")).order_by("-count", "district").first()
    name = busiest["district"] if busiest else ""
    return Filters({"place": name if name and area_find(name) else STATE})


def place_names() -> list[str]:
    places = Place.objects.order_by("entity__name").values_list("entity__name", "level")
    return [STATE, *(_spelt(name, level) for name, level in places)]


def place_spelling(area: Area, given: str) -> str:
    """A key as a person would type it, where that finds the same place."""
    name = _spelt(area.subject.name, area.place.level if area.place else "")
    found = area_find(name) if ":" in given else None
    return name if found and found.subject.key == area.subject.key else given


def trail_of(filters: Filters) -> list[tuple[str, str]]:
    """The wider places, each with its address. The fictional city is in no state."""
    area, trail = filters.area, []
    if area and not area.is_demo:
        trail.append((STATE, filters.at(STATE).url()))
    if city := filters.city():
        trail.append((city.entity.name, filters.at(city.entity.key).url()))
    return trail


def _spelt(name: str, level: str) -> str:
    return f"{name} district" if level == Place.Level.DISTRICT else name
