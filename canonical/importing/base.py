from abc import ABC, abstractmethod
from dataclasses import dataclass, field
from datetime import date
from typing import TYPE_CHECKING, Any

from canonical.importing.incoming import Incoming
from canonical.importing.report import ImportReport
from proppie.catalogue import SourceKind

if TYPE_CHECKING:
    from canonical.importing.batch import Batch


@dataclass
class Parsed:
    """A file that has been read and not yet stored."""

    content: Any
    # The file's latest entry, which dates it unless the operator gives a date.
    latest: date | None = None
    headers: list[str] = field(default_factory=list)
    # The same for the same rows, however they were saved.
    digest: str = ""
    rows_rejected: int = 0


@dataclass(frozen=True)
class Change:
    """What a write touched. `link` and `store_changed` hooks are handed one."""

    # The kinds of file imported, or "match", "conflict", "demo" and the like.
    kinds: frozenset[str]
    entity_ids: frozenset[int]


class Importer(ABC):
    """One kind of file. Subclass this for raw bytes, and `TableImporter` for rows."""

    kind: str
    description: str
    default_source: str
    source_kind = SourceKind.OTHER
    source_url = ""
    # Whether bytes that were imported before, from the same source, are passed over unread.
    skips_seen_bytes = True

    @abstractmethod
    def recognise(self, file: Incoming) -> float:
        """From 0 to 1, how surely the content is of this kind. Tables score 0.3 to 0.9."""

    @abstractmethod
    def parse(self, file: Incoming, report: ImportReport) -> Parsed:
        """Do the slow reading. No transaction is open, and nothing may be written."""

    @abstractmethod
    def store(self, parsed: Parsed, batch: "Batch") -> None:
        """Write, inside the import's transaction. Using `batch.file` keeps the raw file."""
