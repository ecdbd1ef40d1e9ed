"""What the importers of deeds, listings and places share."""

import hashlib
from uuid import UUID

from canonical.importing import Batch, Field
from canonical.parsing import cells

LATITUDE = Field("latitude", ("lat",), cells.number)
LONGITUDE = Field("longitude", ("lon", "lng", "long"), cells.number)


def header_of(batch: Batch, field: str) -> str:
    """The file's own header for a field, which may name a unit; empty if it has no such column."""
    names = batch.parsed.content.names
    return dict(zip(names, batch.parsed.headers, strict=True)).get(field, "")


def fingerprint(*terms: object) -> UUID:
    return UUID(bytes=hashlib.blake2b(repr(terms).encode(), digest_size=16).digest())
