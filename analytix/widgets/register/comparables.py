"""The projects most like one project, ranked as the `compare` tool ranks them."""

from datetime import date
from functools import lru_cache
from statistics import fmean
from typing import Any

import numpy as np

from analytix.widgets.drills import project_drill
from analytix.widgets.figures import Comparable
from analytix.widgets.register.frame import Frame, count_of, day_of
from analytix.widgets.register.selection import Selection, frame_current, in_scope, why_none
from analytix.widgets.work import WHOLE, Ask, NothingToShowError, Worked
from canonical.comparing import likeness
from canonical.comparing.features import Rates, Table
from canonical.comparing.projects import likenesses_to
from canonical.models.summaries import MarketCover
from canonical.stamps import Stamps

PROJECTS_SHOWN = 10
NOTE = "Likeness is not a ranking by merit. A registered rate is never set against an asking one."


def comparables(ask: Ask) -> Worked:
    if (project := ask.scope.project) is None:
        raise NothingToShowError("Name a project to see those most like it.")
    frame, query = frame_current(), ask.query
    standing = frame.standing_on(query.known_on, is_demo=project.is_demo)
    is_own = frame.entity == project.pk
    if not len(owns := np.flatnonzero(standing & is_own)):
        raise NothingToShowError(why_none(frame, ask, is_own))
    own = int(owns[0])
    # A row with no RERA number may repeat a numbered project, even this one.
    fits = standing & ~is_own & in_scope(frame, ask) & (frame.is_numbered == frame.is_numbered[own])
    if frame.district[own] and not ask.scope.area:
        fits &= frame.district.codes == frame.district.codes[own]
    table, others = _features(ask, frame), np.flatnonzero(fits)
    features = table.row(own)
    columns = likenesses_to(features, table, others, is_demo=project.is_demo)
    wanted = query.offset + (query.limit or PROJECTS_SHOWN)
    if not (ranked := likeness.nearest_in(columns, likeness.PROJECT_WEIGHTS, wanted)):
        raise NothingToShowError("No other project fits, so there is nothing to compare with.")
    shown, rows, by_key = ranked[query.offset :], [], {}
    for each in shown:
        row = int(others[each.position])
        alike = likeness.likenesses_at(columns, each.position)
        figure = _figure(
            frame,
            row,
            _comparable_rates(table.row(row).price, features.price),
            similarity=round(100 * each.similarity, 1),
            differs_in=_worded(likeness.differing(alike)),
            not_compared=_worded([name for name, value in alike.items() if value is None]),
        )
        rows.append(figure)
        by_key[figure.key] = [row]
    by_key[WHOLE] = [own, *(row for [row] in by_key.values())]
    return Worked(
        rows=rows,
        summary=_figure(frame, own, features.price, key=WHOLE, n=len(by_key[WHOLE])),
        drill=lambda key: project_drill(frame.id[by_key[key]].tolist()),
        confidence=round(fmean([each.coverage for each in shown] or [0]), 2),
        total_rows=len(others),
        notes=[NOTE],
        **Selection(frame, np.array(by_key[WHOLE]), []).passport(),
    )


def _features(ask: Ask, frame: Frame) -> Table:
    """Nothing changes between two files' dates, so the days between share one table."""
    known_on = ask.query.known_on or date.max
    day = max(each for each in _days_filed(frame, ask.store) if each <= known_on)
    return _features_on(frame, ask.store, day, ask.scope.is_demo)


@lru_cache(maxsize=2)
def _days_filed(frame: Frame, store: Stamps) -> set[date]:
    market = MarketCover.objects.values_list("known_from", flat=True).distinct()
    return {*market, *map(date.fromordinal, np.unique(frame.as_of).tolist())}


@lru_cache(maxsize=4)
def _features_on(frame: Frame, store: Stamps, day: date, is_demo: bool) -> Table:
    """Its rows are the frame's."""
    return frame.filings.table(standing=frame.standing_on(day, is_demo=is_demo), known_on=day)


def _comparable_rates(rates: Rates, own: Rates) -> Rates:
    """Where likeness used the asking rates, show the asking rate."""
    return rates._replace(registered=None) if rates.asking and not own.registered else rates


def _figure(frame: Frame, row: int, rates: Rates, **compared: Any) -> Comparable:
    key, name = frame.names[frame.entity[row]]
    rate = rates.registered or rates.asking
    filed = {
        "key": key,
        "n": 1,
        "status": "ok",
        "project": name,
        "developer": frame.names.get(frame.developer[row], ("", ""))[1],
        "pincode": frame.pincode[row],
        "units_total": count_of(frame.total[row]),
        "units_booked": count_of(frame.booked[row]),
        "completion_date": day_of(frame.completion[row]),
        "registration_status": frame.status[row],
        "median_rate": rate and round(rate),
        "rate_basis": "registered" if rates.registered else "asking" if rate else "",
    }
    uncompared = {"similarity": None, "differs_in": "", "not_compared": ""}
    return Comparable.model_validate(filed | uncompared | compared)


def _worded(features: list[str]) -> str:
    return ", ".join(features).replace("_", " ")
