"""An asset in the generated state's busiest micromarket, and its page."""

from collections.abc import Iterator

from django.test import Client
from django.urls import reverse
from django.utils import timezone

from canonical.benchmarks.geography import geography
from canonical.benchmarks.paths import Path, page_get
from canonical.benchmarks.register import rows_import
from canonical.benchmarks.sizes import Size

SLUG = "namuna-tech-park"


def asset(size: Size) -> None:
    busiest = max(geography().markets, key=lambda market: market.weight)
    terms: dict[str, object] = {
        "id": SLUG,
        "name": "Namuna Tech Park",
        "sponsor": "Namuna Yield Partners",
        "use": "office",
        "locality": busiest.place.name,
        "price": "118 crore",
        "leasable area": 102_000,
        "carpet area": 74_000,
        "ticket": "10 lakh",
        "yield": "9%",
        "management fee": "1%",
    }
    rows_import("term sheets", [terms], timezone.localdate())


def pages() -> Iterator[Path]:
    yield Path(
        "page: an asset", lambda d: page_get(Client(), reverse("fractional:asset", args=[SLUG]))
    )


STORE_PARTS = (asset,)
PATHS = (pages,)
