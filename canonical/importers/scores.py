"""Scores read nothing from files themselves; they only need to hear of each write."""

from canonical.importers.deeds import Deeds, Extract
from canonical.importers.listings import Listings
from canonical.importing import Change
from canonical.services.scores import scores_outdate


def link(change: Change) -> None:
    # No stored score reads deeds, listings or passages. The first two touch only their places.
    is_market = change.kinds <= {Deeds.kind, Extract.kind, Listings.kind}
    if (change.entity_ids and not is_market) or "demo" in change.kinds:
        scores_outdate()
