"""Take a file out of its gzip or zip."""

import gzip
import re
import zipfile
import zlib
from typing import IO, cast

from canonical.parsing import limits
from canonical.parsing.content import Content, check_bytes
from canonical.parsing.errors import FileRefusedError, is_disk_full

ARCHIVE_ERRORS = (OSError, EOFError, RuntimeError, ValueError, zlib.error, zipfile.BadZipFile)
_OFFICE_MEMBERS = {"[Content_Types].xml", "mimetype"}
_EXPANDS = "expands to more than"


def unwrap(content: Content, *, most: int | None = None) -> Content:
    """The file inside a gzip or a one-file zip. Anything else, workbooks too, comes back as is."""
    # The larger allowance is for large archives, so that a small bomb is still refused quickly.
    most = min(most or limits.FILE_BYTES, max(limits.FILE_BYTES, limits.EXPANSION * content.size))
    try:
        if content.head.startswith(b"\x1f\x8b"):
            content.file.seek(0)
            inner = cast(IO[bytes], gzip.GzipFile(fileobj=content.file, mode="rb"))
            return Content.copied(inner, most=most, verb=_EXPANDS)
        if content.head.startswith(b"PK\x03\x04"):
            return _unzip(content, most)
    except ARCHIVE_ERRORS as error:
        if is_disk_full(error):
            raise
        raise FileRefusedError(f"The archive or workbook is damaged or locked: {error}") from error
    return content


def _unzip(content: Content, most: int) -> Content:
    with zipfile.ZipFile(content.file) as archive:
        expanded = sum(member.file_size for member in archive.infolist())
        if _OFFICE_MEMBERS & set(archive.namelist()):
            check_bytes(expanded, most=limits.EXPANDED_BYTES, verb=_EXPANDS)
            return content
        check_bytes(expanded, most=most, verb=_EXPANDS)
        names = [name for name in archive.namelist() if not re.search(r"/$|^__MACOSX/", name)]
        if len(names) != 1:
            raise FileRefusedError(f"The archive holds {len(names)} files. Unpack it first.")
        with archive.open(names[0]) as member:
            inner = Content.copied(member, most=most, verb=_EXPANDS)
    if inner.head.startswith(b"PK\x03\x04"):
        raise FileRefusedError("The archive holds a workbook or another archive. Unpack it first.")
    return inner
