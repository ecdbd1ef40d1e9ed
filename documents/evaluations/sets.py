"""The model-labelled sets, and how far some answers agree with one."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from compliance.batching.trials import Trial
from proppie.reports import Measure

DATA = Path(__file__).parent / "data"


class Agreement(NamedTuple):
    precision: float
    recall: float
    f1: float

    @classmethod
    def of(cls, found: set[Any], wanted: set[Any]) -> "Agreement":
        right = len(found & wanted)
        both = len(found) + len(wanted)
        return cls(right / (len(found) or 1), right / (len(wanted) or 1), 2 * right / (both or 1))

    def measures(self, trial: Trial[Any], built_in: "Agreement") -> Iterator[Measure]:
        for name, theirs, ours in zip(("precision", "recall", "F1"), self, built_in, strict=True):
            yield trial.measure(name, f"{theirs:.2f}", f"{ours:.2f}")


def set_read(path: Path) -> list[dict[str, Any]]:
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines() if line]
