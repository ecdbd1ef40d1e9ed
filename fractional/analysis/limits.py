"""An asset's stated terms against SEBI's limits for an SM REIT scheme."""

from collections.abc import Mapping
from typing import NamedTuple

from proppie.facts import Fact, Span
from proppie.rules import rule_fact

RULES = {
    "price": "sm_reit_size",
    "ticket": "sm_reit_ticket",
    "investors": "sm_reit_investors",
    "earning_share": "sm_reit_earning_share",
}


class Limit(NamedTuple):
    rule: Fact
    stated: Fact | None

    @property
    def is_outside(self) -> bool:
        if self.stated is None:
            return False
        if isinstance(span := self.rule.value, Span):
            return not span.low <= self.stated.figure < span.high
        return self.stated.figure < self.rule.figure


def limits_of(terms: Mapping[str, Fact]) -> list[Limit]:
    return [Limit(rule_fact(key), terms.get(name)) for name, key in RULES.items()]
