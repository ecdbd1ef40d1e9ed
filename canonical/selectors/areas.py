"""What a place means when projects or market rows are filtered by it."""

from dataclasses import dataclass

from django.db.models import Q
from django.utils.translation import gettext as _

from canonical.models import Place
from canonical.selectors.places import place_find, places_in_pincode, post_offices_named
from proppie.facts import Fact, Passport, Subject, Unit
from proppie.text import normalise

GAZETTEER = "PropPie gazetteer"


@dataclass(frozen=True)
class Area:
    """A gazetteer place, a pincode, or a village known only from the post office directory."""

    subject: Subject
    place: Place | None = None
    pincodes: tuple[str, ...] = ()
    districts: tuple[str, ...] = ()

    @property
    def is_demo(self) -> bool:
        return bool(self.place and self.place.entity.is_demo)

    @property
    def is_micromarket(self) -> bool:
        return bool(self.place and self.place.level == Place.Level.MICROMARKET)

    def projects_filter(self) -> Q:
        if self.districts:
            return Q(district__in=self.districts)
        named = Q(place=self.place) if self.place else Q()
        return Q(pincode__in=self.pincodes) | named

    def place_ids(self) -> list[int]:
        """The places whose deeds and listings count as this area's."""
        if self.place is None:
            # A village beyond the gazetteer must not borrow its neighbours' prices.
            is_pincode = self.subject.key.startswith("pincode:")
            return [place.pk for place in places_in_pincode(self.pincodes[0]) if is_pincode]
        if self.is_micromarket:
            return [self.place.pk]
        inside = Q(pk=self.place.pk) | Q(city=self.place)
        if any(district.startswith(self.subject.name) for district in self.districts):
            inside |= Q(districts__contained_by=list(self.districts))
        return list(Place.objects.filter(inside).values_list("pk", flat=True))

    def city(self) -> Place | None:
        if self.place is None or self.place.level == Place.Level.CITY:
            return self.place
        if self.place.level == Place.Level.DISTRICT:
            return Place.objects.filter(level="city", entity__name=self.subject.name).first()
        return self.place.city


def area_find(name: str) -> Area | None:
    """By key (place:wakad, pincode:411057), pincode or name."""
    prefix, _colon, rest = normalise(name).strip().rpartition(":")
    if len(rest) == 6 and rest.isdigit():
        return Area(Subject(name=rest, kind="place", key=f"pincode:{rest}"), pincodes=(rest,))
    by_key = prefix and Place.objects.select_related("entity").filter(entity__key=name).first()
    if place := by_key or (prefix != "village" and place_find(rest)):
        return area_of(place)
    if not (found := post_offices_named(rest)):
        return None
    subject = Subject(name=found[0].name, kind="place", key=f"village:{found[0].key}")
    return Area(subject, pincodes=tuple(dict.fromkeys(office.pincode for office in found)))


def area_of(place: Place) -> Area:
    subject = place.entity.subject
    if place.level == Place.Level.MICROMARKET:
        return Area(subject, place, pincodes=tuple(place.pincodes))
    # To a buyer, "Pune" takes in Wakad and Hinjewadi, which lie outside its corporation.
    names_its_district = any(district.startswith(subject.name) for district in place.districts)
    if place.level == Place.Level.DISTRICT or names_its_district or not place.pincodes:
        return Area(subject, place, districts=tuple(place.districts))
    return Area(subject, place, pincodes=tuple(place.pincodes))


def area_facts(area: Area) -> list[Fact]:
    """Where the area is, and which other localities share its pincodes."""
    place = area.place
    texts = {
        "pincodes": ", ".join(area.pincodes),
        "pincode_covers": ", ".join(localities_in(area.pincodes)),
        "planning_authority": place.authority if place else "",
        "corridors": "; ".join(place.corridors) if place else "",
    }
    return [
        gazetteer_fact(area.subject, attribute, text, demo=area.is_demo)
        for attribute, text in texts.items()
        if text
    ]


def localities_in(pincodes: tuple[str, ...]) -> list[str]:
    return [place.entity.name for place in places_in_pincode(*pincodes)]


def gazetteer_fact(subject: Subject, attribute: str, text: str, *, demo: bool) -> Fact:
    note = _(
        "Compiled from India Post's directory and public records. A pincode is not a locality."
    )
    passport = Passport(source=GAZETTEER, confidence=0.9, demo=demo, notes=(note,))
    return Fact(subject=subject, attribute=attribute, value=text, unit=Unit.TEXT, passport=passport)
