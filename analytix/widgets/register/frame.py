"""Every project state, as columns in memory.

The whole state's register is a few megabytes, so any scope on any day is one pass over arrays.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from datetime import date
from functools import lru_cache
from typing import Any
from uuid import UUID

import numpy as np
from django.db.models.functions import Coalesce
from numpy.typing import NDArray

from analytix.models import ProjectState
from canonical.comparing.features import FILED, Filings
from canonical.models import Entity

# Stands for a blank among counts, ids and days, none of which is ever negative.
BLANK = -1

Mask = NDArray[np.bool_]
Numbers = NDArray[np.int64]

_COLUMNS = {
    "numbers": {
        **{name: name for name in ("id", "entity", "place", "is_demo", "earlier_booked")},
        "developer": "developer_root",
        "total": "units_total",
        "booked": "units_booked",
    },
    "days": {
        **{name: name for name in ("as_of", "until", "booked_on", "earlier_booked_on")},
        "proposed": "completion_date_proposed",
        "completion": "completion_date",
        "filed_on": "record__file__as_of",
    },
    "labels": {
        **{name: name for name in ("district", "pincode", "rera_number")},
        "kind": "project_type",
        "status": "registration_status",
        "source": "record__file__source__name",
    },
}


class Labels:
    """A column of text, held as positions in the list of its values."""

    def __init__(self, labels: Iterable[str]) -> None:
        positions: dict[str, int] = {}
        codes = [positions.setdefault(label, len(positions)) for label in labels]
        self.codes: Numbers = np.array(codes, dtype=np.int64)
        self.values = list(positions)

    def __getitem__(self, row: int) -> str:
        return self.values[self.codes[row]]

    def where(self, test: Callable[[str], bool]) -> Mask:
        return np.fromiter(map(test, self.values), bool, len(self.values)).take(self.codes)

    def among(self, rows: Numbers) -> list[str]:
        return [self.values[code] for code in np.flatnonzero(np.bincount(self.codes[rows]))]


@dataclass(frozen=True, eq=False)
class Frame:
    """Rows are in the order of the projects' keys. Days are ordinals."""

    edition: UUID
    id: Numbers
    entity: Numbers
    developer: Numbers
    place: Numbers
    is_demo: Mask
    is_numbered: Mask
    total: Numbers
    booked: Numbers
    earlier_booked: Numbers
    as_of: Numbers
    until: Numbers
    filed_on: Numbers
    booked_on: Numbers
    earlier_booked_on: Numbers
    proposed: Numbers
    completion: Numbers
    district: Labels
    pincode: Labels
    kind: Labels
    status: Labels
    source: Labels
    # The key and name of each project and developer.
    names: dict[int, tuple[str, str]]
    # The same rows, as `compare` sees them.
    filings: Filings

    def standing_on(self, known_on: date | None, *, is_demo: bool) -> Mask:
        day = (known_on or date.max).toordinal() - (known_on is None)
        standing: Mask = (self.as_of <= day) & (day < self.until) & (self.is_demo == is_demo)
        return standing


@lru_cache(maxsize=2)
def frame_of(edition: UUID) -> Frame:
    own = [field for columns in _COLUMNS.values() for field in columns.values()]
    fields = list(dict.fromkeys([*own, *FILED]))
    states = ProjectState.objects.annotate(
        developer_root=Coalesce("developer__merged_into", "developer")
    )
    rows = list(states.order_by("entity__key", "as_of").values_list(*fields, named=True))
    held = {field: [row[index] for row in rows] for index, field in enumerate(fields)}
    columns: dict[str, Any] = {
        **{name: _numbers(held[field]) for name, field in _COLUMNS["numbers"].items()},
        **{
            name: _numbers(day and day.toordinal() for day in held[field])
            for name, field in _COLUMNS["days"].items()
        },
        **{name: Labels(held[field]) for name, field in _COLUMNS["labels"].items()},
    }
    columns["is_demo"] = columns["is_demo"].astype(bool)
    columns["is_numbered"] = columns.pop("rera_number").where(bool)
    named = Entity.objects.filter(kind__in=[Entity.Kind.PROJECT, Entity.Kind.DEVELOPER])
    return Frame(
        edition=edition,
        names={pk: (key, name) for pk, key, name in named.values_list("pk", "key", "name")},
        filings=Filings(rows),
        **columns,
    )


def day_of(ordinal: Any) -> date | None:
    return None if ordinal == BLANK else date.fromordinal(int(ordinal))


def count_of(number: Any) -> int | None:
    return None if number == BLANK else int(number)


def _numbers(values: Iterable[int | None]) -> Numbers:
    return np.array([BLANK if value is None else value for value in values], dtype=np.int64)
