from canonical.models.entities import Alias, Entity, Match
from canonical.models.lookups import AnyOf
from canonical.models.market import Listing, Transaction
from canonical.models.observations import Conflict, Observation
from canonical.models.places import DirectoryEntry, Place
from canonical.models.projects import Project
from canonical.models.scores import Score, ScoreBacklog
from canonical.models.sources import Record, Source, SourceFile, Upload
from canonical.models.stamps import Stamp
from canonical.models.suggestions import MatchSuggestion
from canonical.models.summaries import MarketAnswer, MarketBacklog, MarketBlock, MarketCover

__all__ = [
    "Alias",
    "AnyOf",
    "Conflict",
    "DirectoryEntry",
    "Entity",
    "Listing",
    "MarketAnswer",
    "MarketBacklog",
    "MarketBlock",
    "MarketCover",
    "Match",
    "MatchSuggestion",
    "Observation",
    "Place",
    "Project",
    "Record",
    "Score",
    "ScoreBacklog",
    "Source",
    "SourceFile",
    "Stamp",
    "Transaction",
    "Upload",
]
