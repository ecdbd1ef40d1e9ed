"""Where a purchase is: its stamp duty jurisdiction, and its place in the gazetteer."""

from dataclasses import dataclass, replace

from django.utils.translation import gettext as _

from canonical.gazetteer.elsewhere import places_elsewhere
from canonical.models import Entity, Place, Project
from canonical.selectors.names import entity_get
from canonical.selectors.places import place_find, places_in_pincode
from proppie.facts import Subject
from proppie.jsonlines import BadInputError
from proppie.rules.jurisdictions import (
    JURISDICTIONS,
    Location,
    bare_name,
    location_named,
    means_any_corporation,
)
from proppie.text import normalise


@dataclass(frozen=True)
class Site:
    location: Location
    # One where a name is known; several where only a pincode is; none for a bare jurisdiction.
    places: tuple[Place, ...] = ()
    project: Entity | None = None

    @property
    def subject(self) -> Subject:
        if self.project:
            return self.project.subject.model_copy(update={"aliases": (self.location.name,)})
        names = [name for place in self.places for name in (place.entity.name, place.name_mr)]
        aliases = tuple(name for name in names if name and name != self.location.name)
        return Subject(name=self.location.name, kind="purchase", aliases=aliases)


def site_find(*, city: str = "", jurisdiction: str = "", entity_id: str = "") -> Site:
    """A stated jurisdiction overrules the gazetteer's. An unknown place is never guessed."""
    if elsewhere := places_elsewhere(f"{city}, {jurisdiction}"):
        text = _("%s is outside Maharashtra, and I hold only Maharashtra's rules.")
        raise BadInputError(text % elsewhere[0].name)
    site = _site_named(city) if city else None
    if entity_id:
        project, places = _entity_places(entity_id)
        site = site or (_site_of(places) if places else None)
        if site and project:
            location = replace(site.location, is_demo=site.location.is_demo or project.is_demo)
            site = replace(site, location=location, project=project)
    if jurisdiction:
        return _within(site, jurisdiction, city)
    if site and site.location.jurisdictions:
        return site
    if not (city or entity_id):
        raise BadInputError(_("city: say where the property is."))
    text = _(
        "I cannot place “%(place)s” in Maharashtra. Name the city or locality, or give its "
        "jurisdiction: %(choices)s."
    )
    raise BadInputError(text % {"place": city or entity_id, "choices": ", ".join(JURISDICTIONS)})


def _entity_places(entity_id: str) -> tuple[Entity | None, list[Place]]:
    entity = entity_get(key=entity_id)
    if place := entity and Place.objects.filter(entity=entity).first():
        return None, [place]
    project = Project.objects.filter(entity=entity).first() if entity else None
    if project is None:
        raise BadInputError(_("entity_id: there is no project or place “%s”.") % entity_id)
    if project.place:
        return entity, [project.place]
    district = Place.objects.filter(level="district", districts__contains=[project.district])
    return entity, places_in_pincode(project.pincode) or list(district[:1])


def _site_named(name: str) -> Site | None:
    if location := location_named(name):
        place = place_find(location.name)
        return Site(location, (place,) if place else ())
    if place := place_find(name) or place_find(bare_name(name)):
        return _site_of([place])
    places = places_in_pincode(normalise(name).replace(" ", ""))
    return _site_of(places) if places else None


def _site_of(places: list[Place]) -> Site:
    keys = [key for place in places for key in place.jurisdictions]
    # Most often named first, where a pincode spans several places.
    likeliest = [place.jurisdictions[0] for place in places if place.jurisdictions]
    location = Location(
        name=" / ".join(place.entity.name for place in places[:3]),
        jurisdictions=tuple(sorted(dict.fromkeys(keys), key=lambda key: -likeliest.count(key))),
        in_mumbai_region=any(place.in_mumbai_region for place in places),
        is_demo=any(place.entity.is_demo for place in places),
    )
    return Site(location, tuple(places))


def _within(site: Site | None, jurisdiction: str, city: str) -> Site:
    if means_any_corporation(jurisdiction):
        known = site.location.jurisdictions if site else ()
        own = (key for key in known if JURISDICTIONS[key].is_corporation)
        jurisdiction = next(own, "other_corporation")
    stated = _site_named(jurisdiction)
    if stated is None or not stated.location.jurisdictions:
        text = _("jurisdiction: “%(name)s” is not one that I know. Choose from: %(choices)s.")
        raise BadInputError(text % {"name": jurisdiction, "choices": ", ".join(JURISDICTIONS)})
    if site is None:
        return replace(stated, location=replace(stated.location, name=city or stated.location.name))
    in_region = stated.location.in_mumbai_region
    location = replace(
        site.location,
        jurisdictions=stated.location.jurisdictions,
        in_mumbai_region=site.location.in_mumbai_region if in_region is None else in_region,
    )
    return replace(site, location=location)
