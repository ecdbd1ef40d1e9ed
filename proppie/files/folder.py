"""The file store as a folder, made to fail as `FileStoreError`."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.core.files import File
from django.core.files.storage import FileSystemStorage

from proppie.outages import FileStoreError


class FolderStore(FileSystemStorage):
    def _open(self, name: str, mode: str = "rb") -> File:
        with _as_store_errors(name):
            return super()._open(name, mode)  # type: ignore[misc]

    def _save(self, name: str, content: File) -> str:
        with _as_store_errors(name):
            return super()._save(name, content)  # type: ignore[misc]

    def delete(self, name: str) -> None:
        with _as_store_errors(name):
            super().delete(name)


@contextmanager
def _as_store_errors(name: str) -> Iterator[None]:
    try:
        yield
    except FileNotFoundError:
        raise
    except OSError as error:
        cause = f"The file store failed: {error.strerror or error}"
        raise FileStoreError(error.errno, cause, name) from error
