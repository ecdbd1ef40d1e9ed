"""Files that an operator writes. Where machines share a file store they are kept there."""

import time
from pathlib import Path

from django.conf import settings
from django.core.files.base import ContentFile
from django.core.files.storage import default_storage

from proppie.home import home_dir

OVERRIDES, RATES_FILE = NAMES = ("practice.toml", "lending_rates.csv")
LARGEST_BYTES = 1024 * 1024
FRESH_SECONDS = 10

# By name: when it was last fetched, and what it held.
_fetched: dict[str, tuple[float, bytes | None]] = {}


def operator_file_read(name: str) -> bytes | None:
    """While a shared store is down, the last copy serves. With no copy it raises `OSError`."""
    if not settings.SHARED_FILES:
        return _local(name).read_bytes() if _local(name).is_file() else None
    at, content = _fetched.get(name, (None, None))
    if at is not None:
        if time.monotonic() - at < FRESH_SECONDS:
            return content
        # Other threads use the copy meanwhile, and do not all wait for a store that hangs.
        _fetched[name] = time.monotonic(), content
    try:
        with default_storage.open(f"operator/{name}") as file:
            content = file.read()
    except FileNotFoundError:
        content = None
    except OSError:
        if at is None:
            raise
    _fetched[name] = time.monotonic(), content
    return content


def operator_file_write(name: str, content: bytes | None) -> None:
    """None removes it."""
    if settings.SHARED_FILES:
        default_storage.delete(f"operator/{name}")
        if content is not None:
            default_storage.save(f"operator/{name}", ContentFile(content))
        _fetched.pop(name, None)
    elif content is None:
        _local(name).unlink(missing_ok=True)
    else:
        _local(name).write_bytes(content)


def operator_files_ignored() -> list[Path]:
    return [_local(name) for name in NAMES if settings.SHARED_FILES and _local(name).exists()]


def _local(name: str) -> Path:
    return home_dir() / name
