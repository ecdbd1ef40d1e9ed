"""Projects by the completion date that they last filed."""

from datetime import date, timedelta

import numpy as np

from analytix.widgets.figures import Pipeline
from analytix.widgets.periods import Step, period_suiting, steps_of, whole
from analytix.widgets.register.frame import BLANK, Frame, Numbers
from analytix.widgets.register.selection import projects_selected
from analytix.widgets.results import Window
from analytix.widgets.work import WHOLE, Ask, NothingToShowError, Worked, window_of
from canonical.selectors.projects import BARRED_STATUSES

NOTE = (
    "A filed date is the promoter's, and no forecast. One that has passed does not prove delay: "
    "most files do not say whether a project was finished."
)


def completion_pipeline(ask: Ask) -> Worked:
    selection = projects_selected(ask)
    frame = selection.frame
    selection.keep(
        frame.completion[selection.rows] != BLANK,
        otherwise="no completion date",
        or_say=f"No project held for {ask.scope.name} has filed a completion date.",
    )
    due = frame.completion[selection.rows]
    filed = Window(start=date.fromordinal(due.min()), end=date.fromordinal(due.max()))
    start, end = _days_ahead(ask, filed)
    rows = selection.rows[(start.toordinal() <= due) & (due <= end.toordinal())]
    if not len(rows):
        reason = f"No project in {ask.scope.name} has filed a completion date in this window."
        raise NothingToShowError(reason, window=window_of(start, end), available=filed)
    period = ask.query.period or period_suiting(start, end)
    steps = steps_of(start, end, period)
    codes = _step_of_each(frame.completion[rows], steps)
    sums = _sums(frame, rows, codes, size=len(steps))
    figures = [
        _figure(step, {name: each[code] for name, each in sums.items()}, ask.today)
        for code, step in enumerate(steps)
    ]
    totals = {name: sum(each) for name, each in sums.items()}
    labels = [step.label for step in steps]
    units = np.maximum(frame.total[rows], 0) * (frame.booked[rows] != BLANK)
    dominant, notes = selection.dominant(rows, units, column="units_total", of="apartments")
    return Worked(
        rows=figures,
        summary=_figure(whole(start, end), totals, ask.today),
        drill=lambda key: selection.drill(
            rows if key == WHOLE else rows[codes == labels.index(key)]
        ),
        window=Window(start=start, end=end),
        period=period,
        notes=[*notes, *selection.notes, NOTE],
        dominant=dominant,
        **selection.passport(rows),
    )


def _days_ahead(ask: Ask, filed: Window) -> tuple[date, date]:
    query = ask.query
    if not query.days:
        return query.start or filed.start, query.end or filed.end
    length = timedelta(query.days - 1)
    start = query.start or (query.end - length if query.end else ask.today)
    return start, start + length


def _step_of_each(days: Numbers, steps: list[Step]) -> Numbers:
    lengths = [(step.end - step.start).days + 1 for step in steps]
    codes: Numbers = np.repeat(np.arange(len(steps)), lengths)[days - steps[0].start.toordinal()]
    return codes


def _sums(frame: Frame, rows: Numbers, codes: Numbers, *, size: int) -> dict[str, list[int]]:
    total, booked, proposed = frame.total[rows], frame.booked[rows], frame.proposed[rows]
    is_counted = (total > 0) & (booked != BLANK)
    weights = {
        "projects": None,
        "counted": is_counted,
        "units_total": total * is_counted,
        "units_booked": booked * is_counted,
        "moved_later": (proposed != BLANK) & (frame.completion[rows] > proposed),
    }
    sums = {name: np.bincount(codes, each, size) for name, each in weights.items()}
    statuses = frame.status.values
    by_status = np.bincount(
        codes * len(statuses) + frame.status.codes[rows], minlength=size * len(statuses)
    ).reshape(size, -1)
    columns = {"completed": ("completed",), "active": ("active",), "barred": BARRED_STATUSES}
    for name, wanted in (columns | {"status_unknown": ("",)}).items():
        sums[name] = by_status[:, [status in wanted for status in statuses]].sum(axis=1)
    return {name: each.astype(int).tolist() for name, each in sums.items()}


def _figure(step: Step, sums: dict[str, int], today: date) -> Pipeline:
    uncounted = sums.pop("counted") == 0 and sums["projects"] > 0
    return Pipeline.model_validate(
        {"key": step.label, "n": sums["projects"], "status": "ok", "is_past": step.end < today}
        | step.dated
        | sums
        | ({"units_total": None, "units_booked": None} if uncounted else {})
    )
