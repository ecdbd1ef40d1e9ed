"""A tool cites its inputs as the buyer's words, so a model must not be able to make one up."""

from collections.abc import Iterable, Iterator, Sequence
from math import isclose

from django.utils.translation import gettext as _

from audit.toolbox import ToolResult
from broker.planning.plan import Plan
from compliance.services.personas import Features
from proppie.amounts import find_amounts
from proppie.facts import Fact
from proppie.jsonlines import BadInputError


def inputs_vouch(
    result: ToolResult,
    *,
    said: Sequence[str],
    plan: Plan,
    known: Iterable[Fact],
    persona: Features | None,
) -> None:
    """Refuse a result that credits the buyer with a sum that neither they nor a fact gave."""
    vouched = {
        *_figures_in(said, plan),
        *(fact.value for fact in known),
        persona and persona.budget,
    }
    figures = [each for each in vouched if isinstance(each, int | float)]
    for fact in result.facts:
        is_given_sum = fact.passport.source == _("What you told me") and fact.unit.startswith("INR")
        if not (is_given_sum and isinstance(fact.value, int | float) and fact.value):
            continue
        if not any(isclose(fact.value, figure, abs_tol=1) for figure in figures):
            raise BadInputError(f"The buyer did not give {fact.attribute}. Ask, or leave it out.")


def _figures_in(said: Sequence[str], plan: Plan) -> Iterator[object]:
    for text in said:
        for amount in find_amounts(text):
            yield from (float(amount.value), amount.high and float(amount.high))
    for ask in plan:
        yield ask.slots.purchase_price
        yield from (value for _slot, value in ask.slots if isinstance(value, float))
