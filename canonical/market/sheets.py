"""Unpacked rows, as one array for each column, in order of day."""

from collections.abc import Iterable, Mapping, Sequence
from datetime import date
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from canonical.market.packing import NO_DAY, TERMS, VALUES
from canonical.market.slices import Column, Slice
from canonical.models.market import Segment

SEGMENTS = tuple(Segment.values)
_NATIVE = {
    **{name: TERMS[name].newbyteorder("=") for name in TERMS.names or ()},
    "segment": np.dtype("u1"),
}


class Sheet:
    """Threads share it, so it is never altered. A value that a row does not give is NaN."""

    def __init__(
        self, terms: bytes, values: Mapping[Column, bytes], segments: NDArray[Any]
    ) -> None:
        packed = np.frombuffer(terms, TERMS)
        order = np.argsort(packed["day"].astype(np.int32))
        columns = {name: packed[name] for name in TERMS.names or ()} | {"segment": segments}
        columns |= {name: np.frombuffer(each, VALUES) for name, each in values.items()}
        self.columns: dict[str, NDArray[Any]] = {
            name: each.astype(_NATIVE.get(name, np.float64))[order]
            for name, each in columns.items()
        }

    @property
    def nbytes(self) -> int:
        return sum(column.nbytes for column in self.columns.values())


class Rows(dict[str, NDArray[Any]]):
    """The rows of some sheets in a window. A column is put together only if it is read."""

    def __init__(self, parts: Sequence[tuple[Sheet, slice]]) -> None:
        self._parts = parts

    @classmethod
    def within(cls, sheets: Iterable[Sheet], piece: Slice) -> Self:
        first = (piece.start or date.min).toordinal() if piece.start or piece.end else NO_DAY
        ends = np.array([first, (piece.end or date.max).toordinal() + 1], np.int32)
        cuts = ((each, each.columns["day"].searchsorted(ends).tolist()) for each in sheets)
        return cls([(sheet, slice(start, stop)) for sheet, (start, stop) in cuts if start < stop])

    def __missing__(self, name: str) -> NDArray[Any]:
        parts = [sheet.columns[name][cut] for sheet, cut in self._parts]
        self[name] = np.concatenate(parts or [np.empty(0, _NATIVE.get(name, np.float64))])
        return self[name]
