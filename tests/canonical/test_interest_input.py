from decimal import Decimal

import pytest
from pydantic import ValidationError

from canonical.purchase_input import LoanDetails
from canonical.tools.emi import EmiInput

SHAPES = [LoanDetails, EmiInput]


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("rate", ["0.085", 8.5, "8.5%"])
def test_a_rate_may_be_a_fraction_or_a_percentage(shape, rate):
    assert shape.model_validate({"amount": "50 lakh", "rate": rate}).rate == Decimal("8.5")


@pytest.mark.parametrize("shape", SHAPES)
def test_a_fraction_is_held_to_the_same_limit_as_a_percentage(shape):
    with pytest.raises(ValidationError, match="read as 85%, which is over 40%"):
        shape.model_validate({"amount": "50 lakh", "rate": 0.85})
