"""The cells that are peculiar to MahaRERA's register."""

import re
from decimal import Decimal

from canonical.parsing import cells
from canonical.parsing.errors import RowError, quoted
from proppie.text import name_key

USUAL_RERA_NUMBER = re.compile(r"P\d{11}|P[RCMP]\d{13}")

_STATUSES = {
    "active": ("सक्रिय",),
    "completed": ("complete", "पूर्ण"),
    "lapsed": ("lapse", "व्यपगत"),
    "abeyance": ("in abeyance", "kept in abeyance", "स्थगित"),
    "deregistered": ("नोंदणी रद्द",),
    "revoked": ("registration revoked",),
    "new": ("new project", "नवीन", "नवीन प्रकल्प"),
    "ongoing": ("ongoing project", "चालू प्रकल्प"),
}
_STANDINGS = {name_key(word): key for key, words in _STATUSES.items() for word in (key, *words)}
_TYPES = {
    "residentialgrouphousing": "Residential",
    "निवासी": "Residential",
    "व्यावसायिक": "Commercial",
    "औद्योगिक": "Industrial",
    "इतर": "Others",
}
# Where the filing form's map opens, and where a search for a city or the state drops its pin.
_MAP_DEFAULTS = (
    (19.3875, 75.1632),
    (18.52043, 73.85674),
    (19.07598, 72.87766),
    (19.21833, 72.97809),
    (19.99745, 73.78980),
    (19.75148, 75.71389),
)


def rera_number(cell: str) -> str:
    """Anything shaped like a code passes, since MahaRERA publishes no format."""
    code = re.sub(r"[\s-]", "", cell).upper()
    if not re.fullmatch(r"(?=(\D*\d){4})[A-Z0-9/]{6,20}", code, re.ASCII):
        raise RowError(f"{quoted(cell)} is not a registration number")
    return code


def standing(cell: str) -> str:
    """A status or a category: exports put either under the header "project status"."""
    if found := _STANDINGS.get(name_key(cell)):
        return found
    raise RowError(f"{quoted(cell)} is not one of {', '.join(_STATUSES)}")


def survey_number(cell: str) -> str:
    """Its commas part one number from the next, so they stay."""
    return cell.removesuffix(".0")


def place_name(cell: str) -> str:
    if not any(character.isalpha() for character in cell) or re.search(r"\d{7}|@", cell):
        raise RowError(f"{quoted(cell)} is not a place")
    return cell


def district(cell: str) -> str:
    if len(cell) > 60:
        raise RowError(f"{quoted(cell)} is not a district")
    return place_name(cell).strip(" .,").title()


def project_type(cell: str) -> str:
    if len(cell) > 60 or not any(character.isalpha() for character in cell):
        raise RowError(f"{quoted(cell)} is not a type of project")
    return _TYPES.get(name_key(cell)) or cell.strip(" .,").title()


def point(cell: str) -> tuple[Decimal, ...]:
    """Latitude and longitude in one cell, however they are bracketed."""
    figures = re.findall(r"-?\d+(?:\.\d+)?", cell)
    if len(figures) != 2:
        raise RowError(f"{quoted(cell)} is not a latitude and a longitude")
    return tuple(map(cells.number, figures))


def is_in_maharashtra(latitude: Decimal | None, longitude: Decimal | None) -> bool:
    return bool(latitude and longitude and 15.5 <= latitude <= 22.1 and 72.5 <= longitude <= 81)


def point_fault(latitude: Decimal, longitude: Decimal) -> str:
    """Why a point cannot be a project's site; empty if it can."""
    north, east = float(latitude), float(longitude)
    if not is_in_maharashtra(latitude, longitude):
        return "coordinates outside Maharashtra were left out"
    if any(abs(north - y) < 5e-5 and abs(east - x) < 5e-5 for y, x in _MAP_DEFAULTS):
        return "coordinates that are a map's default were left out"
    return ""
