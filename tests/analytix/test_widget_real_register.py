"""Each register widget equals a calculation made straight from the real files."""

from collections import Counter, defaultdict
from datetime import date
from math import asin, cos, exp, log, radians, sin, sqrt
from pathlib import Path
from statistics import fmean

import pytest
from dateutil.relativedelta import relativedelta

import canonical
from tests.analytix import real_files as files
from tests.analytix.asking import assert_drills_reproduce, column, widget

pytestmark = pytest.mark.usefixtures("real_store")

JANUARY, MARCH = date(2024, 1, 13), date(2024, 3, 22)


def pune(real_data):
    return [files.filings(real_data, f"pune-2024-{month}") for month in ("01", "03")]


def supply_of(filings):
    counted = [each for each in filings if each.total and each.booked is not None]
    unsold = sum(max(0, each.total - each.booked) for each in counted)
    return len(counted), sum(e.total for e in counted), sum(e.booked for e in counted), unsold


def test_supply_now_and_as_known_earlier(real_data):
    january, march = pune(real_data)
    names = ("n", "units_total", "units_booked", "units_unsold")

    for known_on, held in ((JANUARY, january), (MARCH, files.merged(january, march))):
        result = widget("supply_absorption", district="Pune", known_on=known_on)

        assert column(result, *names) == {
            row.key: supply_of(each for each in held.values() if each.pincode == row.key)
            for row in result.data
        }
    districts = column(widget("supply_absorption"), *names)
    for name in ("Thane", "Nashik", "Palghar"):
        filed = files.filings(real_data, f"{name.lower()}-2024-01")
        assert districts[name] == supply_of(filed.values())


def test_absorption(real_data):
    january, march = pune(real_data)
    pairs = [
        (january[key], now)
        for key, now in march.items()
        if now.pincode == "411057" and now.total and key in january
        and january[key].booked is not None
    ]  # fmt: skip
    pace = sum(now.booked - then.booked for then, now in pairs) / (MARCH - JANUARY).days * 30.44

    whole = widget("supply_absorption", micromarket="Hinjewadi", known_on=MARCH).summary

    assert (whole.refiled, whole.booked_per_month) == (len(pairs), round(pace, 1))
    assert whole.months_of_stock == round(supply_of(now for _, now in pairs)[-1] / pace, 1)


def test_pipeline(real_data):
    january, march = pune(real_data)
    nashik = files.filings(real_data, "nashik-2024-01")

    for query, held in (
        ({"district": "Pune", "known_on": JANUARY}, january),
        ({"district": "Pune", "known_on": MARCH}, files.merged(january, march)),
        ({"district": "Nashik"}, nashik),
    ):
        years = defaultdict(list)
        for each in held.values():
            years[str(each.due.year)] += [each] if each.kind == "Residential" else []

        result = widget("completion_pipeline", segment="residential", period="year", **query)

        assert {
            row.key: (row.projects, row.units_total or 0, row.moved_later)
            for row in result.data
            if row.projects
        } == {
            year: (len(due), supply_of(due)[1], sum(each.due > each.proposed for each in due))
            for year, due in years.items()
            if due
        }


def slippage(filing):
    excused = 6 * (filing.promised >= date(2020, 3, 15))
    excused += 6 * (filing.promised + relativedelta(months=excused) >= date(2021, 4, 15))
    return min(60, max(0, round((filing.due - filing.promised).days / 30.44) - excused)), 1


def complaints(filing):
    return (min(filing.complaints, filing.total), filing.total) if filing.total else None


def usual_rates(filings, measure):
    """By year due: drawn toward the overall rate, once for the state and once for the district."""
    years = defaultdict(list)
    for each in filter(measure, filings):
        years[each.promised.year].append(measure(each))

    def rate(pairs):
        return sum(seen for seen, _ in pairs) / sum(size for _, size in pairs)

    def drawn(pairs, wider):
        return (rate(pairs) * len(pairs) + 10 * wider) / (len(pairs) + 10)

    overall = rate([pair for pairs in years.values() for pair in pairs])
    return {year: drawn(pairs, drawn(pairs, overall)) for year, pairs in years.items()}


def test_league(real_data):
    """In January only Pune's file was known. It has no statuses, so two parts are scored."""
    filings = pune(real_data)[0].values()
    parts = [(45, 18, slippage), (30, 3, complaints)]
    rates = {measure: usual_rates(filings, measure) for _, _, measure in parts}
    portfolios, scores = defaultdict(list), {}
    for each in filings:
        portfolios[files.company(each.promoter)].append(each)
    for name, own in portfolios.items():
        score, evidence = 1, 0
        for weight, prior, measure in parts:
            told = list(filter(measure, own))
            seen = sum(measure(each)[0] for each in told)
            usual = sum(measure(each)[1] * rates[measure][each.promised.year] for each in told)
            score *= (100 * 0.7 ** min(8, (seen + prior) / (usual + prior))) ** (weight / 75)
            most = max(seen, usual)
            evidence += weight * min(most / (most + prior), len(told) / (len(told) + 2))
        if len(own) >= 2 and evidence >= 20 and any(map(complaints, own)):
            scores[name] = (round(score), (len(own) >= 5) + (len(own) >= 10))

    def percentile(score, band):
        peers = [other for other, theirs in scores.values() if theirs == band]
        below = sum(other < score for other in peers) + peers.count(score) / 2
        return min(99, max(1, round(100 * below / len(peers))))

    result = widget("developer_league", district="Pune", known_on=JANUARY, limit=500)

    shown = {files.company(row.developer): (row.trust_score, row.percentile) for row in result.data}
    assert result.metadata.total_rows == len(scores) > 400
    assert shown == {name: (scores[name][0], percentile(*scores[name])) for name in shown}
    assert [row.percentile for row in result.data] == sorted(
        (percentile(*each) for each in scores.values()), reverse=True
    )[:500]


def kilometres_from(pincode):
    """To the nearest micromarket of each other pincode."""
    points = defaultdict(list)
    for place in files.table(Path(canonical.__file__).parent / "gazetteer/places.csv"):
        if place["level"] == "micromarket" and place["latitude"]:
            for each in place["pincodes"].split(";"):
                points[each].append([radians(float(place[n])) for n in ("latitude", "longitude")])

    def between(a, b):
        chord = sin((b[0] - a[0]) / 2) ** 2 + cos(a[0]) * cos(b[0]) * sin((b[1] - a[1]) / 2) ** 2
        return 2 * 6371 * asin(sqrt(chord))

    here = points[pincode]
    return {each: min(between(a, b) for a in here for b in there) for each, there in points.items()}


def test_comparables(real_data):
    """In January no project had a price or a named locality."""
    others = dict(pune(real_data)[0])
    sizes = Counter(files.company(each.promoter) for each in others.values())
    own = others.pop("P52100002646")
    km = kilometres_from(own.pincode)

    def tier(filing):
        return sum(sizes[files.company(filing.promoter)] >= least for least in (2, 5, 10))

    def likenesses(other):
        far = 0.7 * exp(-km[other.pincode] / 5) if other.pincode in km else 0
        return (
            0.95 if other.pincode == own.pincode else far if other.pincode else None,
            None if "Others" in (own.kind, other.kind) else other.kind == own.kind,
            max(0, 1 - abs(log(other.total / own.total)) / log(8)) if other.total else None,
            max(0, 1 - abs((other.due - own.due).days) / 365.25 / 5),
            1 - abs(tier(other) - tier(own)) / 3,
        )

    rows = {key: likenesses(other) for key, other in others.items()}
    features = [
        (at, weight, fmean(known))
        for at, weight in enumerate((30, 15, 15, 15, 10))
        if (known := [row[at] for row in rows.values() if row[at] is not None])
    ]
    alike = {
        key: fmean(
            [usual if row[at] is None else row[at] for at, _, usual in features],
            [weight for _, weight, _ in features],
        )
        for key, row in rows.items()
    }
    best = sorted(alike, key=lambda key: (-round(alike[key], 9), key))[:10]

    result = widget("comparables", project=own.key, known_on=JANUARY)

    assert [(row.key, row.similarity) for row in result.data] == [
        (key, round(100 * alike[key], 1)) for key in best
    ]


def test_drill_downs_reproduce_their_figures():
    for name in ("supply_absorption", "completion_pipeline"):
        assert_drills_reproduce(name, most=3, micromarket="Kharadi")
    assert_drills_reproduce("developer_league", developer="Kolte-Patil", known_on=JANUARY)
