"""Score every developer as the filings stood on a day, by the Broker's own formula."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from datetime import date
from functools import cache, partial
from typing import NamedTuple
from uuid import UUID

from django.utils import translation

from analytix.models import ProjectState
from analytix.services.tabulations import days_untabulated, tabulation_ensure
from canonical.models import Entity
from canonical.scoring import formulas, wording
from canonical.scoring.parts import VERSIONS, percentile
from canonical.scoring.peers import ENOUGH_PEERS, FEWEST_PEERS
from canonical.scoring.records import Norms
from canonical.selectors.track_records import project_records
from canonical.services.scores import developer_rows

NAME = "league"
# A worker scores the newest filing dates at once, and then one older date on each run. A date that
# it has not reached is scored when first asked for.
DAYS_AT_ONCE = 12
DAYS_PREPARED = 120


class Placing(NamedTuple):
    developer_id: int
    score: int
    confidence: float
    percentile: int | None
    peer_group: str
    peers: int | None


def league_on(*, register: UUID, day: date) -> list[Placing]:
    """`day` is one on which something was filed. The highest percentile comes first."""
    make = partial(_league, day)
    rows = tabulation_ensure(name=NAME, edition=_edition(register), day=day, make=make)
    return list(map(Placing._make, rows))


def leagues_prepare(*, register: UUID) -> None:
    filed = ProjectState.objects.order_by("-as_of").values_list("as_of", flat=True).distinct()
    days = list(filed[:DAYS_PREPARED])
    missing = days_untabulated(name=NAME, edition=_edition(register), days=days)
    for day in [day for day in missing if day in days[:DAYS_AT_ONCE]] or missing[:1]:
        league_on(register=register, day=day)


def _league(day: date) -> list[Placing]:
    with translation.override("en"):
        placings = [each for demo in (False, True) for each in _placings(day, is_demo=demo)]
    return sorted(placings, key=lambda each: (-(each.percentile or 0), -each.score))


def _edition(register: UUID) -> str:
    return f"{register} {VERSIONS['developer_trust']}"


def _placings(day: date, *, is_demo: bool) -> Iterator[Placing]:
    states = ProjectState.objects.filter(is_demo=is_demo, as_of__lte=day, until__gt=day)
    projects = list(project_records(states, known_on=day))
    # Most companies have one project, which sets the norms but cannot earn them a score.
    sizes = Counter(each.developer_id for each in projects)
    fewest = formulas.FEWEST_IN_PORTFOLIO
    scorable = [each for each in projects if sizes[each.developer_id] >= fewest]
    rows = {row.subject_key: row for row in developer_rows(scorable, Norms.of(projects))}
    scores = {key: row.value for key, row in sorted(rows.items()) if row.value is not None}
    ids = dict(Entity.objects.filter(key__any=scores).values_list("key", "pk"))
    counts: dict[tuple[str, str], Counter[int]] = defaultdict(Counter)
    for key, score in scores.items():
        for group in set(_peer_groups(rows[key].district, rows[key].peer_class)):
            counts[group][score] += 1
    peers_name = cache(partial(wording.peers_name, "developer_trust", is_demo=is_demo))
    for key, score in scores.items():
        row = rows[key]
        confidence = formulas.developer_trust(row.tallies, projects=row.projects).confidence
        groups = _peer_groups(row.district, row.peer_class)
        district, band = max(groups, key=lambda group: min(counts[group].total(), ENOUGH_PEERS))
        peers = counts[district, band]
        if peers.total() < FEWEST_PEERS:
            yield Placing(ids[key], score, confidence, None, "", None)
            continue
        below = sum(count for each, count in peers.items() if each < score)
        yield Placing(
            ids[key],
            score,
            confidence,
            percentile(below=below, equal=peers[score], size=peers.total()),
            peers_name(district=district, peer_class=band),
            peers.total(),
        )


def _peer_groups(district: str, band: str) -> list[tuple[str, str]]:
    return [(district, band), ("", band), (district, ""), ("", "")]
