"""The widgets read no files; they only need to hear of each write."""

from analytix.services.register import change_note
from canonical.importing import Change


def link(change: Change) -> None:
    change_note(entity_ids=change.entity_ids)
