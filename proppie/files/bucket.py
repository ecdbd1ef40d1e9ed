"""The file store on S3, made to fail as a disk does, so that callers handle one kind of error."""

import errno
from collections.abc import Iterator
from contextlib import contextmanager
from tempfile import SpooledTemporaryFile
from threading import Lock
from typing import Any

from boto3.exceptions import Boto3Error
from botocore.exceptions import BotoCoreError, ClientError
from django.core.files import File
from storages.backends.s3 import S3Storage
from storages.utils import clean_name

from proppie.outages import FileStoreError

MOST_BYTES_IN_MEMORY = 16 * 1024 * 1024


class ObjectStore(S3Storage):
    _shared: Any = None
    _connecting = Lock()

    @property
    def connection(self) -> Any:
        """One for the process. The parent's is one a thread, and each request has a new thread."""
        with self._connecting:
            self._shared = self._shared or super().connection
        return self._shared

    def _open(self, name: str, mode: str = "rb") -> File:
        """The parent would fetch at the first read, and fail there."""
        if "w" in mode:
            raise ValueError("Write with save(), which replaces an object in one step.")
        content = SpooledTemporaryFile(MOST_BYTES_IN_MEMORY)  # noqa: SIM115
        with _as_os_errors(name):
            stored = self.bucket.Object(self._normalize_name(clean_name(name)))
            for chunk in stored.get()["Body"].iter_chunks(1024 * 1024):
                content.write(chunk)
        file = File(content, name)
        file.size = content.tell()
        file.seek(0)
        return file

    def _save(self, name: str, content: File) -> str:
        with _as_os_errors(name):
            return super()._save(name, content)

    def delete(self, name: str) -> None:
        with _as_os_errors(name):
            super().delete(name)

    def exists(self, name: str) -> bool:
        with _as_os_errors(name):
            return super().exists(name)

    def listdir(self, name: str) -> tuple[list[str], list[str]]:
        with _as_os_errors(name):
            return super().listdir(name)


@contextmanager
def _as_os_errors(name: str) -> Iterator[None]:
    try:
        yield
    except (ClientError, BotoCoreError, Boto3Error) as error:
        if isinstance(error, ClientError) and error.response["Error"].get("Code") == "NoSuchKey":
            raise FileNotFoundError(errno.ENOENT, "No such file", name) from error
        raise FileStoreError(errno.EIO, f"The file store failed: {error}", name) from error
