from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from functools import cached_property

from canonical.importing.base import Parsed
from canonical.importing.incoming import Incoming
from canonical.importing.options import ImportOptions
from canonical.importing.report import ImportReport
from canonical.models import Source, SourceFile
from canonical.parsing.content import Content
from canonical.services import sources, store


@dataclass
class Batch:
    """One file's writes. It remembers what they touched, for the report and for linking."""

    incoming: Incoming
    parsed: Parsed
    kind: str
    source: Source
    as_of: date
    report: ImportReport
    # If not, `as_of` is only the day on which these rows were first imported.
    is_dated: bool = True
    has_raised_source: bool = False
    touched: set[int] = field(default_factory=set)
    # Raw files saved so far, which a failed import must take back.
    saved: list[SourceFile] = field(default_factory=list)

    @property
    def options(self) -> ImportOptions:
        return self.incoming.options

    @property
    def demo(self) -> bool:
        return self.source.is_demo

    @property
    def dating(self) -> object:
        """For a scope. Rows that came undated can be imported again with their date."""
        return self.as_of if self.is_dated else ("undated", self.as_of)

    @cached_property
    def file(self) -> SourceFile:
        """Made on first use, so an import that adds nothing leaves no trace."""
        return self.file_add(
            name=self.incoming.name,
            data=self.incoming.content,
            headers=self.parsed.headers,
            digest=self.parsed.digest,
        )

    def file_add(
        self,
        *,
        name: str,
        data: bytes | Content,
        headers: Sequence[str] = (),
        digest: str = "",
        as_of: date | None = None,
    ) -> SourceFile:
        """Keep a file, encrypted. Call it for a neighbour that came in with this one."""
        file = sources.source_file_create(
            source=self.source,
            name=name,
            kind=self.kind,
            data=data,
            as_of=as_of or self.as_of,
            is_dated=bool(as_of) or self.is_dated,
            headers=headers,
            digest=digest,
        )
        self.saved.append(file)
        return file

    def entities_ensure(self, *, kind: str, names: Mapping[str, str]) -> dict[str, int]:
        """Ids by key, given names by key."""
        ids, created = store.entities_ensure(kind=kind, names=names, demo=self.demo)
        self.report.added[f"{kind}s"] += created
        self.touched.update(ids.values())
        return ids

    def observations_add(
        self, claims: Iterable[store.Claim], *, source: Source | None = None
    ) -> None:
        count, entity_ids = store.observations_add(
            source=source or self.source, claims=claims, is_dated=self.is_dated
        )
        self.report.added["observations"] += count
        self.touched |= entity_ids
