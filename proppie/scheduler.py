import logging
from datetime import datetime
from typing import Any

from celery.beat import ScheduleEntry, Scheduler
from django.core.cache import cache
from django.utils import timezone
from kombu.exceptions import OperationalError
from redis import RedisError

TICK_SECONDS = 2
# How long a scheduler that died while sending a task keeps the others from sending it.
CLAIM_SECONDS = 30

logger = logging.getLogger(__name__)


class SharedScheduler(Scheduler):
    """Celery beat with its last runs in the cache, so any number may run, on any machine."""

    def tick(self, *args: Any, **kwargs: Any) -> float:
        entries = {f"scheduled:{name}": entry for name, entry in self.schedule.items()}
        try:
            last_runs = cache.get_many(entries)
            for key, entry in entries.items():
                if key not in last_runs:
                    cache.add(key, timezone.now(), None)
                elif entry.schedule.is_due(timezone.localtime(last_runs[key])).is_due:
                    self._send_once(key, entry, last_runs[key])
        except (RedisError, OperationalError) as error:
            logger.warning("Scheduled tasks wait, as the queue is down: %s", error)
        return TICK_SECONDS

    def _send_once(self, key: str, entry: ScheduleEntry, last_run: datetime) -> None:
        if cache.add(f"{key}:{last_run.timestamp()}", True, CLAIM_SECONDS):
            self.app.signature(entry.task, entry.args, entry.kwargs).apply_async(**entry.options)
            cache.set(key, timezone.now(), None)
