"""What to set an asset beside. Homes meet homes, offices offices, and fiction fiction."""

from collections.abc import Sequence
from datetime import date
from statistics import median
from typing import Any

from dateutil.relativedelta import relativedelta
from django.db.models import QuerySet

from canonical.market.slices import Slice
from canonical.models import Source
from canonical.selectors.areas import Area
from fractional.analysis.roll import Roll
from fractional.models import Asset, Use
from fractional.provenance import fact_worked
from fractional.selectors.assets import asset_city, assets_shown, term_facts
from proppie import catalogue
from proppie.facts import THIN_SAMPLE, Fact, Passport, Pointer, Sample, Span

# Fewer rows than this are shown, but no gap or score is worked from them.
FEWEST_COMPARABLES = 3
MOST_PEERS = 10
WINDOW = relativedelta(months=24)
PREMISES = {"premises_registered_rate": "sale_rate", "premises_asking_rate": "asking_rate"}
_LISTED_AS: dict[str, str] = {
    Use.OFFICE: "office",
    Use.RETAIL: "shop|showroom|retail",
    Use.WAREHOUSE: "warehouse|godown",
}


def rate_facts(asset: Asset) -> list[Fact]:
    terms = term_facts(asset)
    return [
        fact_worked(
            asset.entity.subject,
            attribute,
            round(terms["price"].figure / terms[area].figure),
            "the price ÷ the area",
            (terms["price"], terms[area]),
        )
        for attribute, area in (("asset_rate", "area_sqft"), ("asset_carpet_rate", "carpet_sqft"))
        if area in terms
    ]


def peers_of(asset: Asset) -> list[Asset]:
    """Assets of the same use in the same city: its own locality first, then the nearest in size."""
    city = asset_city(asset)
    if city is None or asset.use in ("", Use.OTHER):
        return []
    alike = assets_shown().filter(use=asset.use, is_demo=asset.is_demo).exclude(pk=asset.pk)
    peers = [peer for peer in alike if asset_city(peer) == city]
    peers.sort(key=lambda p: (p.place_id != asset.place_id, abs(p.price - asset.price), p.slug))
    return peers[:MOST_PEERS]


def peer_facts(asset: Asset, *, today: date) -> list[Fact]:
    """Each peer's yield and price, and their medians."""
    own = [
        fact
        for peer in peers_of(asset)
        for fact in (*Roll(peer, today).facts(), *rate_facts(peer))
        if fact.attribute in ("asset_yield", "asset_rate")
    ]
    medians = []
    for attribute, of, places in (
        ("peer_yield_median", "asset_yield", 1),
        ("peer_rate_median", "asset_rate", None),
    ):
        if (inputs := [fact for fact in own if fact.attribute == of]) and (
            city := asset_city(asset)
        ):
            values = [fact.figure for fact in inputs]
            sample = Sample(n=len(values), range=Span(low=min(values), high=max(values)))
            medians.append(
                fact_worked(
                    city,
                    attribute,
                    round(median(values), places),
                    "median",
                    inputs,
                    qualifier=asset.get_use_display(),
                    sample=sample,
                )
            )
    return [*medians, *own]


def premises_rows(*, attribute: str, place_ids: Sequence[int], use: str) -> QuerySet[Any]:
    """Arm's-length sales or listings of business premises, in the two years to the newest."""
    measure: Any = PREMISES[attribute]
    rows = Slice(measure=measure, segment="commercial", place_ids=tuple(place_ids)).rows()
    if measure == "asking_rate":
        rows = rows.filter(property_type__iregex=_LISTED_AS[use])
    newest = rows.order_by("-day").values_list("day", flat=True).first()
    return rows.filter(day__gte=newest - WINDOW) if newest else rows


def premises_facts(asset: Asset, area: Area, *, today: date) -> list[Fact]:
    """A deed does not tell a shop from an office, and says nothing of a warehouse."""
    if asset.use not in _LISTED_AS:
        return []
    facts = []
    for attribute in list(PREMISES)[asset.use == Use.WAREHOUSE :]:
        query: dict[str, Any] = {"attribute": attribute, "use": asset.use}
        query["place_ids"] = sorted(area.place_ids())
        if not (rows := list(premises_rows(**query).values_list("value", "day", "source"))):
            continue
        values, days, source_ids = zip(*rows, strict=True)
        sources = Source.objects.filter(pk__in=set(source_ids)).order_by("name")
        kind = "registered sales" if "registered" in attribute else "sale listings"
        spread = Span(low=round(min(values)), high=round(max(values)))
        facts.append(
            Fact(
                subject=area.subject,
                attribute=attribute,
                value=round(median(values)),
                unit=catalogue.get(attribute).unit,
                sample=Sample(n=len(rows), start=min(days), end=max(days), range=spread),
                passport=Passport(
                    source=" and ".join(source.name for source in sources),
                    locator=f"{kind} of business premises, {area.subject.name}",
                    as_of=max(days),
                    confidence=round(len(rows) / (len(rows) + THIN_SAMPLE), 2),
                    stale=catalogue.get("registered_rate_median").is_stale(max(days), today),
                    demo=area.is_demo,
                    pointer=Pointer(kind="premises", args=query),
                ),
            )
        )
    return facts


def is_enough(fact: Fact | None) -> bool:
    return bool(fact and fact.sample and fact.sample.n >= FEWEST_COMPARABLES)


def gap_fact(rate: Fact, usual: Fact) -> Fact:
    percent = round(100 * (rate.figure / usual.figure - 1), 1)
    return fact_worked(
        rate.subject,
        "asset_rate_gap",
        abs(percent),
        "the asset’s price per sq ft ÷ the comparables’ − 1",
        (rate, usual),
        qualifier="above" if percent > 0 else "below",
    )
