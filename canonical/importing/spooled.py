"""A file's rows between reading and storing. They wait on disk, and are stored in batches."""

import hashlib
from collections.abc import Callable, Iterator, Sequence
from itertools import compress, groupby
from typing import TYPE_CHECKING, Any
from uuid import UUID

from canonical.importing.report import ImportReport
from canonical.importing.rows import Row
from canonical.parsing import limits
from canonical.parsing.spools import Spool, Tally, batched
from canonical.services import store

if TYPE_CHECKING:
    from canonical.importing.batch import Batch


def hashed(content: bytes) -> bytes:
    return hashlib.blake2b(content, digest_size=16).digest()


class Rows:
    """Every row that was read, group by group. Each pass gives fresh copies."""

    def __init__(self, names: Sequence[str], report: ImportReport) -> None:
        # The fields that have a column, in the file's order.
        self.names = names
        self._report = report
        self._spool: Spool[tuple[Any, ...]] = Spool()
        self._identities, self._terms = Tally(), Tally()

    def add(self, row: Row, *, identity: object, terms: object, group: str) -> None:
        row.identity = hashed(repr(identity).encode())
        repeat = self._identities.add(row.identity)
        is_numbered = terms is not None and not repeat
        nth = self._terms.add(hashed(repr(terms).encode())) if is_numbered else 0
        shown = [row.shown[name] for name in self.names]
        self._spool.add((row.line, row.values, shown, repeat, nth, row.identity, group), key=group)

    def __len__(self) -> int:
        return len(self._spool)

    def __iter__(self) -> Iterator[Row]:
        for line, values, shown, *rest in self._spool:
            yield Row(line, values, dict(zip(self.names, shown, strict=True)), self._report, *rest)

    def digest(self) -> str:
        """The same for the same rows, in any order."""
        digest = hashlib.blake2b(digest_size=16)
        for identity, count in self._identities:
            for repeat in sorted(b"%d" % each for each in range(count)):
                digest.update(identity + repeat)
        return digest.hexdigest()


class NewRows:
    """The rows that the store lacks. Iterate to look ahead at them all, then write `batches`."""

    def __init__(self, rows: Rows, batch: "Batch", scope_of: Callable[[Row], bytes]) -> None:
        self._rows, self._batch, self._scope_of = rows, batch, scope_of
        self._is_new = bytearray()
        for digests in batched(map(self._digest, rows)):
            held = store.digests_held(digests=digests)
            self._is_new.extend(digest not in held for digest in digests)
        # Each row has its `record_id` by then, and no group is split. It can be read only once.
        self.batches = self._stored()

    def __len__(self) -> int:
        return self._is_new.count(True)

    def __iter__(self) -> Iterator[Row]:
        return compress(self._rows, self._is_new)

    def _digest(self, row: Row) -> UUID:
        return UUID(bytes=hashed(self._scope_of(row) + row.identity + b"%d" % row.repeat))

    def _stored(self) -> Iterator[list[Row]]:
        done, total = 0, len(self)
        for rows in self._grouped():
            records = [(row.line, list(row.shown.values()), self._digest(row)) for row in rows]
            ids = store.records_add(file=self._batch.file, rows=records)
            for row, record_id in zip(rows, ids, strict=True):
                row.record_id = record_id
            yield rows
            done += len(rows)
            if done < total:
                store.references_check()
                self._batch.incoming.progress("Storing rows", done, total)

    def _grouped(self) -> Iterator[list[Row]]:
        rows: list[Row] = []
        for _, group in groupby(self, lambda row: row.group or object()):
            rows += group
            if len(rows) >= limits.BATCH_ROWS:
                yield rows
                rows = []
        if rows:
            yield rows
