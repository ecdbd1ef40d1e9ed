"""The projects that a query is about, as they stood on its day."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from analytix.services.register import register_refresh
from analytix.widgets.drills import project_drill
from analytix.widgets.evidence import Drill
from analytix.widgets.register.frame import Frame, Mask, Numbers, day_of, frame_of
from analytix.widgets.results import Dominant
from analytix.widgets.work import Ask, NothingToShowError
from canonical.selectors.areas import Area
from canonical.selectors.places import micromarkets_held
from proppie import formats

# One project dominates a total if it is this share of it, and this many times an even share.
LARGE_SHARE = 0.2
TIMES_ITS_DUE = 5


@dataclass
class Selection:
    frame: Frame
    rows: Numbers
    notes: list[str]
    shared_pincodes: Sequence[str] = ()
    left_out: dict[str, int] = field(default_factory=dict)

    def keep(self, kept: Mask, *, otherwise: str, or_say: str) -> None:
        """Narrow the rows, and count those that drop out under a cause."""
        rows = self.rows[kept]
        if not len(rows):
            raise NothingToShowError(or_say)
        if len(rows) < len(self.rows):
            self.left_out[otherwise] = len(self.rows) - len(rows)
        self.rows = rows

    def dominant(
        self, rows: Numbers, counts: Numbers, *, column: str, of: str
    ) -> tuple[Dominant | None, list[str]]:
        """With a note. A filing stays as filed, so a slip of the pen in one can swamp a total."""
        largest, total = int(counts.argmax()), int(counts.sum())
        share = counts[largest] / total if total else 0
        if share < max(LARGE_SHARE, TIMES_ITS_DUE / len(rows)):
            return None, []
        frame, row = self.frame, rows[largest]
        key, name = frame.names[frame.entity[row]]
        dominant = Dominant(key=key, name=name, column=column, share=int(100 * share))
        return dominant, [
            f"One project, {name}, makes up {dominant.share}% of the {of}. It filed "
            f"{frame.total[row]:,} apartments and {frame.booked[row]:,} booked, and is counted "
            "as filed."
        ]

    def drill(self, rows: Numbers) -> Drill:
        return project_drill(self.frame.id[rows].tolist())

    def passport(self, rows: Numbers | None = None) -> dict[str, Any]:
        rows = self.rows if rows is None else rows
        return {
            "basis": "register",
            "sources": self.frame.source.among(rows),
            "as_of": day_of(self.frame.filed_on[rows].max()),
            "ages_like": "projects_count",
            "left_out": self.left_out,
            "shared_pincodes": self.shared_pincodes,
        }


def frame_current() -> Frame:
    return frame_of(register_refresh())


def projects_selected(ask: Ask) -> Selection:
    """Those with a RERA number, since a row with none may repeat one of them."""
    frame, scope = frame_current(), ask.scope
    named = frame.entity == scope.project.pk if scope.project else in_scope(frame, ask)
    rows = np.flatnonzero(named & frame.standing_on(ask.query.known_on, is_demo=scope.is_demo))
    if not len(rows):
        raise NothingToShowError(why_none(frame, ask, named))
    selection = Selection(frame, rows, *_cautions(scope.area))
    selection.keep(
        frame.is_numbered[rows],
        otherwise="no RERA number, so may repeat another project",
        or_say=f"No project held for {scope.name} has a RERA number, so none can be counted.",
    )
    return selection


def in_scope(frame: Frame, ask: Ask) -> Mask:
    """By the rules of `Area.projects_filter` and `ProjectQuery`."""
    area, chosen = ask.scope.area, np.ones(len(frame.id), dtype=bool)
    if area and area.districts:
        chosen = frame.district.where(area.districts.__contains__)
    elif area:
        chosen = frame.pincode.where(area.pincodes.__contains__)
        if area.place:
            chosen |= frame.place == area.place.pk
    if ask.scope.developers:
        chosen &= np.isin(frame.developer, [each.pk for each in ask.scope.developers])
    if segment := (ask.query.segment or "").removesuffix("s"):
        chosen &= frame.kind.where(lambda kind: segment in kind.lower())
    return chosen


def why_none(frame: Frame, ask: Ask, named: Mask) -> str:
    later = frame.as_of[named & (frame.is_demo == ask.scope.is_demo)]
    first = day_of(later.min()) if len(later) else None
    if ask.query.known_on and first and first > ask.query.known_on:
        return (
            f"No filing for {ask.scope.name} was known on {formats.day(ask.query.known_on)}. "
            f"The first held is dated {formats.day(first)}."
        )
    kind = f"{ask.query.segment} " if ask.query.segment else ""
    return f"No {kind}project has been imported for {ask.scope.name}."


def _localities_sharing(area: Area) -> list[str]:
    places = micromarkets_held(is_demo=area.is_demo).values()
    return sorted(
        each.entity.name for each in places if not set(area.pincodes).isdisjoint(each.pincodes)
    )


def _cautions(area: Area | None) -> tuple[list[str], Sequence[str]]:
    """The notes, and the pincodes that the place shares with others."""
    notes = ["Only projects that have been imported are counted."]
    if area and area.is_micromarket and len(sharing := _localities_sharing(area)) > 1:
        pincodes = ", ".join(area.pincodes)
        notes.append(f"Projects are placed by pincode, and {pincodes} covers {', '.join(sharing)}.")
        return notes, area.pincodes
    return notes, ()
