import json
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, fields
from datetime import date
from itertools import islice
from typing import Any, Literal

from pydantic_core import to_jsonable_python

from canonical.parsing.spools import Spool

_LINES_SHOWN = 5
_REJECTIONS_SHOWN = 50
_MOST_KEPT = 1_000


@dataclass
class Caveat:
    """The lines of the rows that were kept in spite of one cause."""

    first_line: int
    example: str
    lines: Spool[int] = field(default_factory=Spool)


@dataclass
class ImportReport:
    """What happened to one file. Its lists of lines are on disk, since every row may be in one."""

    name: str
    status: Literal["imported", "unchanged", "refused"] = "unchanged"
    error: str = ""
    kind: str = ""
    source: str = ""
    as_of: date | None = None
    rows: int = 0
    rows_added: int = 0
    rows_known: int = 0
    # What else was written, by plural noun: observations, projects, pages.
    added: Counter[str] = field(default_factory=Counter)
    rejections: Spool[dict[str, Any]] = field(default_factory=Spool)
    warnings: dict[str, Caveat] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)

    @property
    def rows_rejected(self) -> int:
        return len(self.rejections)

    @property
    def rejected(self) -> list[dict[str, Any]]:
        """The first of the rejections."""
        return list(islice(self.rejections, _MOST_KEPT))

    def reject(self, line: int, cause: str) -> None:
        self.rejections.add({"line": line, "cause": cause}, key=line)

    def warn(self, line: int, cause: str, example: str = "") -> None:
        """Keep `cause` free of values, so that a thousand alike read as one."""
        if cause not in self.warnings:
            self.warnings[cause] = Caveat(line, example)
        caveat = self.warnings[cause]
        if line < caveat.first_line:
            caveat.first_line, caveat.example = line, example
        caveat.lines.add(line, key=line)

    def note(self, text: str) -> None:
        """Say what was assumed or left out."""
        if text not in self.notes:
            self.notes.append(text)

    def refuse(self, cause: str) -> None:
        self.status, self.error, self.rows_added, self.added = "refused", cause, 0, Counter()

    def as_json(self) -> dict[str, Any]:
        """With every count, and the first thousand of each list."""
        warnings = {
            cause: {
                "example": caveat.example,
                "count": len(caveat.lines),
                "lines": list(islice(caveat.lines, _MOST_KEPT)),
            }
            for cause, caveat in self.warnings.items()
        }
        return self._summary() | {"rejected": self.rejected, "warnings": warnings}

    def json_pieces(self) -> Iterator[str]:
        """As `as_json`, but with whole lists, and as text to be written out piece by piece."""
        yield json.dumps(self._summary()).removesuffix("}") + ', "rejected": '
        yield from _json_list(self.rejections)
        yield ', "warnings": {'
        for index, (cause, caveat) in enumerate(self.warnings.items()):
            about = json.dumps({"example": caveat.example, "count": len(caveat.lines)})
            yield f'{", " * bool(index)}{json.dumps(cause)}: {about.removesuffix("}")}, "lines": '
            yield from _json_list(caveat.lines)
            yield "}"
        yield "}}"

    def _summary(self) -> dict[str, Any]:
        names = [each.name for each in fields(self) if each.name not in {"rejections", "warnings"}]
        summary = {name: getattr(self, name) for name in (*names, "rows_rejected")}
        return to_jsonable_python(summary | {"added": dict(+self.added)})

    def as_text(self) -> str:
        return "\n  ".join(self._lines())

    def _lines(self) -> Iterator[str]:
        if self.status == "refused":
            yield f"{self.name}: refused. {self.error}"
        else:
            about = f"{self.source}, as of {self.as_of}"
            outcome = "imported" if self.status == "imported" else "nothing new"
            yield f"{self.name}: {outcome} ({self.kind}; {about})"
            if self.rows:
                yield (
                    f"{self.rows:,} rows: {self.rows_added:,} added, "
                    f"{self.rows_known:,} already held, {self.rows_rejected:,} rejected"
                )
            if added := +self.added:
                yield "New: " + ", ".join(f"{count:,} {noun}" for noun, count in added.items())
        yield from self.notes
        for cause, caveat in self.warnings.items():
            lines, example = caveat.lines, caveat.example
            where = ", ".join(map(str, islice(lines, _LINES_SHOWN)))
            if len(lines) > _LINES_SHOWN:
                where += f" and {len(lines) - _LINES_SHOWN:,} more"
            detail = f" ({example})" if example else ""
            yield f"Warning, line{'s' * (len(lines) > 1)} {where}: {cause}{detail}"
        for rejection in islice(self.rejections, _REJECTIONS_SHOWN):
            yield f"Rejected line {rejection['line']}: {rejection['cause']}"
        if self.rows_rejected > _REJECTIONS_SHOWN:
            yield f"{self.rows_rejected - _REJECTIONS_SHOWN:,} more rejected; --json lists them all"


def _json_list(items: Iterable[object]) -> Iterator[str]:
    yield "["
    yield from (", " * bool(index) + json.dumps(item) for index, item in enumerate(items))
    yield "]"
