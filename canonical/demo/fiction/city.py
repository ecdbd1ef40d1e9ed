"""Kalpanagar, its three micromarkets, and what homes cost there."""

from dataclasses import replace
from datetime import date
from math import sin

from canonical.gazetteer.entries import Entry

NAME = "Kalpanagar"
_AUTHORITY = "Kalpanagar Municipal Corporation"
_METRO, _RING_ROAD = "Kalpanagar Metro", "Kalpanagar Ring Road"


def _micromarket(
    name: str, name_mr: str, pincodes: tuple[str, ...], corridor: str, km: tuple[float, float]
) -> Entry:
    km_east, km_north = km
    return Entry(
        slug=name.lower(),
        level="micromarket",
        name=name,
        name_mr=name_mr,
        city="kalpanagar",
        districts=(NAME,),
        pincodes=pincodes,
        authority=_AUTHORITY,
        corridors=(corridor,),
        jurisdictions=("other_corporation",),
        # Far out at sea, so that it is near no real place.
        latitude=17 + km_north / 111,
        longitude=70 + km_east / 106,
    )


RUPAKWADI = _micromarket("Rupakwadi", "रूपकवाडी", ("449001",), _METRO, (0, 0))
CHITRAVADI = _micromarket("Chitravadi", "चित्रवाडी", ("449002",), _METRO, (1.9, 0.6))
KATHAGAON = _micromarket("Kathagaon", "कथागाव", ("449002", "449003"), _RING_ROAD, (2.4, 3.2))
MICROMARKETS = (RUPAKWADI, CHITRAVADI, KATHAGAON)
_DISTRICT = Entry(
    slug="kalpanagar",
    level="district",
    name=NAME,
    name_mr="कल्पनानगर",
    districts=(NAME,),
    jurisdictions=("other_corporation",),
)
_CITY = replace(
    _DISTRICT, level="city", pincodes=("449001", "449002", "449003"), authority=_AUTHORITY
)
PLACES = (_DISTRICT, _CITY, *MICROMARKETS)

# Rupees per sq ft of carpet today.
CITY_RATE = 8_400
RATES = {RUPAKWADI: 9_800, CHITRAVADI: 8_200, KATHAGAON: 6_100}


def price_level(day: date, today: date) -> float:
    """Prices as a share of today's: about 5% growth a year, with a slow cycle."""
    years = (today - day).days / 365.25
    return 1.05**-years * (1 - 0.035 * sin(years * 0.9))
