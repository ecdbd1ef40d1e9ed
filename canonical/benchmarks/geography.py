"""The fictional state's map: as many districts as Maharashtra has, and as unevenly built up."""

from dataclasses import dataclass, replace
from functools import cache
from itertools import count, product
from random import Random

from canonical.gazetteer.entries import Entry

DISTRICTS = 36
MICROMARKETS = 400

_STEMS = (
    "Kalpit:कल्पित Rupak:रूपक Namuna:नमुना Goshti:गोष्टी Aabhas:आभास Mrugjal:मृगजळ Swapna:स्वप्न "
    "Kadambari:कादंबरी Natika:नाटिका Upama:उपमा Yamak:यमक Shlesh:श्लेष Vrutta:वृत्त Gazal:गझल "
    "Powada:पोवाडा Bharud:भारूड Lalit:ललित Nibandh:निबंध Samvad:संवाद Prahasan:प्रहसन "
    "Mithak:मिथक Pratik:प्रतीक Kavya:काव्य Charoli:चारोळी Sunit:सुनीत Ukhana:उखाणा"
)
_TOWNS = "nagari:नगरी pattan:पट्टण"
_LOCALITIES = (
    "wasti:वस्ती peth:पेठ khed:खेड mala:मळा tekdi:टेकडी ghat:घाट baug:बाग pada:पाडा dara:दरा "
    "khind:खिंड ner:नेर sthal:स्थळ kot:कोट tale:तळे ran:रान shet:शेत vihir:विहीर"
)
# Beyond Maharashtra's last pincode, and far out at sea.
_FIRST_PINCODE = 446_001
_LATITUDE, _LONGITUDE = 15.0, 64.0


@dataclass(frozen=True)
class Market:
    place: Entry
    # Its share of the state's activity, in no unit.
    weight: float
    # Rupees per sq ft of carpet today.
    rate: int


@dataclass(frozen=True)
class Geography:
    districts: tuple[Entry, ...]
    cities: tuple[Entry, ...]
    markets: tuple[Market, ...]

    @property
    def entries(self) -> tuple[Entry, ...]:
        return (*self.districts, *self.cities, *(market.place for market in self.markets))


@cache
def geography() -> Geography:
    """The first district has over a third of all activity, as Pune has."""
    random, pincodes = Random("geography"), count(_FIRST_PINCODE)
    localities = _names(_LOCALITIES, random)
    shares = [rank**-1.35 for rank in range(1, DISTRICTS + 1)]
    districts, cities, markets = [], [], []
    for rank, (name, name_mr) in enumerate(_names(_TOWNS, random)[:DISTRICTS]):
        district = Entry(
            slug=name.lower(),
            level="district",
            name=name,
            name_mr=name_mr,
            districts=(name,),
            jurisdictions=("other_corporation",),
            latitude=_LATITUDE + rank // 6,
            longitude=_LONGITUDE + rank % 6,
        )
        city = replace(district, level="city", authority=f"{name} Municipal Corporation")
        size = 3 + round((MICROMARKETS - 3 * DISTRICTS) * shares[rank] / sum(shares))
        own: list[Entry] = []
        for _ in range(size):
            # A third share a pincode with the one before.
            shared = own[-1].pincodes[-1:] if own and random.random() < 0.33 else ()
            codes = (*shared, str(next(pincodes)))
            own.append(_micromarket(city, *localities.pop(), codes, random))
        weights = [random.lognormvariate(0, 0.8) for _ in own]
        usual = 4_000 + 7_000 / (1 + rank) ** 0.6
        markets += [
            Market(
                place,
                weight=shares[rank] * weight / sum(weights),
                rate=round(usual * random.lognormvariate(0, 0.22)),
            )
            for place, weight in zip(own, weights, strict=True)
        ]
        districts.append(district)
        cities.append(replace(city, pincodes=tuple(sorted({p for e in own for p in e.pincodes}))))
    return Geography(tuple(districts), tuple(cities), tuple(markets))


def _micromarket(
    city: Entry, name: str, name_mr: str, pincodes: tuple[str, ...], random: Random
) -> Entry:
    return replace(
        city,
        slug=name.lower(),
        level="micromarket",
        name=name,
        name_mr=name_mr,
        city=city.slug,
        pincodes=pincodes,
        corridors=(f"{city.name} {random.choice(('Metro', 'Ring Road', 'Bypass'))}",),
        latitude=round(random.gauss(city.latitude or 0, 0.07), 4),
        longitude=round(random.gauss(city.longitude or 0, 0.07), 4),
    )


def _names(endings: str, random: Random) -> list[tuple[str, str]]:
    stems, ends = ([pair.split(":") for pair in text.split()] for text in (_STEMS, endings))
    names = [(stem[0] + end[0], stem[1] + end[1]) for stem, end in product(stems, ends)]
    random.shuffle(names)
    return names
