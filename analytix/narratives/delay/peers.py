"""Where slippage stands among a district's projects or developers. Demo and real never mix."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import date
from statistics import fmean, median
from typing import Any, NamedTuple

from analytix.narratives.delay.slips import Slip, claims_known, slips_from, store_edition
from analytix.narratives.findings import fact_make
from analytix.narratives.shapes import PeerStanding
from canonical.models import Project, Source
from canonical.scoring.parts import percentile
from canonical.scoring.peers import ENOUGH_PEERS
from canonical.scoring.records import GROUP_PRIOR
from compliance.writing.narratives import cache_key, cached, keep
from proppie.facts import THIN_SAMPLE, Fact, Frozen, Passport, Pointer, Sample, Subject

# A developer's peers have about as many measured projects in the district.
SIZES = ((1, 1, "one project"), (2, 4, "two to four projects"), (5, 10**9, "five or more projects"))


class Row(NamedTuple):
    project: int
    developer: int | None
    due_year: int
    # Dates move with time, so only filings of about the same age are comparable.
    read_year: int
    net: int
    read_on: int
    source: int


class Peer(NamedTuple):
    entity: int
    months: float
    rank_by: float
    rows: Sequence[Row]


class PeerQuery(Frozen):
    """Enough to list the same peers again."""

    district: str
    is_demo: bool
    known_on: date | None = None
    project: int | None = None
    developers: tuple[int, ...] = ()


@dataclass(frozen=True)
class Group:
    query: PeerQuery
    name: str
    own: Peer
    # The subject is among them, once.
    peers: Sequence[Peer]

    @property
    def standing(self) -> PeerStanding:
        ranks, size = [peer.rank_by for peer in self.peers], len(self.peers)
        below = sum(rank < self.own.rank_by for rank in ranks)
        return PeerStanding(
            percentile=percentile(below=below, equal=ranks.count(self.own.rank_by), size=size),
            peers=self.name,
            n=size,
            median_months=round(median(peer.months for peer in self.peers), 1),
            unslipped_percent=round(100 * sum(not peer.months for peer in self.peers) / size),
        )

    def facts(self, subject: Subject) -> list[Fact]:
        standing, rows = self.standing, [row for peer in self.peers for row in peer.rows]
        first, last = (date.fromordinal(end(row.read_on for row in rows)) for end in (min, max))
        sources = Source.objects.filter(pk__in={row.source for row in rows}).order_by("name")
        arguments = {"query": self.query.model_dump(mode="json"), "count": standing.n}
        passport = Passport(
            source=" and ".join(source.name for source in sources),
            locator=self.name,
            as_of=last,
            confidence=round(standing.n / (standing.n + THIN_SAMPLE), 2),
            demo=self.query.is_demo,
            pointer=Pointer(kind="slippage_peers", args=arguments),
        )
        sample = Sample(n=standing.n, start=first, end=last)
        ranked = "net slippage" if self.query.project else "slippage above the usual"
        figures = {
            "slippage_percentile": (
                standing.percentile,
                f"peers with less {ranked}; ties count half",
            ),
            "peer_slippage_median": (standing.median_months, "median"),
            "peers_unslipped": (standing.unslipped_percent, "peers with none ÷ all peers"),
        }
        shared: dict[str, Any] = {"qualifier": self.name, "sample": sample}
        return [
            fact_make(subject, attribute, value, passport, formula=formula, **shared)
            for attribute, (value, formula) in figures.items()
        ]


def group_of(query: PeerQuery) -> Group | None:
    """The narrowest group with enough peers, or else the widest. None if even that is thin."""
    if not query.district:
        return None
    rows = district_rows(query.district, is_demo=query.is_demo, known_on=query.known_on)
    groups = _project_groups(query, rows) if query.project else _developer_groups(query, rows)
    enough = [group for group in groups if len(group.peers) >= ENOUGH_PEERS] or groups[-1:]
    return enough[0] if enough and len(enough[0].peers) >= THIN_SAMPLE else None


def district_rows(district: str, *, is_demo: bool, known_on: date | None = None) -> list[Row]:
    """Kept until the store changes. Days between the same two filings share one copy."""
    days, rows = _district_table(district, is_demo, None)
    if known_on and days and known_on < days[-1]:
        earlier = days[: bisect_right(days, known_on)]
        rows = _district_table(district, is_demo, earlier[-1])[1] if earlier else []
    return list(map(Row._make, rows))


def peers_prepare() -> None:
    """Measure each district ahead of its first reader."""
    held = Project.objects.exclude(district="").values_list("district", "is_demo").distinct()
    for district, is_demo in held:
        _district_table(district, is_demo, None)


def _district_table(
    district: str, is_demo: bool, known_on: date | None
) -> tuple[list[date], list[tuple[Any, ...]]]:
    key = cache_key("slips", store_edition(), district, is_demo, known_on)
    if (table := cached(key)) is None:
        # A row with no RERA number may repeat a numbered project.
        projects = Project.objects.filter(district=district, is_demo=is_demo).exclude(
            rera_number=""
        )
        listed = projects.values_list("pk", "developer", "developer__merged_into")
        developers = {pk: root or own for pk, own, root in listed}
        held = claims_known(developers, known_on=known_on)
        days = sorted({claim.as_of for claims in held.values() for claim in claims})
        slips = sorted(slips_from(held).items())
        keep(key, table := (days, [tuple(_row(pk, developers[pk], slip)) for pk, slip in slips]))
    return table


def _row(project: int, developer: int | None, slip: Slip) -> Row:
    due, read = slip.due.value, slip.filed.as_of
    assert isinstance(due, date)
    source = slip.filed.source_id
    return Row(project, developer, due.year, read.year, slip.net, read.toordinal(), source)


def _project_groups(query: PeerQuery, rows: Sequence[Row]) -> list[Group]:
    own = next((row for row in rows if row.project == query.project), None)
    if own is None:
        return []
    where, read = f"projects in {query.district} district", f"on record in {own.read_year}"
    alike = [row for row in rows if row.read_year == own.read_year]
    due_together = [row for row in alike if row.due_year == own.due_year]
    narrowing = {
        f"{where} first due in {own.due_year} and {read}": due_together,
        f"{where} {read}, whenever first due": alike,
    }

    def peer(row: Row) -> Peer:
        return Peer(row.project, row.net, row.net, (row,))

    groups = []
    for name, members in narrowing.items():
        groups.append(Group(query, name, peer(own), list(map(peer, members))))
        if len(members) >= ENOUGH_PEERS:
            break
    return groups


def _developer_groups(query: PeerQuery, rows: Sequence[Row]) -> list[Group]:
    """A project that is not yet due has had no chance to slip, so each is set against its year."""
    usual, portfolios, ours = _usual(rows), defaultdict(list), set(query.developers)
    for row in rows:
        if row.developer:
            portfolios[query.developers[0] if row.developer in ours else row.developer].append(row)
    if query.developers[0] not in portfolios:
        return []

    def peer(pk: int) -> Peer:
        held = portfolios[pk]
        excess = sum(row.net - usual[row.due_year, row.read_year] for row in held) / len(held)
        return Peer(pk, sum(row.net for row in held) / len(held), round(excess, 6), held)

    own, where = peer(query.developers[0]), f"in {query.district} district"
    fewest, most, size = next(each for each in SIZES if each[0] <= len(own.rows) <= each[1])
    alike = [peer(pk) for pk, held in portfolios.items() if fewest <= len(held) <= most]
    if len(alike) >= ENOUGH_PEERS:
        return [Group(query, f"developers with {size} {where}", own, alike)]
    return [Group(query, f"developers of any size {where}", own, list(map(peer, portfolios)))]


def _usual(rows: Collection[Row]) -> dict[tuple[int, int], float]:
    """Each cohort's mean, drawn toward the district's where it has few projects."""
    cohorts = defaultdict(list)
    for row in rows:
        cohorts[row.due_year, row.read_year].append(row.net)
    overall = fmean(row.net for row in rows) if rows else 0
    return {
        cohort: (sum(nets) + overall * GROUP_PRIOR) / (len(nets) + GROUP_PRIOR)
        if len(nets) < GROUP_PRIOR
        else fmean(nets)
        for cohort, nets in cohorts.items()
    }
