"""Developers by the percentile of their trust score among their peers."""

from datetime import date
from functools import lru_cache
from uuid import UUID

import numpy as np

from analytix.services.leagues import Placing, league_on
from analytix.widgets.evidence import Drill
from analytix.widgets.figures import Count, Standing
from analytix.widgets.register.frame import BLANK, Numbers
from analytix.widgets.register.selection import projects_selected
from analytix.widgets.results import status_of
from analytix.widgets.work import WHOLE, Ask, NothingToShowError, Worked

DEVELOPERS_SHOWN = 25
NOTES = (
    "A percentile compares filed dates, complaints and lapses with those of the peer group named. "
    "It is no verdict on anyone, and no advice.",
    "Each company is scored alone, on all its projects, wherever they are.",
)


def developer_league(ask: Ask) -> Worked:
    selection = projects_selected(ask)
    frame, scope = selection.frame, ask.scope
    standing = frame.standing_on(ask.query.known_on, is_demo=scope.is_demo)
    placings, ids = _league(frame.edition, date.fromordinal(frame.as_of[standing].max()))
    everyone = np.flatnonzero(standing & frame.is_numbered & (frame.developer != BLANK))
    size = max(frame.developer.max(), ids.max(initial=0)) + 2
    here = np.bincount(frame.developer[selection.rows] % size, minlength=size)
    portfolios = np.bincount(frame.developer[everyone], minlength=size)
    placed = np.flatnonzero(here[ids])
    if not len(placed):
        raise NothingToShowError(
            f"No developer of the projects held for {scope.name} has enough of a record to be "
            "scored. That takes two projects, and two of slippage, complaints and lapses."
        )
    if unscored := np.count_nonzero(here[:-1]) - len(placed):
        selection.notes.append(f"Developers with too short a record to score: {unscored:,}.")
    is_placed = np.zeros(size, dtype=bool)
    is_placed[ids[placed]] = True
    behind = everyone[is_placed[frame.developer[everyone]]]
    shown = [placings[each] for each in ask.page(placed.tolist(), limit=DEVELOPERS_SHOWN)]
    id_of = {frame.names[each.developer_id][0]: each.developer_id for each in shown}

    def figure(placing: Placing) -> Standing:
        key, name = frame.names[placing.developer_id]
        projects = int(portfolios[placing.developer_id])
        return Standing(
            key=key,
            n=projects,
            status=status_of(projects, fewest=1),
            developer=name,
            percentile=placing.percentile,
            trust_score=placing.score,
            peer_group=placing.peer_group,
            peer_group_size=placing.peers,
            projects_in_scope=int(here[placing.developer_id]),
            confidence=placing.confidence,
        )

    def drill(key: str) -> Drill:
        rows = behind if key == WHOLE else behind[frame.developer[behind] == id_of[key]]
        return selection.drill(rows)

    return Worked(
        rows=list(map(figure, shown)),
        summary=Count(key=WHOLE, n=len(behind), status=status_of(len(behind), fewest=1)),
        drill=drill,
        confidence=round(float(np.mean([each.confidence for each in shown] or [0])), 2),
        total_rows=len(placed),
        notes=[*selection.notes, *NOTES],
        **selection.passport(behind),
    )


@lru_cache(maxsize=16)
def _league(register: UUID, day: date) -> tuple[list[Placing], Numbers]:
    placings = league_on(register=register, day=day)
    return placings, np.array([each.developer_id for each in placings], dtype=np.int64)
