"""An answer as the blocks of a page, with each cited run tied to its source."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from django.template.loader import render_to_string
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from proppie import formats
from proppie.answers import Citation, FanChart, Grid, Line, Outlink, Part, Run
from proppie.drafts import Style
from proppie.facts import Fact, Subject
from proppie.presenting.fan import fan_of
from proppie.presenting.holders import Holder

# The cautions that a passport can carry, by the name of its field.
FLAGS = {"demo": _("Fictional demo data"), "stale": _("Old data"), "disputed": _("Disputed")}
# A table with more columns becomes a stack of cards.
WIDEST_PHONE_TABLE = 3
WIDEST_DESKTOP_TABLE = 5


@dataclass(frozen=True)
class Shown:
    """A run as the page shows it. `url` is set where it is cited."""

    text: str
    mark: int = 0
    url: str = ""
    flags: tuple[str, ...] = ()
    # A figure stands out from its sentence; quoted words and a passport's dates do not.
    is_figure: bool = False


@dataclass(frozen=True)
class Caution:
    """A flag on a block, with the sources that it applies to if that is not all of them."""

    flag: str
    marks: tuple[int, ...] = ()

    @property
    def label(self) -> str:
        if not self.marks:
            return str(FLAGS[self.flag])
        wording = ngettext(
            "%(flag)s: source %(marks)s", "%(flag)s: sources %(marks)s", len(self.marks)
        )
        return wording % {"flag": FLAGS[self.flag], "marks": ", ".join(map(str, self.marks))}


def flags_of(*facts: Fact) -> tuple[str, ...]:
    return tuple(flag for flag in FLAGS if any(getattr(fact.passport, flag) for fact in facts))


def blocks_of(parts: Iterable[Part]) -> list[list[Part]]:
    """Sentences of one paragraph share a block, and so do neighbouring bullets."""
    blocks: list[list[Part]] = []
    for part in parts:
        if blocks and _continues(blocks[-1][-1], part):
            blocks[-1].append(part)
        else:
            blocks.append([part])
    return blocks


def _continues(before: Part, part: Part) -> bool:
    if not (isinstance(before, Line) and isinstance(part, Line)) or before.style != part.style:
        return False
    return part.style == Style.BULLET or part.paragraph == before.paragraph


@dataclass
class AnswerView:
    holder: Holder
    citations: Mapping[str, Citation]
    # Where the name of a project or developer leads. Without it, names are plain text.
    name_url: Callable[[Subject], str] | None = None
    # The addresses of names that are not to be linked, such as a page's own.
    unlinked: set[str] = field(default_factory=set)
    # The headings of table rows that stand out.
    marked_rows: Sequence[str] = ()

    def blocks_html(self, parts: Iterable[Part]) -> list[SafeString]:
        return [self.block_html(block) for block in blocks_of(parts)]

    def block_html(self, block: Sequence[Part]) -> SafeString:
        first = block[0]
        context: dict[str, Any]
        if isinstance(first, Grid):
            context = self.grid_context(first)
        elif isinstance(first, FanChart):
            context = self._fan(first)
        elif isinstance(first, Outlink):
            context = {"link": first}
        else:
            context = self._lines([part for part in block if isinstance(part, Line)])
        return render_to_string(f"answers/blocks/{first.kind}.html", context)

    @cached_property
    def sources(self) -> list[dict[str, Any]]:
        refs_by_mark: dict[int, list[str]] = {}
        for ref, citation in self.citations.items():
            refs_by_mark.setdefault(citation.mark, []).append(ref)
        return [
            {
                "mark": mark,
                "url": self.holder.source_url(refs[0]),
                "passport": self.citations[refs[0]].fact.passport,
                "flags": flags_of(*(self.citations[ref].fact for ref in refs)),
            }
            for mark, refs in sorted(refs_by_mark.items())
        ]

    def _lines(self, lines: list[Line]) -> dict[str, Any]:
        paragraphs: dict[int, list[list[Shown]]] = {}
        linked = set(self.unlinked)
        for line in lines:
            paragraphs.setdefault(line.paragraph, []).append(self._shown(line.runs, linked))
        return {
            "style": lines[0].style.value,
            "paragraphs": list(paragraphs.values()),
            "cautions": self._cautions(run.ref for line in lines for run in line.runs),
        }

    def grid_context(self, grid: Grid) -> dict[str, Any]:
        labels = [_text_of(column) for column in grid.columns]
        is_money = [_is_money(cells) for cells in zip(*grid.rows, strict=False)] or [False] * len(
            labels
        )
        heading_refs = [run.ref for column in grid.columns for run in column if run.ref]
        cell_refs = [run.ref for row in grid.rows for cell in row for run in cell]
        return {
            "title": ", ".join(filter(None, labels)),
            "columns": list(zip(map(self._shown, grid.columns), is_money, strict=False)),
            "rows": [
                list(zip(labels, map(self._shown, row), is_money, strict=False))
                for row in grid.rows
            ],
            "marked": self.marked_rows,
            # Cards hide the header row, so a table with citations there scrolls instead.
            "stacks": len(labels) > WIDEST_PHONE_TABLE and not heading_refs,
            "is_wide": len(labels) > WIDEST_DESKTOP_TABLE,
            "cautions": self._cautions([*heading_refs, *cell_refs]),
        }

    def _fan(self, chart: FanChart) -> dict[str, Any]:
        runs = [
            Run(
                text=formats.value_text(fact.value, fact.unit),
                ref=ref,
                mark=self.citations[ref].mark,
            )
            for ref, fact in chart.bands.items()
        ]
        facts = list(chart.bands.values())
        rows = list(zip(facts, self._shown(runs), strict=True))
        return {"fan": fan_of(facts), "rows": rows, "cautions": self._cautions(chart.bands)}

    def _shown(self, runs: Sequence[Run], linked: set[str] | None = None) -> list[Shown]:
        linked = set(self.unlinked) if linked is None else linked
        # A fact is marked once, at its value if that is here: "n=31" must not read as a power.
        by_rank = sorted((run for run in runs if run.ref), key=self._is_value)
        marked = {run.ref: run for run in by_rank}
        return [
            self._cited(run) if marked.get(run.ref) is run else self._named(run, linked)
            for run in runs
        ]

    def _named(self, run: Run, linked: set[str]) -> Shown:
        """A name links to its page the first time that a paragraph or cell uses it."""
        url = self.name_url(run.names) if self.name_url and run.names else ""
        if not url or url in linked:
            return Shown(run.text)
        linked.add(url)
        return Shown(format_html('<a href="{}">{}</a>', url, run.text))

    def _is_value(self, run: Run) -> bool:
        fact = self.citations[run.ref].fact
        return run.text == formats.value_text(fact.value, fact.unit)

    def _cited(self, run: Run) -> Shown:
        fact = self.citations[run.ref].fact
        is_figure = self._is_value(run) and not (isinstance(fact.value, str) and " " in fact.value)
        return Shown(run.text, run.mark, self.holder.source_url(run.ref), flags_of(fact), is_figure)

    def _cautions(self, refs: Iterable[str]) -> list[Caution]:
        """A dispute is not here, as it is labelled beside its own figure."""
        cited = [self.citations[ref] for ref in refs if ref]
        cautions = []
        for flag in ("demo", "stale"):
            marks = {each.mark for each in cited if flag in flags_of(each.fact)}
            is_all = marks == {each.mark for each in cited}
            if marks:
                cautions.append(Caution(flag, () if is_all else tuple(sorted(marks))))
        return cautions


def _text_of(runs: Iterable[Run]) -> str:
    return "".join(run.text for run in runs)


def _is_money(cells: Iterable[Sequence[Run]]) -> bool:
    figures = [_text_of(cell) for cell in cells if any(run.ref for run in cell)]
    return bool(figures) and all(text.startswith(("₹", "-₹")) for text in figures)
