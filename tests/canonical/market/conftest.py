from datetime import timedelta
from random import Random

import pytest
from django.db.models import F
from django.utils import timezone

from canonical.models import Entity, Listing, Source, Transaction
from canonical.models.market import LeftOut, Segment
from canonical.services.market import market_refresh


@pytest.fixture
def places(db):
    keys = ["place:wakad", "place:baner", "place:pune"]
    return tuple(Entity.objects.get(key=key).pk for key in keys)


@pytest.fixture
def market(places):
    """Deeds and listings with every blank, flaw and kind of repeat, over three years."""
    random, today = Random(1), timezone.localdate()
    records = [
        Source.objects.create(name=f"Source {age}", kind="register")
        .files.create(name="rows.csv", as_of=today - timedelta(days=age))
        .records.create(line=2, cells=[])
        for age in (0, 200, 500)
    ]

    def maybe(value, blank=None):
        return value if random.random() < 0.88 else blank

    def row(price):
        record, sqft = random.choice(records), maybe(random.uniform(300, 1500))
        segment = random.choices(Segment.values, (4, 1, 1))[0]
        own = maybe("", random.choice([LeftOut.PART_SHARE, LeftOut.IMPLAUSIBLE]))
        flaw = own if segment == "residential" else LeftOut.NOT_A_HOME
        return {
            "record": record,
            "source": record.file.source,
            "known_from": record.file.as_of,
            "segment": segment,
            "segment_flaw": own,
            "flaw": flaw,
            "left_out": flaw,
            "place_id": maybe(random.choice(places)),
            "locality": random.choice(["East", "West"]),
            "day": record.file.as_of - timedelta(days=random.randrange(600)),
            "carpet_sqft": sqft,
            "rate": price / sqft if price and sqft else None,
            "fingerprint": f"{random.randrange(2_000):032}",
        }

    def deed():
        price = maybe(random.randrange(20, 200) * 100_000, random.choice([0, None]))
        terms = row(price)
        return Transaction(
            **terms | {"day": maybe(terms["day"])},
            deed=random.choices(Transaction.Deed.values, (8, 4, 1, 1, 1))[0],
            consideration=price,
            market_value=maybe(random.randrange(20, 200) * 90_000, random.choice([0, 1, None])),
            rent=maybe(random.randrange(8, 80) * 1_000),
            area_sqm=maybe(random.uniform(30, 900)),
        )

    def listing():
        price = random.randrange(8, 900) * 10_000
        return Listing(
            **row(price),
            offer=random.choice(Listing.Offer.values),
            price=price,
            bedrooms=maybe(random.randint(1, 3)),
            layout=maybe("BHK", "RK"),
        )

    Transaction.objects.bulk_create(deed() for _ in range(600))
    Listing.objects.bulk_create(listing() for _ in range(300))
    for model in (Transaction, Listing):
        # Any entity serves as a project here.
        model.objects.filter(locality="East").update(project=F("place"))
    market_refresh()
