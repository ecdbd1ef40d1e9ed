"""The fictional state's deeds, made inside PostgreSQL and left as an import would leave them.

They span eight years in quarterly files, and a second source repeats a few of them a month later.
To save time, each file has one record, which all its deeds cite.
"""

from collections import Counter, defaultdict
from datetime import date, timedelta
from random import Random
from typing import Any

from dateutil.relativedelta import relativedelta
from django.db import connection, transaction
from django.utils import timezone

from canonical.benchmarks.geography import geography
from canonical.benchmarks.loading import indexes_deferred
from canonical.benchmarks.sizes import Size
from canonical.models import MarketBacklog, Place, Project, Record, Source, Transaction
from canonical.models.market import LeftOut
from canonical.services.market import market_refresh
from canonical.services.sources import source_ensure
from canonical.services.summaries import answers_prepare
from proppie.catalogue import SourceKind
from proppie.formats import SQM_PER_SQFT
from proppie.text import name_key

QUARTERS = 32
_GROWTH_A_QUARTER = 1.02
_USUAL_RATE = 8_000
_ONE_REPEAT_IN = 100

_SITES = """
CREATE TEMPORARY TABLE site AS SELECT * FROM unnest(
    %s::bigint[], %s::text[], %s::bigint[], %s::text[], %s::float8[]
) WITH ORDINALITY AS site(place, locality, project, name, level, number)
"""
_COLUMNS = """
    is_demo, place_id, locality, project_id, project_name, day, deed, deed_label, office,
    document_number, document_key, fingerprint, segment, area_basis, area_sqm, carpet_sqft,
    consideration, market_value, stamp_duty, rent, rate, left_out, flaw, segment_flaw
"""
_DEEDS = f"""
WITH drawn AS MATERIALIZED (
    SELECT serial, 1 + floor(random() * %(sites)s)::bigint AS number, random() < 0.5 AS is_named,
        %(first)s::date + ((serial - %(since)s) * %(days)s::bigint / %(count)s)::int AS day,
        (ARRAY['sale', 'lease', 'mortgage', 'gift'])
            [width_bucket(random(), '{{0, 0.68, 0.9, 0.98}}'::float8[])] AS deed,
        (ARRAY['residential', 'commercial', 'land'])
            [width_bucket(random(), '{{0, 0.88, 0.95}}'::float8[])] AS segment,
        (ARRAY['', '{LeftOut.AFTER_AGREEMENT}', '{LeftOut.PART_SHARE}', '{LeftOut.IMPLAUSIBLE}'])
            [width_bucket(random(), '{{0, 0.93, 0.97, 0.99}}'::float8[])] AS fault,
        round(300 + 600 * random() + 500 * random() * random()) AS sqft,
        0.7 + 0.3 * (random() + random()) AS luck, random() < 0.94 AS has_area
    FROM generate_series(%(since)s::int, %(since)s + %(count)s - 1) AS serial
), priced AS MATERIALIZED (
    SELECT *, sqft * level * exp(-0.05 * (%(today)s::date - day) / 365) * CASE segment
            WHEN 'commercial' THEN 1.6 WHEN 'land' THEN 0.3 ELSE 1 END AS usual,
        CASE WHEN deed IN ('sale', 'lease') THEN fault ELSE '{LeftOut.NOT_A_SALE}' END AS own_flaw
    FROM drawn JOIN site USING (number)
)
INSERT INTO canonical_transaction (source_id, record_id, known_from, {_COLUMNS})
SELECT %(source)s, %(record)s, %(as_of)s, false, place, locality,
    CASE WHEN is_named THEN project END, CASE WHEN is_named THEN name ELSE '' END,
    day, deed, initcap(deed), 'Fictional office', serial, 'fictional/' || serial,
    md5(serial::text)::uuid, segment, CASE segment WHEN 'land' THEN 'land' ELSE 'carpet' END,
    CASE WHEN has_area THEN sqft * {SQM_PER_SQFT} END, carpet,
    CASE WHEN deed IN ('sale', 'mortgage') THEN price END,
    CASE WHEN deed = 'sale' AND has_area THEN (usual * 0.8)::bigint END,
    (price * 0.06)::bigint, CASE WHEN deed = 'lease' THEN (price * 0.035 / 1200)::bigint * 100 END,
    CASE WHEN deed = 'sale' THEN price / carpet END, flaw, flaw, own_flaw
FROM priced, LATERAL (
    SELECT (usual * luck / 1000)::bigint * 1000 AS price,
        CASE WHEN has_area AND segment <> 'land' THEN sqft END AS carpet,
        CASE WHEN segment = 'residential' OR deed NOT IN ('sale', 'lease') THEN own_flaw
            WHEN segment = 'land' THEN '{LeftOut.LAND}' ELSE '{LeftOut.NOT_A_HOME}' END AS flaw
) AS terms
"""
_REPEATS = f"""
INSERT INTO canonical_transaction (source_id, record_id, known_from, {_COLUMNS})
SELECT %s, %s, %s, {_COLUMNS} FROM canonical_transaction
WHERE record_id = %s AND document_number::int %% {_ONE_REPEAT_IN} = 0
"""


def deeds(size: Size) -> None:
    deeds_generate(count=size.deeds, seed=size.projects)


@transaction.atomic
def deeds_generate(*, count: int, seed: int) -> None:
    """About so many deeds, each where a project is, so they cluster as the projects do."""
    today = timezone.localdate()
    # Of two equal copies, the one whose source sorts first counts: here, the later one.
    register, vendor = (
        source_ensure(name=f"Fictional {name}", kind=SourceKind.REGISTER)
        for name in ("Index II", "data vendor")
    )
    weights = [_GROWTH_A_QUARTER**quarter for quarter in range(QUARTERS)]
    originals = count * _ONE_REPEAT_IN / (_ONE_REPEAT_IN + 1)
    sites, records, since = _sites(Random(seed)), [], 1
    with connection.cursor() as cursor:
        cursor.execute("SELECT setseed(%s)", [Random(seed).random()])
        cursor.execute(_SITES, [list(column) for column in zip(*sites, strict=True)])
        cursor.execute("ANALYZE site")
        with indexes_deferred(Transaction):
            for quarter, weight in enumerate(weights):
                before, as_of = (
                    today - relativedelta(months=3 * (QUARTERS - at))
                    for at in (quarter, quarter + 1)
                )
                records.append(record := _record(register, as_of))
                share = round(originals * weight / sum(weights))
                terms: dict[str, Any] = {"source": register.pk, "record": record.pk, "as_of": as_of}
                terms |= {"first": before + timedelta(days=1), "days": (as_of - before).days}
                terms |= {"since": since, "count": share, "sites": len(sites), "today": today}
                cursor.execute(_DEEDS, terms)
                since += share
        cursor.execute("DROP TABLE site; ANALYZE canonical_transaction, canonical_marketblock")
        # These are distinct and linked already. The repeats are left for the product to find.
        MarketBacklog.objects.filter(table="transaction").delete()
        for record in records:
            as_of = min(today, record.file.as_of + relativedelta(months=1))
            cursor.execute(_REPEATS, [vendor.pk, _record(vendor, as_of).pk, as_of, record.pk])
        market_refresh()
        cursor.execute("ANALYZE canonical_marketblock")
    answers_prepare()


def _sites(random: Random) -> list[tuple[int, str, int | None, str, float]]:
    """For each project: a micromarket and its name, the project and its name, and a rate."""
    levels = {market.place.key: market.rate for market in geography().markets}
    by_pincode = defaultdict(list)
    for market in Place.objects.filter(level="micromarket").select_related("entity").order_by("pk"):
        for pincode in market.pincodes:
            by_pincode[pincode].append(market.entity)
    projects = Project.objects.filter(is_demo=False, pincode__any=by_pincode).order_by("pk")
    held = list(projects.values_list("pk", "entity__name", "pincode"))
    if not held:
        raise RuntimeError("Deeds are drawn from projects in micromarkets, and the store has none.")
    namesakes = Counter(
        (place.pk, name_key(name)) for _, name, pincode in held for place in by_pincode[pincode]
    )
    sites = []
    for pk, name, pincode in held:
        place = random.choice(by_pincode[pincode])
        linked = pk if namesakes[place.pk, name_key(name)] == 1 else None
        level = levels.get(place.key, _USUAL_RATE) * random.uniform(0.88, 1.12)
        sites.append((place.pk, place.name, linked, name, level))
    return sites


def _record(source: Source, as_of: date) -> Record:
    file = source.files.create(
        name=f"fictional-deeds-{as_of}.csv", kind="igr-documents", as_of=as_of, headers=["note"]
    )
    return file.records.create(line=2, cells=["Generated for a benchmark"])
