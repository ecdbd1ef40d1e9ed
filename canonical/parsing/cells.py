"""Read one cell as people and spreadsheets write it. Each parser raises `RowError` on junk."""

import re
from collections.abc import Iterable
from decimal import Decimal

from canonical.parsing.errors import RowError, quoted
from proppie.text import normalise, squeeze

_NULLS = frozenset(
    {"", "-", "--", "---", "–", "—", ".", "?", "na", "n/a", "n.a.", "n.a", "#n/a", "<na>", "nan"}
    | {"nat", "null", "(null)", "none", "\\n", "not available", "not applicable", "undefined"}
    | {"unknown", "(blank)", "rs./-", "उपलब्ध नाही", "लागू नाही"}
)
_SCALES = {
    **dict.fromkeys(("k", "thousand", "thousands", "हजार"), 10**3),
    **dict.fromkeys(("l", "lac", "lacs", "lakh", "lakhs", "लाख", "लक्ष"), 10**5),
    **dict.fromkeys(("mn", "million"), 10**6),
    **dict.fromkeys(("cr", "crs", "crore", "crores", "कोटी", "करोड"), 10**7),
}
SQM_PER_SQFT = Decimal("0.09290304")
_AREA_UNITS = tuple(
    (re.compile(pattern), Decimal(factor))
    for pattern, factor in (
        (r"sq\w*[. ]*f(ee|oo)?t|\bsft\b|\bft2|चौ\w*[. ]*फ", SQM_PER_SQFT),
        (r"sq\w*[. ]*y", "0.83612736"),
        (r"sq\w*[. ]*m|\bm2|चौ\w*[. ]*म", "1"),
        (r"\bacres?\b|एकर", "4046.8564224"),
        (r"hectare|\bha\b|हेक्टर", "10000"),
        (r"gunth|गुंठ", "101.17141056"),
    )
)
_CURRENCY = re.compile(r"₹|\brs(?![a-z])\.?|\binr(?![a-z])|\brupees\b|रुपये|रु\.?|रू\.?|/-|\bonly$")
_PLAIN = re.compile(r"[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d{1,2})?")
_GROUPED = re.compile(r"[+-]?[1-9]\d{0,2}((, ?|[ '’_])\d{2,3})*(, ?|[ '’_])\d{3}(\.\d*)?")
_FIGURE_AND_WORD = re.compile(r"(.*?\d\.?) ?((?!e[+-]?\d)[^\d\s.,].*)?")
_COMMA_DECIMAL = re.compile(
    r"[^\d.,]*(\d+,(\d{1,2}|\d{4,})|(\d{4,}|0|\d+([. ]\d{3})+),\d+)[^\d.,]*"
)
_POINT_DECIMAL = re.compile(r"\d\.(\d{1,2}|\d{4,})(?![\d.,])|\d{4}\.\d|\d,\d{2,3}[,.]\d")
_DOT_GROUPS = re.compile(r"[1-9]\d{0,2}(\.\d{3}){2,}")
_MARKED = re.compile(r"\d[.,]\d")
_COLOUR_CODE = re.compile(r"\x1b\[[\d;]*m")
_SWAP_MARKS = str.maketrans(",.", ".,")
_LONGEST_FIGURE = 80
_FIGURES_REMEMBERED = 10_000
_LARGEST = 10**14
_PLACES = Decimal("1e-7")


def tidy(cell: str) -> str:
    """The cell in normal form and without padding; empty if it is a word for nothing."""
    cell = squeeze(normalise(_COLOUR_CODE.sub("", cell)))
    if cell.startswith('="') and cell.endswith('"'):
        cell = cell[2:-1]
    elif cell.startswith("'") and cell.count("'") == 1:
        cell = cell[1:]
    return "" if cell.casefold() in _NULLS else cell


def text(cell: str) -> str:
    """Free text. Imports pass it through the redactor, so use `identifier` for codes."""
    return cell


def identifier(cell: str) -> str:
    """A code or number that names something, without the `.0` that a spreadsheet gave it."""
    if scientific := re.fullmatch(r"\d\.?(\d*)e\+(\d{1,2})", cell, re.IGNORECASE):
        if len(scientific[1]) < int(scientific[2]):
            raise RowError(f"{quoted(cell)} lost digits in a spreadsheet; save the column as text")
        cell = f"{Decimal(cell):f}"
    whole = re.sub(r"[.,]0{1,2}$|\.0+$", "", cell)
    if whole.isdecimal() or _GROUPED.fullmatch(whole):
        return re.sub(r"[, '’_]", "", whole)
    return cell


def pincode(cell: str) -> str:
    digits = re.sub(r"[ .-]", "", identifier(re.sub(r"^(\d{3})\.(\d{3})\b", r"\1\2", cell)))
    if not re.fullmatch(r"[1-9]\d{5}", digits):
        raise RowError(f"{quoted(cell)} is not a pincode")
    return digits


def number(cell: str) -> Decimal:
    """27.0, 1,23,456.5, १२३, 1.2E+3, 18% or (450)."""
    figure = normalise(cell).strip().lower().replace("−", "-").removesuffix("%").strip()
    if figure.startswith("(") and figure.endswith(")"):
        figure = f"-{figure[1:-1]}"
    if _GROUPED.fullmatch(figure):
        figure = re.sub(r"[, '’_]", "", figure)
    if len(figure) > _LONGEST_FIGURE or not _PLAIN.fullmatch(figure):
        raise RowError(f"{quoted(cell)} is not a number")
    return exact(Decimal(figure))


def count(cell: str) -> int:
    value = Decimal(0) if cell.casefold() in {"nil", "निरंक"} else number(cell)
    if not 0 <= value < 10**8 or value != int(value):
        raise RowError(f"{quoted(cell)} is not a count")
    return int(value)


def money(cell: str, scale: int = 1) -> Decimal:
    """₹98,04,750/-, Rs. 85 lakh or 1.2 Cr. `scale` applies where the cell names none."""
    found = _figure_and_word(_CURRENCY.sub("", normalise(cell).lower()).strip())
    word = (found[2] or "").rstrip(". ") if found else ""
    if not found or (word and word not in _SCALES):
        raise RowError(f"{quoted(cell)} is not an amount")
    return exact(number(found[1]) * _SCALES.get(word, scale))


def area_sqm(cell: str, unit: Decimal = Decimal(1)) -> Decimal:
    """Square metres. `unit` is the size of the column's unit, for a cell that names none."""
    found = _figure_and_word(normalise(cell).lower())
    factor = area_unit(found[2]) if found and found[2] else unit
    if not found or factor is None or (value := number(found[1])) < 0:
        raise RowError(f"{quoted(cell)} is not an area")
    return value if factor == 1 else exact(round(value * factor, 2))


def yes_no(cell: str) -> bool:
    word = identifier(cell).casefold()
    if word in {"yes", "y", "true", "t", "1", "होय", "हो", "आहे"}:
        return True
    if word in {"no", "n", "false", "f", "0", "नाही"}:
        return False
    raise RowError(f"{quoted(cell)} is neither yes nor no")


def area_unit(wording: str) -> Decimal | None:
    """Square metres in the unit that a header or suffix names."""
    wording = wording.lower().replace("_", " ")
    return next((factor for pattern, factor in _AREA_UNITS if pattern.search(wording)), None)


def money_scale(header_words: Iterable[str]) -> int:
    return next((_SCALES[word] for word in header_words if len(word) > 1 and word in _SCALES), 1)


def exact(value: Decimal) -> Decimal:
    """One spelling for each number, free of float noise, so that equal rows hash equally."""
    if abs(value) >= _LARGEST:
        raise RowError(f"{quoted(value)} is too large")
    value = value.quantize(_PLACES)
    return Decimal(int(value)) if value == int(value) else value.normalize()


class DecimalMark:
    """Weighs a column's figures, one at a time."""

    def __init__(self) -> None:
        self._seen: set[str] = set()
        self._marked = self._commas = 0
        self._has_point = False

    def add(self, figure: str) -> None:
        if self._has_point or len(figure) > _LONGEST_FIGURE or not _MARKED.search(figure):
            return
        if (figure := squeeze(figure)) in self._seen:
            return
        if len(self._seen) < _FIGURES_REMEMBERED:
            self._seen.add(figure)
        self._marked += 1
        if _COMMA_DECIMAL.fullmatch(figure) or _DOT_GROUPS.fullmatch(figure):
            self._commas += 1
        elif _POINT_DECIMAL.search(figure):
            self._has_point = True

    @property
    def proven(self) -> str:
        """Either "," or "."; empty if the figures could have either."""
        if self._has_point:
            return "."
        # One slip such as 18,00 among many like 18,000 must not shrink them all a thousandfold.
        return "," if self._commas and 4 * self._commas >= self._marked else ""


def decimal_mark(figures: Iterable[str]) -> str:
    mark = DecimalMark()
    for figure in figures:
        mark.add(figure)
    return mark.proven


def _figure_and_word(cell: str) -> re.Match[str] | None:
    return _FIGURE_AND_WORD.fullmatch(cell) if len(cell) <= _LONGEST_FIGURE else None


def with_decimal_point(figure: str) -> str:
    return re.sub(r"\d[\d.,]*\d", lambda run: run[0].translate(_SWAP_MARKS), figure)
