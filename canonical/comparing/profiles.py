"""The facts by which projects are compared."""

from collections.abc import Sequence

from canonical.models import Entity
from canonical.selectors.market import Measure, market_facts
from canonical.selectors.projects import DERIVED_FROM, project_facts
from canonical.selectors.readings import dossiers_of
from proppie.facts import Fact

COMPARED = {
    "rera_number",
    "promoter_name",
    "project_type",
    "district",
    "locality",
    "village",
    "pincode",
    "registration_status",
    "completion_date",
    "completion_date_proposed",
    "completion_shift",
    "units_total",
    "booked_share",
    "complaints_count",
}
# The best basis comes first.
PRICES: tuple[Measure, ...] = (
    "registered_rate_median",
    "asking_rate_median",
    "asking_price_median",
)


def profiles_of(entities: Sequence[Entity], *, bedrooms: int | None) -> list[list[Fact]]:
    """Each project's facts: its filed values, and its own prices."""
    return [
        [
            *(fact for fact in project_facts(dossier) if fact.attribute in COMPARED),
            *market_facts(
                dossier.entity.subject,
                measures=PRICES,
                project_id=dossier.entity.pk,
                bedrooms=bedrooms,
            ),
        ]
        for dossier in dossiers_of(entities, attributes={*COMPARED, *DERIVED_FROM}, qualifier="")
    ]
