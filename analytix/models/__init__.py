from analytix.models.jobs import Job
from analytix.models.narratives import KeptNarration
from analytix.models.organisations import Invitation, Key, Membership, Organisation
from analytix.models.register import ProjectState, StoreChange, Tabulation
from analytix.models.usage import Meter, Usage

__all__ = [
    "Invitation",
    "Job",
    "KeptNarration",
    "Key",
    "Membership",
    "Meter",
    "Organisation",
    "ProjectState",
    "StoreChange",
    "Tabulation",
    "Usage",
]
