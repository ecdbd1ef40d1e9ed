"""The archive: a gzipped tar that is written and read in one pass, and ends with its checksums.

    manifest.json   format, migrations, columns and keys
    files/NAME      as stored, so still encrypted
    more/N/NAME     the further parts of a large file, straight after its first
    tables/NAME/N   rows in PostgreSQL's text format, in parts
    operator/NAME
    state.json      row counts, sequences, and files deleted while it was written
    SHA256SUMS

Nothing in it is ever run, and no name in it is trusted as a path.
"""

import gzip
import hashlib
import io
import re
import tarfile
import time
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import datetime
from typing import IO, Annotated, Any, TypeVar

from pydantic import BaseModel, Field, ValidationError

from proppie.backup import BackupError, DamagedError
from proppie.backup.sealing import FAMILY, Sealer, Unsealer
from proppie.installation import Of

FORMAT = 1
MANIFEST, STATE, CHECKSUMS = "manifest.json", "state.json", "SHA256SUMS"
# A member is held in memory, so a file goes in parts.
FILE_PART_BYTES = 32 * 1024**2
LARGEST_MEMBER_BYTES = 1024**3
LARGEST_JSON_BYTES = 4 * 1024**2

_NAME = re.compile(r"\w[\w.@+=-]*(/\w[\w.@+=-]*)*")
Member = tuple[str, bytes]
Shape = TypeVar("Shape", bound=BaseModel)
Key = Annotated[str, Field(min_length=1)]


class Versioned(BaseModel):
    format: int


class Manifest(Versioned):
    version: str
    made_at: datetime
    migrations: set[tuple[str, str]]
    columns: dict[str, list[str]]
    keys: dict[Of, Annotated[list[Key], Field(min_length=1)]] = Field(repr=False)


class State(BaseModel):
    rows: dict[str, int]
    sequences: dict[str, int]
    files_since_deleted: set[str]


@contextmanager
def archive_written(target: IO[bytes], passphrase: str) -> Iterator[Callable[[str, bytes], None]]:
    """Yields a function that adds a member. After an error the archive has no checksums."""
    sealer = Sealer(target, passphrase) if passphrase else None
    checksums = bytearray()

    def add(name: str, content: bytes) -> None:
        if not _NAME.fullmatch(name) or len(content) > LARGEST_MEMBER_BYTES:
            raise BackupError(f"{name!r} has a name or a size that could not be restored.")
        info = tarfile.TarInfo(name)
        info.size, info.mode, info.mtime = len(content), 0o600, int(time.time())
        tar.addfile(info, io.BytesIO(content))
        tar.members.clear()  # type: ignore[attr-defined]
        checksums.extend(_checksum_line(name, content))

    with (
        gzip.GzipFile("", "wb", 3, sealer or target) as zipped,
        tarfile.open(fileobj=zipped, mode="w|", format=tarfile.USTAR_FORMAT) as tar,
    ):
        yield add
        add(CHECKSUMS, bytes(checksums))
    if sealer:
        sealer.finish()


def archive_read(source: io.BufferedReader, passphrase: str) -> tuple[Manifest, Iterator[Member]]:
    """The members are known to be whole only once the last has been read."""
    if is_sealed(source):
        if not passphrase:
            raise BackupError("The archive needs its passphrase.")
        source = io.BufferedReader(Unsealer(source, passphrase))
    members = _members(source)
    name, content = next(members, ("", b""))
    if name != MANIFEST:
        raise DamagedError("it has no manifest")
    if (found := parsed(Versioned, content).format) > FORMAT:
        raise BackupError(
            f"The archive is in format {found}, and this PropPie reads up to {FORMAT}. Upgrade it."
        )
    manifest = parsed(Manifest, content)
    if manifest.keys.keys() != set(Of) - {Of.FILE_STORE}:
        raise DamagedError("it lacks a key")
    return manifest, members


def is_sealed(source: io.BufferedReader) -> bool:
    return source.peek(len(FAMILY)).startswith(FAMILY)


def parsed(shape: type[Shape], content: bytes) -> Shape:
    try:
        return shape.model_validate_json(content)
    except ValidationError:
        # The error would quote the keys.
        raise DamagedError("its description cannot be read") from None


class _PlainFile(tarfile.TarInfo):
    def _proc_member(self, tar: tarfile.TarFile) -> Any:
        """`tarfile`'s hook, which runs before it would read an extended header of any size."""
        largest = LARGEST_JSON_BYTES if self.name in (MANIFEST, STATE) else LARGEST_MEMBER_BYTES
        if self.type != tarfile.REGTYPE or not _NAME.fullmatch(self.name):
            raise DamagedError(f"{self.name!r} is not a plain file inside it")
        if not 0 <= self.size <= largest:
            raise DamagedError(f"{self.name!r} is too large")
        return super()._proc_member(tar)  # type: ignore[misc]


def _members(source: IO[bytes]) -> Iterator[Member]:
    expected = hashlib.sha256()
    try:
        with (
            gzip.GzipFile(fileobj=source) as zipped,
            tarfile.open(fileobj=zipped, mode="r|", tarinfo=_PlainFile) as tar,
        ):
            while (info := tar.next()) and (file := tar.extractfile(info)):
                tar.members.clear()  # type: ignore[attr-defined]
                content = file.read()
                if info.name == CHECKSUMS:
                    if hashlib.sha256(content).digest() != expected.digest():
                        raise DamagedError("its contents do not match their checksums")
                    # Reading to the end has gzip and the seal check their own last bytes.
                    if tar.next() or len(zipped.read(tarfile.RECORDSIZE + 1)) > tarfile.RECORDSIZE:
                        raise DamagedError("something follows its checksums")
                    return
                expected.update(_checksum_line(info.name, content))
                yield info.name, content
    except (tarfile.TarError, gzip.BadGzipFile, zlib.error, EOFError) as error:
        raise DamagedError(error) from None
    raise DamagedError("it ends before its checksums")


def _checksum_line(name: str, content: bytes) -> bytes:
    return f"{hashlib.sha256(content).hexdigest()}  {name}\n".encode()
