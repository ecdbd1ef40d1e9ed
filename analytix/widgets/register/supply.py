"""How many apartments are registered and booked, and how fast bookings grew between filings."""

from collections import defaultdict
from collections.abc import Callable

import numpy as np

from analytix.widgets.figures import Supply
from analytix.widgets.query import Grouping
from analytix.widgets.register.frame import BLANK, Frame, Numbers
from analytix.widgets.register.selection import projects_selected
from analytix.widgets.results import FEWEST_ROWS, status_of
from analytix.widgets.work import WHOLE, Ask, Worked
from canonical.scoring.records import DAYS_PER_MONTH
from canonical.selectors.places import micromarkets_held

GROUPS_SHOWN = 20
NOT_GIVEN = ("none", "Not given")


def supply_absorption(ask: Ask) -> Worked:
    selection = projects_selected(ask)
    frame = selection.frame
    selection.keep(
        (frame.total[selection.rows] > 0) & (frame.booked[selection.rows] != BLANK),
        otherwise="no count of apartments or bookings",
        or_say=f"No project held for {ask.scope.name} has filed its apartments and bookings.",
    )
    rows, grouping = selection.rows, ask.query.group_by or _next_level(ask)
    codes, naming = _groups(frame, rows, grouping)
    sums = _sums(frame, rows, codes)
    present = np.flatnonzero(sums["n"])
    largest_first = present[np.argsort(-sums["total"][present], kind="stable")]
    shown = {naming(code): code for code in ask.page(largest_first.tolist(), limit=GROUPS_SHOWN)}
    # One project's counts are its own filing, and no sample.
    fewest = 1 if grouping == "project" or ask.scope.project else FEWEST_ROWS
    figures = [
        _figure(key, name, {measure: each[code] for measure, each in sums.items()}, fewest)
        for (key, name), code in shown.items()
    ]
    totals = {measure: each.sum() for measure, each in sums.items()}
    code_of = {key: code for (key, _name), code in shown.items()}
    unsold = np.maximum(frame.total[rows] - frame.booked[rows], 0)
    dominant, notes = selection.dominant(
        rows, unsold, column="units_unsold", of="apartments not booked"
    )
    return Worked(
        rows=figures,
        summary=_figure(WHOLE, ask.scope.name, totals, fewest),
        drill=lambda key: selection.drill(rows if key == WHOLE else rows[codes == code_of[key]]),
        total_rows=len(present),
        notes=[*notes, *selection.notes, *_notes(frame, rows, is_paced=totals["refiled"] > 0)],
        dominant=dominant,
        **selection.passport(),
    )


def _next_level(ask: Ask) -> Grouping:
    scope = ask.scope
    if scope.project or scope.developers or (scope.area and not scope.area.districts):
        return "project"
    return "pincode" if scope.area else "district"


def _groups(
    frame: Frame, rows: Numbers, grouping: Grouping
) -> tuple[Numbers, Callable[[int], tuple[str, str]]]:
    """A small number for each row's group, and that number's key and name."""
    if grouping == "project":
        return np.arange(len(rows)), lambda code: frame.names[frame.entity[rows[code]]]
    if grouping == "developer":
        ids, codes = np.unique(frame.developer[rows], return_inverse=True)
        return codes, lambda code: frame.names.get(ids[code], NOT_GIVEN)
    labels = frame.district if grouping == "district" else frame.pincode
    localities = defaultdict(list)
    is_demo = bool(frame.is_demo[rows[0]])
    for place in micromarkets_held(is_demo=is_demo).values() if grouping == "pincode" else ():
        for pincode in place.pincodes:
            localities[pincode].append(place.entity.name)

    def naming(code: int) -> tuple[str, str]:
        label = labels.values[code]
        covers = ", ".join(sorted(localities[label]))
        return (label, f"{label} ({covers})" if covers else label) if label else NOT_GIVEN

    return labels.codes[rows], naming


def _sums(frame: Frame, rows: Numbers, codes: Numbers) -> dict[str, np.ndarray]:
    total, booked = frame.total[rows], frame.booked[rows]
    unsold, size = np.maximum(total - booked, 0), int(codes.max()) + 1
    is_refiled = np.flatnonzero(frame.earlier_booked[rows] != BLANK)
    refiled, their_codes = rows[is_refiled], codes[is_refiled]
    days = frame.booked_on[refiled] - frame.earlier_booked_on[refiled]
    pace = (frame.booked[refiled] - frame.earlier_booked[refiled]) / days * DAYS_PER_MONTH
    return {
        "n": np.bincount(codes),
        "total": np.bincount(codes, total),
        "booked": np.bincount(codes, booked),
        "unsold": np.bincount(codes, unsold),
        "refiled": np.bincount(their_codes, minlength=size),
        "pace": np.bincount(their_codes, pace, size),
        "refiled_unsold": np.bincount(their_codes, unsold[is_refiled], size),
    }


def _figure(key: str, name: str, sums: dict[str, float], fewest: int) -> Supply:
    pace = round(float(sums["pace"]), 1) if sums["refiled"] >= fewest else None
    is_selling = pace is not None and pace > 0
    return Supply(
        key=key,
        name=name,
        n=int(sums["n"]),
        status="ok" if fewest == 1 else status_of(int(sums["n"]), fewest=1),
        units_total=int(sums["total"]),
        units_booked=int(sums["booked"]),
        units_unsold=int(sums["unsold"]),
        booked_share=round(100 * sums["booked"] / sums["total"], 1),
        refiled=int(sums["refiled"]),
        booked_per_month=pace,
        months_of_stock=round(sums["refiled_unsold"] / sums["pace"], 1) if is_selling else None,
    )


def _notes(frame: Frame, rows: Numbers, *, is_paced: bool) -> list[str]:
    notes = [
        "Counts are as promoters filed them, and take in finished and lapsed projects.",
        "A promoter who did not update a filing shows no bookings, so the pace can be understated."
        if is_paced
        else "A pace needs two filings of a project, four weeks or more apart. None has them.",
    ]
    if overbooked := np.count_nonzero(frame.booked[rows] > frame.total[rows]):
        notes.append(
            f"Filings with more bookings than apartments, taken as sold out: {overbooked}."
        )
    return notes
