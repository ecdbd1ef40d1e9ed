"""Made-up names that collide and resemble each other about as much as the register's do."""

from random import Random

_SYLLABLES = (
    "ka kha ga gha cha ja ta tha da dha na pa pha ba bha ma ya ra la va sha sa ha ki ti ni pi mi "
    "ri li vi shi ku gu ju tu nu pu mu ru su ke te ne me re ve ko go mo ro so tri pra shri dra"
).split()
_CODAS = ("", "", "n", "m", "l", "r", "sh", "t", "j", "nt")
_ENDINGS = (
    "Heights Residency Apartment Enclave Park Towers Plaza Complex Homes Avenue Paradise Pride "
    "Greens Vihar Sankul Aangan Nivas Palace Corner Classic Elite Arcade Gardens Heritage Square "
    "Vista Meadows County Orchid Pearl Crest Nest Valley Galaxy Regency Serenity"
).split()
_TRADES = "Developers Builders Constructions Associates Realty Enterprises Infra Ventures".split()
_FORMS = ("", "", "", " LLP", " Pvt. Ltd.", " Private Limited")
_PHASES = ("Phase 1", "Phase 2", "Phase III", "A Wing", "B Wing", "Building C")
# Auspicious words, which unrelated promoters all reach for.
_FAVOURITES = 120
_SHARE_OF_FAVOURITES = 0.16


def word(random: Random) -> str:
    return "".join(random.choices(_SYLLABLES, k=random.choice((2, 3, 3)))) + random.choice(_CODAS)


def company_name(brand: str, random: Random) -> str:
    return f"{brand} {random.choice(_TRADES)}{random.choice(_FORMS)}"


def project_name(brand: str, random: Random) -> str:
    ending = _ENDINGS[int(len(_ENDINGS) * random.random() ** 2)]
    if random.random() < _SHARE_OF_FAVOURITES:
        return f"{word(Random(random.randrange(_FAVOURITES))).title()} {ending}"
    own = word(random).title()
    name = random.choice((f"{brand} {ending}", f"{own} {ending}", f"{brand} {own}"))
    return f"{name} {random.choice(_PHASES)}" if random.random() < 0.2 else name
