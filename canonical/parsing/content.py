"""A file's bytes, which can be read many times over without being held in memory."""

import hashlib
import weakref
from collections.abc import Iterable, Iterator
from functools import cached_property
from io import BytesIO
from tempfile import SpooledTemporaryFile
from typing import IO, Self

from canonical.parsing import limits
from canonical.parsing.errors import FileRefusedError

_HEAD_BYTES = 64 * 1024


class Content:
    def __init__(self, file: IO[bytes]) -> None:
        self.file = file
        self.size = file.seek(0, 2)
        weakref.finalize(self, file.close)

    @classmethod
    def of(cls, data: bytes) -> Self:
        return cls(BytesIO(data))

    @classmethod
    def copied(cls, source: IO[bytes], *, most: int, verb: str = "is larger than") -> Self:
        """A copy in a nameless temporary file, so that every pass reads the same bytes."""
        copy = SpooledTemporaryFile(limits.PIECE_BYTES)  # noqa: SIM115
        content = cls(copy)
        for piece in pieces_of(source):
            content.size += copy.write(piece)
            check_bytes(content.size, most=most, verb=verb)
        return content

    def pieces(self) -> Iterator[bytes]:
        """Several readers may take turns, since each piece is sought afresh."""
        for start in range(0, self.size, limits.PIECE_BYTES):
            yield self._read(start, limits.PIECE_BYTES)

    def whole(self) -> bytes:
        self.check_whole()
        return self._read(0, self.size)

    def check_whole(self) -> None:
        if self.size > limits.FILE_BYTES:
            raise FileRefusedError(
                f"It is larger than {limits.FILE_BYTES // limits.MEGABYTE} MB, which only a table "
                "in delimited text or JSON lines may be. Split it, or save it as CSV."
            )

    @cached_property
    def head(self) -> bytes:
        return self._read(0, _HEAD_BYTES)

    @cached_property
    def sha256(self) -> str:
        digest = hashlib.sha256()
        for piece in self.pieces():
            digest.update(piece)
        return digest.hexdigest()

    @property
    def is_blank(self) -> bool:
        return not any(piece.strip() for piece in self.pieces())

    def _read(self, start: int, size: int) -> bytes:
        self.file.seek(start)
        return self.file.read(size)


def pieces_of(source: IO[bytes]) -> Iterable[bytes]:
    return iter(lambda: source.read(limits.PIECE_BYTES), b"")


def check_bytes(size: int, *, most: int, verb: str = "is larger than") -> None:
    if size > most:
        raise FileRefusedError(f"It {verb} {most // limits.MEGABYTE:,} MB. Split it.")
