from canonical.importing import Change
from canonical.services.market import market_refresh


def link(change: Change) -> None:
    market_refresh(entity_ids=change.entity_ids)
