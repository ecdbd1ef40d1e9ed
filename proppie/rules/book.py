"""Read the rules in `data/`, apply the operator's overrides, and find the one in force."""

import tomllib
from collections import defaultdict
from datetime import date
from decimal import Decimal
from enum import StrEnum
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, Literal, Self

from django.utils.translation import gettext as _
from pydantic import ValidationError, model_validator

from proppie import catalogue, formats
from proppie.facts import Frozen, plain_number
from proppie.finance.amounts import Amount
from proppie.jsonlines import BadInputError
from proppie.operator_files import OVERRIDES, operator_file_read
from proppie.rules.jurisdictions import JURISDICTIONS

DATA = Path(__file__).parent / "data"


class RuleError(BadInputError):
    """No rule covers the question, or the operator's overrides cannot be used."""


class Kind(StrEnum):
    LAW = "law"
    PRACTICE = "practice"
    DEFAULT = "default"


class Mark(StrEnum):
    """How well a rule is attested."""

    PRIMARY = "primary"
    TWO = "two"
    ONE = "one"
    SPLIT = "split"
    MEMORY = "memory"
    ASSUMED = "assumed"
    OPERATOR = "operator"


class Rule(Frozen):
    # An attribute of the catalogue, which gives the rule its unit and labels.
    key: str
    case: str = ""
    kind: Kind
    start: date | None = None
    end: date | None = None
    # When an order was made, where that differs from the dates that it covers.
    ordered: date | None = None
    above: Decimal | None = None
    up_to: Decimal | None = None
    slab_unit: Literal["INR", "days"] = "INR"
    value: Decimal | None = None
    low: Decimal | None = None
    high: Decimal | None = None
    says: str
    reference: str = ""
    mark: Mark
    sources: tuple[str, ...] = ()

    @model_validator(mode="after")
    def _is_ordered(self) -> Self:
        figures = [each for each in (self.low, self.value, self.high) if each is not None]
        if figures != sorted(figures):
            raise ValueError("a rule needs low <= value <= high")
        if figures and self.value is None and len(figures) < 2:
            raise ValueError("a rule needs a value, or both low and high")
        return self

    @property
    def id(self) -> str:
        return "/".join(str(part or "") for part in (self.key, self.case, self.start, self.above))

    @property
    def case_name(self) -> str:
        if jurisdiction := JURISDICTIONS.get(self.case):
            return jurisdiction.name
        return self.case.replace("_", " ").replace("nri", "NRI")

    @property
    def has_figure(self) -> bool:
        return self.value is not None or self.low is not None

    @property
    def amount(self) -> Amount:
        """The figure with its range. Where only a range is known, its middle stands for it."""
        figures = [each for each in (self.low, self.value, self.high) if each is not None]
        low, high = figures[0], figures[-1]
        return Amount((low + high) / 2 if self.value is None else self.value, low, high)

    @property
    def statement(self) -> str:
        if not self.has_figure:
            return _(self.says)
        unit = catalogue.get(self.key).unit
        figures = {
            name: formats.value_text(plain_number(figure), unit)
            for name, figure in vars(self.amount).items()
        }
        return _(self.says).format(**figures)

    def covers(self, on: date) -> bool:
        return (self.start or date.min) <= on <= (self.end or date.max)

    def fits(self, size: Decimal) -> bool:
        return (self.above is None or size > self.above) and (
            self.up_to is None or size <= self.up_to
        )


Book = dict[str, list[Rule]]


def book() -> Book:
    """Every version of every rule, by key. An edit to the overrides shows without a restart."""
    content = operator_file_read(OVERRIDES)
    return book_overridden(content) if content else _shipped()


def rules_in_force(key: str, *, on: date) -> list[Rule]:
    """Every case and slab of one rule."""
    if (versions := book().get(key)) is None:
        raise RuleError(f"There is no rule {key!r}.")
    return [each for each in versions if each.covers(on)]


def rule_if_any(key: str, case: str = "", *, on: date, size: Decimal | None = None) -> Rule | None:
    found = [
        each
        for each in rules_in_force(key, on=on)
        if each.case == case and (size is None or each.fits(size))
    ]
    if len(found) > 1:
        raise RuleError(f"The rule {key!r} goes by slabs, so it needs an amount.")
    return found[0] if found else None


def rule(key: str, case: str = "", *, on: date, size: Decimal | None = None) -> Rule:
    if found := rule_if_any(key, case, on=on, size=size):
        return found
    versions = [each for each in book()[key] if each.case == case]
    if not versions:
        cases = ", ".join(sorted({repr(each.case) for each in book()[key]}))
        raise RuleError(f"The rule {key!r} has no case {case!r}. It has: {cases}.")
    text = _("I have no rule for “%(rule)s” on %(day)s.") % {
        "rule": catalogue.label(key),
        "day": formats.day(on),
    }
    if on < (first := min(each.start or date.min for each in versions)):
        text += " " + _("Mine begin on %s.") % formats.day(first)
    raise RuleError(text)


def wordings() -> list[str]:
    """All that needs a translation. A law's title does not: it is cited as it was published."""
    rules = [each for versions in _shipped().values() for each in versions]
    return [text for each in rules for text in (each.says, each.case_name) if text]


@cache
def _shipped() -> Book:
    found: Book = defaultdict(list)
    for path in sorted(DATA.glob("*.toml")):
        content = tomllib.loads(path.read_text(encoding="utf-8"), parse_float=Decimal)
        for entry in content["rule"]:
            for case in entry.pop("cases", [""]):
                found[entry["key"]].append(Rule(kind=content["kind"], case=case, **entry))
    return dict(found)


@lru_cache(maxsize=1)
def book_overridden(content: bytes) -> Book:
    found = dict(_shipped())
    try:
        tables = tomllib.loads(content.decode("utf-8-sig"), parse_float=Decimal)
        for key, figures in tables.items():
            found[key] = _override(key, figures)
    except ValueError as error:
        raise RuleError(f"The operator's {OVERRIDES} cannot be used: {error}") from None
    return found


def _override(key: str, figures: Any) -> list[Rule]:
    versions = _shipped().get(key)
    if not versions:
        raise ValueError(f"there is no rule {key!r}")
    if any(each.kind is Kind.LAW for each in versions):
        raise ValueError(f"{key!r} is law, and only practice and defaults can be overridden")
    if not (isinstance(figures, dict) and figures and figures.keys() <= {"value", "low", "high"}):
        raise ValueError(f"[{key}] takes value, or low and high")
    says = "{value}" if "value" in figures else "{low} to {high}"
    changes: dict[str, Any] = dict.fromkeys(("value", "low", "high"))
    changes |= {"mark": Mark.OPERATOR, "sources": ()}
    changes |= {"says": f"{catalogue.get(key).label}: {says}, as this site's operator set it."}
    try:
        changed = [Rule(**(each.model_dump() | changes | figures)) for each in versions]
    except ValidationError as error:
        raise ValueError(f"[{key}] {BadInputError.of(error)}") from None
    if changed[0].amount.low < min(Decimal(0), *(each.amount.low for each in versions)):
        raise ValueError(f"[{key}] is below zero")
    return changed
