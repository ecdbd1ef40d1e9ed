"""Stop calling a model that keeps failing. The state is in the cache, so all processes share it."""

from contextlib import suppress

from django.core.cache import cache

FAILURES_TO_OPEN = 3
REST_SECONDS = 30
LONGEST_REST_SECONDS = 600
MEMORY_SECONDS = 300


def breaker_is_open(model: str) -> bool:
    return bool(cache.get(f"breaker:open:{model}"))


def breaker_succeed(model: str) -> None:
    cache.delete(f"breaker:failures:{model}")


def breaker_fail(model: str, *, wait: float | None = None) -> None:
    """The count outlives a rest, so one more failure after it opens the breaker again."""
    key = f"breaker:failures:{model}"
    with suppress(ValueError):
        cache.add(key, 0, MEMORY_SECONDS)
        if wait or cache.incr(key) >= FAILURES_TO_OPEN:
            rest = min(max(wait or REST_SECONDS, 1), LONGEST_REST_SECONDS)
            cache.set(f"breaker:open:{model}", True, rest)
