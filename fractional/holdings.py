"""What someone already owns. It holds choices and amounts only, so it can identify nobody."""

from typing import Annotated, Any, Literal

from pydantic import AliasChoices, BeforeValidator, Field

from audit.toolbox import ToolInput
from canonical.scoring.shapes import Persona

MOST_HOLDINGS = 100
Kind = Literal["office", "retail", "warehouse", "residential", "land", "other"]
KINDS: dict[Kind, str] = {
    "residential": "Homes",
    "office": "Offices",
    "retail": "Shops",
    "warehouse": "Warehousing",
    "land": "Land",
    "other": "Not property: shares, funds, deposits, gold",
}


def _lower(value: Any) -> Any:
    return value.strip().lower() if isinstance(value, str) else value


class Holding(ToolInput):
    value: float = Field(
        ge=1, le=1e12, validation_alias=AliasChoices("value", "amount"), description="Rupees."
    )
    kind: Annotated[Kind | None, BeforeValidator(_lower)] = Field(
        None, description="`other` is anything that is not property."
    )
    city: str = Field("", max_length=100, description="A city or locality in Maharashtra.")
    asset_id: str = Field("", max_length=80, description="For a fraction of an asset listed here.")


class Investor(ToolInput):
    holdings: list[Holding] = Field([], max_length=MOST_HOLDINGS)
    persona: Persona | None = None
    amount: float | None = Field(
        None, ge=1, le=1e12, description="Rupees to consider. The minimum ticket, if left out."
    )
