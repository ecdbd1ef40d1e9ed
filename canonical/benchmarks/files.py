"""Fictional exports of the register and of Index II, written to disk for the importers to read."""

import csv
from collections.abc import Iterator
from datetime import timedelta
from itertools import accumulate, chain
from pathlib import Path
from random import Random

from django.utils import timezone

from canonical.benchmarks import naming
from canonical.benchmarks.geography import geography
from canonical.benchmarks.register import Row, filings
from canonical.benchmarks.sizes import Size

_DEEDS = ("करारनामा", "खरेदीखत", "36-अ-लिव्ह अॅड लायसन्सेस", "गहाणखत", "बक्षीसपत्र")
_DEED_SHARES = (55, 10, 20, 10, 5)
_BUILDINGS_IN_A_MARKET = 200


def file_write(path: Path, rows: Iterator[Row]) -> Path:
    first = next(rows)
    with path.open("w", newline="", encoding="utf-8") as file:
        writer = csv.DictWriter(file, fieldnames=list(first))
        writer.writeheader()
        writer.writerows(chain([first], rows))
    return path


def project_rows(count: int) -> Iterator[Row]:
    return filings(Size(count))


def deed_rows(count: int, *, seed: int = 1) -> Iterator[Row]:
    """Five years of deeds from all over the state, each with its parties and a description."""
    random, today, markets = Random(seed), timezone.localdate(), geography().markets
    busyness = list(accumulate(market.weight for market in markets))
    for serial in range(count):
        [market] = random.choices(markets, cum_weights=busyness)
        [deed] = random.choices(_DEEDS, _DEED_SHARES)
        village, sqm = market.place.name, round(random.uniform(30, 120), 2)
        named = Random(f"{village} {random.randrange(_BUILDINGS_IN_A_MARKET)}")
        building = naming.project_name(naming.word(named).title(), named)
        price = int(round(sqm * 10.764 * market.rate * random.gauss(1, 0.1), -3))
        seller, buyer = (f"{naming.word(random)} {naming.word(random)}".title() for _ in "sb")
        yield {
            "Doc No": f"{seed}{serial:08}",
            "Doc Name": deed,
            "SRO Name": f"Kalpit {serial % 500 + 1}",
            "Registration Date": f"{today - timedelta(days=random.randint(1, 1_825)):%d/%m/%Y}",
            "Consideration": price // 350 if "लिव्ह" in deed else price,
            "Market Value": price * 4 // 5,
            "Stamp Duty": price * 6 // 100,
            "Village": village,
            "Seller Name": seller,
            "Purchaser Name": buyer,
            "Property Description": (
                f"सदनिका नं: {random.randint(101, 2_204)}, माळा नं: {random.randint(1, 22)}, "
                f"इमारतीचे नाव: {building}, रोड नं: {village}, इतर माहिती: सर्व्हे नं. "
                f"{random.randint(1, 300)} या मिळकतीवरील सदनिका, क्षेत्र {sqm} चौ.मी. कारपेट"
            ),
        }
