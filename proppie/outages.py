"""The errors that mean a service is down, and that the same thing will work later."""

from django.db import InterfaceError, OperationalError
from kombu.exceptions import OperationalError as QueueError
from redis import RedisError

RETRY_AFTER_SECONDS = 5


class FileStoreError(OSError):
    """The store failed or refused. A file that is merely absent is a `FileNotFoundError`."""


OUTAGES = (OperationalError, InterfaceError, RedisError, QueueError, FileStoreError)
