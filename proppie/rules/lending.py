"""SBI's highest MCLR, by date. It changes monthly, so none is shipped: the operator supplies it."""

import csv
from datetime import date
from decimal import Decimal
from typing import Annotated

from pydantic import BeforeValidator, Field, ValidationError

from proppie.facts import Frozen
from proppie.jsonlines import BadInputError
from proppie.operator_files import RATES_FILE, operator_file_read
from proppie.rules.book import RuleError


class LendingRate(Frozen):
    date: date
    rate: Annotated[Decimal, BeforeValidator(lambda cell: cell.rstrip("% ")), Field(ge=1, le=30)]
    source: str = Field(min_length=1)
    line: int


def lending_rate(*, on: date) -> LendingRate | None:
    """The last rate that took effect on or before a day."""
    rates = rates_parse(operator_file_read(RATES_FILE) or b"")
    return max((r for r in rates if r.date <= on), key=lambda r: r.date, default=None)


def rates_parse(content: bytes) -> list[LendingRate]:
    rows = csv.DictReader(content.decode("utf-8-sig", errors="replace").splitlines())
    rows.fieldnames = [name.strip().lower() for name in rows.fieldnames or ()]
    rates = []
    for row in rows:
        cells = {name: (row.get(name) or "").strip() for name in ("date", "rate", "source")}
        try:
            if any(cells.values()):
                rates.append(LendingRate.model_validate(cells | {"line": rows.line_num}))
        except ValidationError as error:
            cause = f"line {rows.line_num}: {BadInputError.of(error)}"
            raise RuleError(f"The operator's {RATES_FILE} cannot be used: {cause}") from None
    return rates
