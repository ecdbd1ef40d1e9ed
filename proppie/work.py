"""Work that is owed is a row in the database. The queue only wakes a worker, and may lose that.

So a sweep sends again for each unfinished row, and a hold keeps a second worker off.
"""

import logging
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import Any, TypeVar

from celery import Task
from celery.contrib.django.task import DjangoTask
from django.core.cache import cache
from django.db.models import F, Model, QuerySet
from kombu.exceptions import OperationalError as QueueError
from redis import RedisError

from proppie.holds import held
from proppie.outages import OUTAGES, FileStoreError

# What kills its worker must not be tried for ever.
MOST_ATTEMPTS = 3
# How long a sweep trusts that the message it sent is still in the queue.
RESENT_AFTER_SECONDS = 120
_IMPATIENT = {"max_retries": 0, "socket_timeout": 2, "socket_connect_timeout": 2}

Row = TypeVar("Row", bound=Model)

logger = logging.getLogger(__name__)


class PatientTask(DjangoTask):
    """Every task's base. One that meets an outage is tried again, for about two minutes."""

    autoretry_for: tuple[type[Exception], ...] = OUTAGES
    retry_backoff = 4
    retry_jitter = False
    max_retries = 5


class SweptTask(DjangoTask):
    """The base of a task that a sweep sends again, for however long an outage lasts."""

    def before_start(self, task_id: str, args: Any, kwargs: Any) -> None:
        cache.delete(_sent_key(self, args))


def task_send(task: Task, *arguments: Any) -> bool:
    """Says whether it was queued. Someone is waiting, so a queue that is down is not waited for."""
    try:
        with task.app.connection_for_write(transport_options=_IMPATIENT) as connection:
            task.apply_async(arguments, connection=connection, retry=False)
    except (QueueError, RedisError) as error:
        logger.warning("%s was not queued, as the queue is down: %s", task.name, error)
        return False
    return True


def task_resend(task: Task, *arguments: Any) -> None:
    """For a sweep, which would otherwise lengthen a long queue each time."""
    key = _sent_key(task, arguments)
    if cache.add(key, True, RESENT_AFTER_SECONDS) and not task_send(task, *arguments):
        cache.delete(key)


@contextmanager
def attempted(unfinished: QuerySet[Row], pk: Any) -> Iterator[Row | None]:
    """Hold a row and count an attempt. Its `attempts` are the earlier ones, which never ended.

    Gives None if it is finished, or is not for this worker to do now.
    """
    rows: QuerySet[Any] = unfinished.filter(pk=pk)
    with ExitStack() as holds:
        is_ours = holds.enter_context(held(f"{unfinished.model.__name__}:{pk}"))
        row = rows.first() if is_ours else None
        # One at a time, so that a file which kills its worker does not take another with it again.
        if row is None or (row.attempts and not holds.enter_context(held("another attempt"))):
            yield None
            return
        rows.update(attempts=F("attempts") + 1)
        try:
            yield row
        except FileStoreError:
            rows.update(attempts=row.attempts)
            raise


def _sent_key(task: Task, arguments: Any) -> str:
    return ":".join(["sent", task.name, *map(str, arguments)])
