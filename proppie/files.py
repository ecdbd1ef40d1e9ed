"""The file store as a folder, and deletions that outlast an outage of either kind of store."""

import logging
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import partial

from django.core.files import File
from django.core.files.storage import FileSystemStorage, default_storage
from django.db import transaction

from proppie.models import Discard
from proppie.outages import FileStoreError

logger = logging.getLogger(__name__)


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


def files_discard(*, names: Iterable[str]) -> None:
    """Delete them once this transaction commits, or as soon after as the store allows.

    Only for a name that will never be used again.
    """
    if noted := Discard.objects.bulk_create(Discard(name=name) for name in names if name):
        transaction.on_commit(partial(discards_delete, discards=noted))


def discards_delete(*, discards: Iterable[Discard]) -> None:
    try:
        for discard in discards:
            default_storage.delete(discard.name)
            discard.delete()
    except FileStoreError as error:
        logger.warning("Files wait to be deleted: %s", error)


@contextmanager
def _as_store_errors(name: str) -> Iterator[None]:
    try:
        yield
    except FileNotFoundError:
        raise
    except OSError as error:
        cause = f"The file store failed: {error.strerror or error}"
        raise FileStoreError(error.errno, cause, name) from error
