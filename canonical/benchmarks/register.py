"""The fictional state's projects and listings, as files that go through the real importers."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import date, timedelta
from itertools import accumulate
from random import Random

from dateutil.relativedelta import relativedelta
from django.utils import timezone

from canonical.benchmarks import naming
from canonical.benchmarks.deeds import deeds
from canonical.benchmarks.geography import Market, geography
from canonical.benchmarks.sizes import Size
from canonical.demo.fiction.city import price_level
from canonical.importing import ImportOptions
from canonical.services.fiction import csv_of, fiction_import
from canonical.services.places import places_save
from canonical.services.scores import scores_refresh
from proppie.formats import SQM_PER_SQFT

Row = dict[str, object]

# In the real register, three promoters in four have one project, and the largest has 0.8%.
_COMPANIES_PER_PROJECT = 0.6
_SHARE_FILED_TWICE = 0.3
_SHARE_LISTED = 0.2


@dataclass(frozen=True)
class _Project:
    number: str
    name: str
    promoter: str
    market: Market


def register(size: Size) -> None:
    """Places, two snapshots of the register, listings, city series, reckoner rates and scores."""
    today, random = timezone.localdate(), Random(f"register {size.projects}")
    places_save(entries=geography().entries)
    projects = list(_projects(size, random))
    later = [_filing(project, random, today) for project in projects]
    earlier = random.sample(later, round(_SHARE_FILED_TWICE * len(later)))
    rows_import("project register", map(_a_year_before, earlier), today - timedelta(days=380))
    rows_import("project register", later, today - timedelta(days=14))
    listed = random.sample(projects, round(_SHARE_LISTED * len(projects)))
    for offer in ("sale", "rent"):
        drawn = random.choices(listed, k=size.listings // 2)
        rows_import(f"{offer} listings", _listings(drawn, offer, random, today), today)
    rows_import("city price series", _series(random, today), today)
    rows_import("ready reckoner", _reckoner(today), today)
    scores_refresh()


def filings(size: Size) -> Iterator[Row]:
    """The rows of the later snapshot that `register` imports."""
    today, random = timezone.localdate(), Random(f"register {size.projects}")
    return (_filing(project, random, today) for project in list(_projects(size, random)))


def _projects(size: Size, random: Random) -> Iterator[_Project]:
    markets = geography().markets
    busyness = list(accumulate(market.weight for market in markets))
    companies = []
    for _ in range(round(_COMPANIES_PER_PROJECT * size.projects)):
        brand = naming.word(random).title()
        [home] = random.choices(markets, cum_weights=busyness)
        companies.append((brand, naming.company_name(brand, random), home))
    stature = list(accumulate(1 / (rank + 10) for rank in range(len(companies))))
    further = random.choices(companies, cum_weights=stature, k=size.projects - len(companies))
    for serial, (brand, company, home) in enumerate([*companies, *further], start=1):
        [away] = random.choices(markets, cum_weights=busyness)
        market = home if random.random() < 0.6 else away
        yield _Project(f"P9{serial:010}", naming.project_name(brand, random), company, market)


def _filing(project: _Project, random: Random, today: date) -> Row:
    place = project.market.place
    registered = today - timedelta(days=random.randint(400, 3_000))
    due = registered + relativedelta(months=random.randint(24, 72), day=31)
    slip = random.choice((6, 9, 12, 18, 24, 36)) if random.random() < 0.3 else 0
    filed = due + relativedelta(months=slip, day=31)
    ended = random.choices(("Completed", "Lapsed", "Revoked"), weights=(80, 19, 1))[0]
    units = max(8, round(random.lognormvariate(4, 0.9)))
    return {
        "rera_id": project.number,
        "project_name": project.name,
        "promoter_name": project.promoter,
        "district": place.districts[0],
        "village": place.name if random.random() < 0.4 else "",
        "location_pin_code": random.choice(place.pincodes),
        "project_status": "New Project",
        "registration_status": "Active" if filed > today else ended,
        "registration_date": registered,
        "proposed_date_of_completion": due,
        "extended_date_of_completion": filed if slip else "",
        "project_type": random.choices(("Residential", "Commercial", "Others"), (85, 5, 10))[0],
        "project_area_(sqmts)": units * random.randint(25, 60),
        "recreational_open_space": units * random.randint(0, 6),
        "sanctioned_fsi": units * random.randint(55, 95),
        "date_last_modified": today - timedelta(days=random.randint(20, 370)),
        "cases_count": random.randint(1, 4) if random.random() < 0.12 else "",
        "complaints_count": random.randint(1, 1 + slip) if random.random() < 0.1 else "",
        "number_of_appartments": units,
        "number_of_booked_appartments": round(units * random.uniform(0.2, 1)),
        "number_of_closed_parking": round(units * random.random()),
        "number_of_open_parking": random.randint(0, 40),
        "number_of_basements": random.randint(0, 2),
        "number_of_podiums": random.randint(0, 3),
        "number_of_stilts": random.randint(0, 2),
        "number_of_plinth": random.randint(1, 4),
        "number_of_sanctioned_floors": 4 + units // 8,
    }


def _a_year_before(filing: Row) -> Row:
    return filing | {
        "registration_status": "Active",
        "extended_date_of_completion": "",
        "date_last_modified": filing["registration_date"],
        "number_of_booked_appartments": int(str(filing["number_of_booked_appartments"])) * 2 // 3,
    }


def _listings(projects: list[_Project], offer: str, random: Random, today: date) -> Iterator[Row]:
    for serial, project in enumerate(projects):
        bedrooms = random.choices((1, 2, 3), weights=(3, 5, 2))[0]
        sqft = round((170 + 280 * bedrooms) * random.uniform(0.87, 1.13))
        price = sqft * project.market.rate * random.gauss(1.07, 0.08)
        yield {
            "propertyId": f"{offer}-{serial}",
            "postedOn": today - timedelta(days=random.randint(1, 180)),
            "localityName": project.market.place.name,
            "projectName": project.name if random.random() < 0.7 else "",
            "price": int(round(price * 0.035 / 12, -2) if offer == "rent" else round(price, -4)),
            "carpetArea": sqft,
            "coveredArea": round(sqft * 1.3),
            "bedrooms": bedrooms,
            "propertyType": "Multistorey Apartment",
        }


def _series(random: Random, today: date) -> Iterator[Row]:
    last_quarter = -((today.month - 1) % 3) - 1
    for city in geography().cities:
        rate = next(each.rate for each in geography().markets if each.place.city == city.slug)
        drift = 1.0
        for quarters_ago in range(49):
            end = today + relativedelta(months=last_quarter - 3 * quarters_ago, day=31)
            price = round(rate * price_level(end, today) * drift)
            yield {"City": city.name, "Quarter": end, "Composite Price": price}
            drift *= random.gauss(1, 0.015)


def _reckoner(today: date) -> Iterator[Row]:
    year = today.year - (today.month < 4)
    for zone, market in enumerate(geography().markets, start=1):
        homes = int(round(market.rate * 0.8 / SQM_PER_SQFT / 1.1, -2))
        yield {
            "village": market.place.name,
            "year": f"{year}-{(year + 1) % 100:02}",
            "subzone": f"{zone}/1",
            "open_land": homes * 3 // 10,
            "residential": homes,
            "office": homes * 12 // 10,
            "shops": homes * 16 // 10,
            "unit": "चौ. मीटर",
        }


def rows_import(source: str, rows: Iterable[Row], as_of: date) -> None:
    fiction_import(
        name=f"{source.replace(' ', '-')}-{as_of}.csv",
        text=csv_of(rows),
        options=ImportOptions(source=f"Fictional {source}", as_of=as_of),
    )


STORE_PARTS = (register, deeds)
