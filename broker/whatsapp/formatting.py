"""An answer in WhatsApp's own formatting, which has no tables, charts or escapes."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

import regex
from django.utils.translation import gettext as _

from proppie import catalogue, formats
from proppie.answers import Answer, Citation, FanChart, Grid, Line, Outlink, Part, Run, source_line
from proppie.drafts import Style
from proppie.presenting.answers import FLAGS, Caution, blocks_of, flags_of
from proppie.templatetags.answers import web_host
from proppie.text import squeeze

_LOOKALIKES = str.maketrans("*_~`", "∗ˍ∼ˋ")
# Where a hair space stops WhatsApp from making a link of a name.
_IN_ADDRESS = regex.compile(r"(?i)(?<=://)|(?<=[a-z\d]\.)(?=[a-z]{2})(?!(?:csv|pdf|txt|xlsx?)\b)")
_STARTS_BLOCK = regex.compile(r"^(?=[->] |\d+\. )")
_DIRECTION = regex.compile(r"\p{Bidi_Control}")

_PATTERNS = {Style.HEADING: "*%s*", Style.BULLET: "- %s", Style.WARNING: "⚠️ %s"}


def plain(text: str) -> str:
    """Text from a record or a buyer, on one line, that WhatsApp will neither style nor link."""
    text = squeeze(_DIRECTION.sub("", text)).translate(_LOOKALIKES)
    return _STARTS_BLOCK.sub("\N{WORD JOINER}", _IN_ADDRESS.sub("\N{HAIR SPACE}", text))


def answer_format(answer: Answer, link_to: Callable[[int], str]) -> tuple[str, str]:
    """The answer with its sources, and apart from it the closing sentence that makes offers."""
    writer = _Writer(answer.citations)
    offering = [p for p in answer.parts if isinstance(p, Line) and p.style == Style.OFFER]
    blocks = blocks_of(part for part in answer.parts if part not in offering)
    sections = [writer.demo_label(), *map(writer.block, blocks), writer.sources(link_to)]
    return "\n\n".join(filter(None, sections)), writer.lines(offering)


@dataclass
class _Writer:
    citations: Mapping[str, Citation]

    def block(self, parts: Sequence[Part]) -> str:
        first = parts[0]
        if isinstance(first, Grid):
            return self._grid(first)
        if isinstance(first, FanChart):
            return self._fan(first)
        if isinstance(first, Outlink):
            return plain(first.text) + (f"\n{first.url}" if web_host(first.url) else "")
        return self.lines([part for part in parts if isinstance(part, Line)])

    def lines(self, lines: Sequence[Line]) -> str:
        paragraphs: dict[int, list[str]] = {}
        for line in lines:
            paragraphs.setdefault(line.paragraph, []).append(self._runs(line.runs))
        written = filter(None, (" ".join(each).strip() for each in paragraphs.values()))
        return "\n".join(_PATTERNS.get(lines[0].style, "%s") % text for text in written)

    def demo_label(self) -> str:
        """It comes first, as answers are forwarded without their sources."""
        marks = {each.mark for each in self.citations.values() if each.fact.passport.demo}
        is_all = marks == {each.mark for each in self.citations.values()}
        return f"_{Caution('demo', () if is_all else tuple(sorted(marks))).label}_" if marks else ""

    def sources(self, link_to: Callable[[int], str]) -> str:
        lines = []
        for mark in sorted({each.mark for each in self.citations.values()}):
            facts = [each.fact for each in self.citations.values() if each.mark == mark]
            flags = "".join(f" _({FLAGS[flag]})_" for flag in flags_of(*facts) if flag != "demo")
            lines.append(f"[{mark}] {plain(source_line(facts[0]))}{flags}\n{link_to(mark)}")
        return "\n".join([f"*{_('Sources')}*", *lines]) if lines else ""

    def _grid(self, grid: Grid) -> str:
        labels = [self._runs(column) for column in grid.columns]
        rows = [[self._runs(cell) for cell in row] for row in grid.rows]
        if len(labels) <= 2:
            title = [f"*{' · '.join(filter(None, labels))}*"] if any(labels) else []
            return "\n".join([*title, *(f"- {': '.join(filter(None, row))}" for row in rows)])
        cards = []
        for heading, *cells in rows:
            fields = (pair for pair in zip(labels[1:], cells, strict=False) if pair[1])
            lines = [f"- {': '.join(filter(None, pair))}" for pair in fields]
            cards.append("\n".join([f"*{heading}*", *lines] if heading else lines))
        return "\n\n".join(cards)

    def _fan(self, chart: FanChart) -> str:
        title = catalogue.label(next(iter(chart.bands.values())).attribute)
        lines = [
            f"- {plain(fact.qualifier)}: {formats.value_text(fact.value, fact.unit)} "
            f"[{self.citations[ref].mark}]"
            for ref, fact in chart.bands.items()
        ]
        note = _("Three simulated outcomes in five fall in each range. The middle is no promise.")
        return "\n".join([f"*{plain(title)}*", *lines, f"_{note}_"])

    def _runs(self, runs: Sequence[Run]) -> str:
        text = "".join(
            f"{run.text} ({FLAGS['disputed']})" if self._is_disputed(run) else run.text
            for run in runs
        )
        marks = "".join(f"[{mark}]" for mark in dict.fromkeys(run.mark for run in runs) if mark)
        return f"{plain(text)} {marks}".strip()

    def _is_disputed(self, run: Run) -> bool:
        return bool(run.ref and run.text) and self.citations[run.ref].fact.passport.disputed
