import errno
import sqlite3

NO_ROOM = "A disk is full. Make room, or point TMPDIR at a larger one, and import it again."


class FileRefusedError(Exception):
    """The whole file cannot be imported. The message names the cause and, where known, the fix."""


class RowError(ValueError):
    """One row or cell cannot be read; the rest of the file can."""


def quoted(value: object) -> str:
    """A cell as a message shows it: short, and with control characters escaped."""
    text = str(value)
    return repr(text if len(text) <= 60 else f"{text[:57]}...")


def is_disk_full(error: Exception) -> bool:
    if isinstance(error, sqlite3.OperationalError):
        return error.sqlite_errorcode == sqlite3.SQLITE_FULL
    return isinstance(error, OSError) and error.errno in {errno.ENOSPC, errno.EDQUOT}
