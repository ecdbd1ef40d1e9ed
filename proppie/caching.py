"""The shared cache. While it is down each process keeps its own, so limits and service hold."""

import logging
import time
from collections.abc import Callable
from functools import cache
from typing import Any

from django.core.cache.backends.locmem import LocMemCache
from django.core.cache.backends.redis import RedisCache
from redis import ConnectionPool, RedisError

# After a failure it is left alone for this long, so that a hung server delays few requests.
REST_SECONDS = 5
MOST_OWN_ENTRIES = 5_000
# More than a process has threads, since a full pool raises.
MOST_CONNECTIONS = 10_000

logger = logging.getLogger(__name__)
# By address. Django makes a cache object for each request, so this cannot be kept on one.
_failed_at: dict[str, float] = {}


def _or_own(name: str) -> Callable[..., Any]:
    def method(self: "SharedCache", *args: Any, **kwargs: Any) -> Any:
        failed_at = _failed_at.get(self.address)
        if failed_at is None or time.monotonic() - failed_at > REST_SECONDS:
            try:
                result = getattr(RedisCache, name)(self, *args, **kwargs)
            except RedisError as error:
                logger.warning("This process keeps its own cache, as Valkey is down: %s", error)
                _failed_at[self.address] = time.monotonic()
            else:
                if failed_at and _failed_at.pop(self.address, None):
                    self.own.clear()
                return result
        return getattr(self.own, name)(*args, **kwargs)

    return method


class _ProcessPool:
    """One for the process. Django would connect anew for each request and each open socket."""

    @staticmethod
    @cache
    def from_url(url: str, **options: Any) -> ConnectionPool:
        return ConnectionPool.from_url(url, max_connections=MOST_CONNECTIONS, **options)


class SharedCache(RedisCache):
    def __init__(self, server: str, params: dict[str, Any]) -> None:
        options = params.get("OPTIONS", {}) | {"pool_class": _ProcessPool}
        super().__init__(server, params | {"OPTIONS": options})
        self.address = server
        self.own = LocMemCache(server, params | {"OPTIONS": {"MAX_ENTRIES": MOST_OWN_ENTRIES}})

    add = _or_own("add")
    get = _or_own("get")
    set = _or_own("set")
    touch = _or_own("touch")
    delete = _or_own("delete")
    incr = _or_own("incr")
    has_key = _or_own("has_key")
    get_many = _or_own("get_many")
    set_many = _or_own("set_many")
    delete_many = _or_own("delete_many")
