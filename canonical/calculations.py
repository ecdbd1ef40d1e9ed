"""What the calculators share: their result, and fields read as people write them."""

from datetime import date
from typing import Annotated, Any, Self

from pydantic import BeforeValidator, Field

from audit.toolbox import ToolResult
from canonical.parsing.dates import period_end
from canonical.parsing.errors import RowError
from proppie.facts import Number, Span
from proppie.finance.sheet import RANGE, Sheet


def _day_read(given: Any) -> Any:
    """Day first, as in India. A month alone is its last day."""
    try:
        return period_end(given, "dmy") if isinstance(given, str) else given
    except RowError as error:
        raise ValueError(str(error)) from None


Day = Annotated[date, BeforeValidator(_day_read), Field(ge=date(1990, 1, 1), le=date(2100, 1, 1))]


class Calculation(ToolResult):
    # By attribute: the inputs, the rules used and the results.
    figures: dict[str, Number]
    ranges: dict[str, Span]
    warnings: list[str]
    assumptions: list[str]
    # Inputs without which a part could not be worked out.
    needs: list[str]

    @classmethod
    def of(cls, sheet: Sheet, *, needs: tuple[str, ...] = ()) -> Self:
        plain = [fact for fact in sheet.facts if fact.qualifier in ("", RANGE)]
        return cls(
            figures={f.attribute: f.value for f in plain if isinstance(f.value, int | float)},
            ranges={f.attribute: f.value for f in plain if isinstance(f.value, Span)},
            warnings=sheet.texts("cost_warning"),
            assumptions=sheet.texts("cost_assumption"),
            needs=list(needs),
            facts=sheet.facts,
        )
