"""The fields that `costs` and `simulate` share, read as generously as people write them."""

from collections.abc import Mapping
from datetime import date
from decimal import Decimal
from typing import Annotated, Any, Self

from pydantic import AfterValidator, AliasChoices, BeforeValidator, Field, model_validator

from audit.toolbox import ToolInput
from canonical.selectors.sites import Site, site_find
from proppie.amounts import find_amounts
from proppie.finance.purchase import BuyerType, Loan, PropertyType, Purchase, Residency
from proppie.formats import SQM_PER_SQFT
from proppie.rules.jurisdictions import Location
from proppie.text import name_key

LARGEST_AMOUNT = 10**13
HIGHEST_INTEREST = 40
# "800 sq ft" or "₹9,000 per sq ft" must not pass for a bare figure in the field's own unit.
PLAIN_UNITS = {"", "INR", "INR/month", "%"}


def _figure_read(given: Any) -> Any:
    """Take "80 lakh" and "₹80,00,000" as well as numbers."""
    if isinstance(given, bool):
        raise ValueError("expected a number")
    if isinstance(given, str) and len(given) < 60 and "-" not in given.removesuffix("/-"):
        found = find_amounts(given)
        if len(found) == 1 and found[0].high is None and found[0].unit in PLAIN_UNITS:
            return Decimal(str(found[0].value))
    return given


def _interest_read(figure: Decimal) -> Decimal:
    """No lender charges under 1%, so 0.085 means 8.5%."""
    percent = figure * 100 if figure < 1 else figure
    if percent > HIGHEST_INTEREST:
        raise ValueError(f"{figure} is read as {percent:.0f}%, which is over {HIGHEST_INTEREST}%")
    return percent


def synonyms(choices: Mapping[str, str]) -> BeforeValidator:
    known = {
        name_key(word): choice
        for choice, others in choices.items()
        for word in (choice, *others.split(", "))
    }
    return BeforeValidator(
        lambda given: known.get(name_key(given), given) if isinstance(given, str) else given
    )


class _AsNumber:
    """A decimal's schema offers a number or a string. Publish the number, with its bounds."""

    def __get_pydantic_json_schema__(self, schema: Any, handler: Any) -> dict[str, Any]:
        offered = handler(schema)
        bounds = {"minimum": offered.get("ge"), "maximum": offered.get("le")}
        return {"type": "number"} | {key: float(at) for key, at in bounds.items() if at is not None}


Figure = Annotated[Decimal, BeforeValidator(_figure_read), _AsNumber()]
Rupees = Annotated[Figure, Field(ge=0, le=LARGEST_AMOUNT)]
Price = Annotated[Figure, Field(ge=1, le=LARGEST_AMOUNT)]
Area = Annotated[Figure, Field(ge=1, le=10**8)]
Share = Annotated[Figure, Field(ge=0, le=100)]
Interest = Annotated[Figure, Field(ge=0, le=HIGHEST_INTEREST), AfterValidator(_interest_read)]
PropertyKind = Annotated[
    PropertyType,
    synonyms(
        {
            "residential": "flat, apartment, home, house, villa, bungalow, row house, सदनिका, घर",
            "commercial": "office, shop, retail, दुकान",
            "plot": "land, NA plot, भूखंड, प्लॉट",
        }
    ),
]
Buyer = Annotated[
    BuyerType,
    synonyms(
        {
            "male": "man, men, two men, पुरुष",
            "female": "woman, women, two women, महिला",
            "joint": "man and woman, couple, संयुक्त",
            "company": "firm, LLP, कंपनी",
        }
    ),
]
Seller = Annotated[Residency, synonyms({"resident": "Indian", "nri": "non-resident"})]


class LoanDetails(ToolInput):
    amount: Rupees = Field(validation_alias=AliasChoices("amount", "loan_amount", "principal"))
    rate: Interest | None = Field(
        default=None,
        validation_alias=AliasChoices(
            "rate", "interest_rate", "rate_percent", "annual_rate", "interest"
        ),
        description="Percent a year. A figure below 1 is read as a fraction.",
    )
    tenure_years: Annotated[Figure, Field(ge=Decimal("0.25"), le=40)] | None = Field(
        default=None, validation_alias=AliasChoices("tenure_years", "tenure", "years", "term_years")
    )
    tenure_months: int | None = Field(default=None, ge=3, le=480)

    @model_validator(mode="before")
    @classmethod
    def _amount_alone(cls, given: Any) -> Any:
        if isinstance(given, int | float | str):
            return {"amount": given}
        if (
            isinstance(given, dict)
            and isinstance(tenure := given.get("tenure"), int)
            and tenure > 40
        ):
            # No loan runs for so many years.
            return {"tenure_months" if key == "tenure" else key: given[key] for key in given}
        return {"amount": 0} if given == {} else given

    @model_validator(mode="after")
    def _one_tenure(self) -> Self:
        if self.tenure_years and self.tenure_months:
            raise ValueError("give the tenure in years or in months, not both")
        return self

    @property
    def loan(self) -> Loan | None:
        years = Decimal(self.tenure_months) / 12 if self.tenure_months else self.tenure_years
        return Loan(self.amount, self.rate, years) if self.amount else None


class PurchaseInput(ToolInput):
    property_value: Price | None = Field(
        default=None,
        validation_alias=AliasChoices("property_value", "price", "purchase_price"),
        description="The agreed price, in rupees.",
    )
    property_type: PropertyKind = "residential"
    city: str | None = Field(
        default=None,
        validation_alias=AliasChoices("city", "place", "locality", "micromarket"),
        description="A city, locality or pincode.",
    )
    jurisdiction: str | None = Field(
        default=None, description="The local body, if known: PCMC, council, gram_panchayat..."
    )
    entity_id: str | None = Field(default=None, description="A project, in place of `city`.")
    buyer_type: Buyer | None = Field(
        default=None, description="female: every buyer is a woman. joint: a man and a woman."
    )
    under_construction: bool | None = None
    resale: bool | None = Field(default=None, description="False for a sale by the builder.")
    carpet_area_sqm: Area | None = None
    carpet_area_sqft: Area | None = None
    reckoner_value: Rupees | None = Field(default=None, description="The whole property's.")
    builder_extras: Rupees | None = Field(
        default=None, description="Parking, club and advance maintenance, on top of the price."
    )
    covered_parking: bool = Field(default=False, description="Add an estimate for one space.")
    commercial_share_percent: Share | None = Field(
        default=None, description="For a shop or office: the project's commercial carpet area."
    )
    seller_residency: Seller | None = None
    holding_months: Annotated[Figure, Field(ge=0, le=2_400)] | None = Field(
        default=None, description="How long an NRI seller has owned it."
    )
    pages: int | None = Field(default=None, ge=1, le=10_000)
    loan_details: LoanDetails | None = Field(
        default=None, validation_alias=AliasChoices("loan_details", "loan", "loan_amount")
    )

    @property
    def carpet_sqm(self) -> Decimal | None:
        if self.carpet_area_sqm or not self.carpet_area_sqft:
            return self.carpet_area_sqm
        return round(self.carpet_area_sqft * Decimal(str(SQM_PER_SQFT)), 2)

    def site(self) -> Site:
        return site_find(
            city=self.city or "",
            jurisdiction=self.jurisdiction or "",
            entity_id=self.entity_id or "",
        )

    def purchase(self, price: Decimal, location: Location, on: date) -> Purchase:
        return Purchase(
            price=price,
            location=location,
            on=on,
            property_type=self.property_type,
            buyer_type=self.buyer_type,
            under_construction=self.under_construction,
            resale=self.resale,
            carpet_sqm=self.carpet_sqm,
            reckoner_value=self.reckoner_value or None,
            builder_extras=self.builder_extras or Decimal(0),
            commercial_share=self.commercial_share_percent,
            covered_parking=self.covered_parking,
            seller_residency=self.seller_residency,
            holding_months=self.holding_months,
            pages=self.pages,
            loan=self.loan_details.loan if self.loan_details else None,
        )
