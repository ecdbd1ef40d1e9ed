"""A title report as statements, each with its page, its date and the parties that it names."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from itertools import pairwise

import regex

from documents.extractors.form import Form
from documents.parsers.chunks import body_spans, sentence_spans
from documents.parsers.days import DAY, days_in
from documents.parsers.kinds import PageText
from documents.parsers.parties import PERSON
from proppie.text import name_key, squeeze

_TRADE = (
    r"(?:Pvt\.?|Private|Ltd\.?|Limited|LLP|Bank|Finance|Developers?|Builders|Realty|Realtors|Homes"
    r"|Trust|Society|Corporation|Company|Estates|Properties|Constructions?|Associates|Enterprises"
    r"|Ventures|Infra|Capital|Fund|Authority|Government|Patsanstha|Farms|Industries|Holdings)"
)
_OPENER = (
    r"(?:The|By|In|On|Vide|Under|Thereafter|Subsequently|Later|Then|Deed|Mortgage|Sale|That)\b"
)
_WORD = rf"(?!{_OPENER})\p{{Lu}}[\w&'-]*"
_FIRM = (
    rf"(?:M/s\.? ?{_WORD}(?: (?:& )?{_WORD}\.?){{0,5}}(?<!\p{{Ll}}{{4}}\.)"
    rf"|(?<!\w)(?:{_WORD} (?:& )?){{0,5}}{_TRADE}(?: {_TRADE})*(?: of {_WORD})?(?![\w]))"
)
_PARTY = regex.compile(rf"{PERSON.pattern}|{_FIRM}")
_JOINER = regex.compile(r"(?i)\W*(?:and|&)?\W*(?:(?:his|her|their) \w+\W*)?")
_LEGAL_FORM = regex.compile(r"(?i)^M/s\.? ?|\b(?:pvt|private|ltd|limited|llp)\b")
_ROW = regex.compile(
    rf"\n(?=\W*(?:\d{{1,2}}\W+)?(?:{DAY}|(?:19|20)\d\d\s*[|:–-])(?<!\p{{Ll}}\W*\n.*))"
)
# A line of a list of heirs, which belongs to the sentence that opened the list.
_LISTED_PARTY = regex.compile(rf"\(?\w{{1,4}}[.)] {PERSON.pattern}[^\d]{{0,40}}")
_YEAR = regex.compile(r"(?i)(?:\b(?:in|year|about|around|since) |^\W*|\| ?|\()((?:19|20)\d\d)\b")


@dataclass(frozen=True)
class Group:
    """Parties named together, such as two heirs, with the words on either side of them."""

    names: tuple[str, ...]
    before: str
    after: str


@dataclass(frozen=True)
class Statement:
    text: str
    page: PageText
    # The part of the text that stands on its page.
    quote: str

    def says(self, pattern: str) -> bool:
        return regex.search(pattern, self.text, regex.IGNORECASE) is not None

    @cached_property
    def when(self) -> date | int | None:
        """Its first date, or else its year."""
        year = _YEAR.search(self.text)
        return next((found.day for found in days_in(self.text)), int(year[1]) if year else None)

    @cached_property
    def groups(self) -> list[Group]:
        runs: list[list[regex.Match[str]]] = []
        for found in _PARTY.finditer(self.text):
            if " " not in found[0]:
                continue
            between = self.text[runs[-1][-1].end() : found.start()] if runs else "|"
            is_pair = not runs or self.says(r"\bbetween\b") or regex.search(r"[|>→]|^ $", between)
            if not is_pair and _JOINER.fullmatch(
                regex.sub(r"\([^()]*\)|\b\d{1,2}[.)]", "", between)
            ):
                runs[-1].append(found)
            else:
                runs.append([found])
        ends = [0, *(run[-1].end() for run in runs)]
        starts = [*(run[0].start() for run in runs), len(self.text)]
        return [
            Group(
                tuple(found[0] for found in run),
                self.text[ends[index] : starts[index]],
                self.text[ends[index + 1] : starts[index + 1]],
            )
            for index, run in enumerate(runs)
        ]

    @property
    def names(self) -> list[str]:
        return [name for group in self.groups for name in group.names]


def party_key(name: str) -> str:
    return name_key(_LEGAL_FORM.sub("", name))


def statements_of(form: Form) -> Iterator[Statement]:
    """Sentences and table rows. One that runs over a page break is cited where it starts."""
    open_ended: Statement | None = None
    for page, text, body in zip(form.pages, form.texts, body_spans(form.texts), strict=True):
        found: list[Statement] = []
        for start, end in sentence_spans(text, *body):
            cuts = [start, *(row.end() for row in _ROW.finditer(text, start, end)), end]
            rows = [squeeze(text[left:right]) for left, right in pairwise(cuts)]
            if text.count("|", start, end) >= 4:
                rows = [squeeze(line) for line in text[start:end].splitlines()]
            for row in filter(None, rows):
                if found and _LISTED_PARTY.fullmatch(row) and not found[-1].text.endswith("."):
                    row = f"{found.pop().text} {row}"
                found.append(Statement(row, page, row))
        if open_ended and found and regex.match(r"\p{Ll}|\[Person", found[0].text):
            joined = f"{open_ended.text} {found[0].text}"
            found[0] = Statement(joined, open_ended.page, open_ended.quote)
        elif open_ended:
            yield open_ended
        open_ended = found.pop() if found and not found[-1].text.endswith(".") else None
        yield from found
    if open_ended:
        yield open_ended
