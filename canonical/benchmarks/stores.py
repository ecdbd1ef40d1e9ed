"""Time the same paths on several stores by turns, so that a busy moment slows them alike."""

from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from copy import deepcopy
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.backends.base.base import BaseDatabaseWrapper

from canonical.benchmarks.paths import Draw, Path, draws
from proppie.discovery import discover
from proppie.reports import timings_ms


@dataclass
class Store:
    """A generated database, with a connection that stays open between its turns."""

    connection: BaseDatabaseWrapper
    draws: list[Draw] = field(default_factory=list)
    paths: dict[str, Path] = field(default_factory=dict)

    @contextmanager
    def used(self) -> Iterator[None]:
        previous = connections[DEFAULT_DB_ALIAS]
        connections[DEFAULT_DB_ALIAS] = self.connection
        try:
            yield
        finally:
            connections[DEFAULT_DB_ALIAS] = previous


@contextmanager
def store_opened(name: str, *, calls: int) -> Iterator[Store]:
    usual = connections[DEFAULT_DB_ALIAS]
    settings: dict[str, Any] = deepcopy(usual.settings_dict) | {"NAME": name, "CONN_MAX_AGE": None}
    settings["OPTIONS"].pop("pool", None)
    with closing(type(usual)(settings, DEFAULT_DB_ALIAS)) as connection:
        store = Store(connection)
        with store.used():
            store.draws = draws(calls)
            offers = (each for app in discover("benchmarks") for each in getattr(app, "PATHS", ()))
            store.paths = {path.name: path for offer in offers for path in offer()}
        yield store


def path_timings(name: str, stores: Sequence[Store]) -> list[list[float]]:
    """For each store, the milliseconds that each of its draws took."""
    timings: list[list[float]] = [[] for _ in stores]
    for round_of_draws in zip(*(store.draws for store in stores), strict=True):
        for store, draw, own in zip(stores, round_of_draws, timings, strict=True):
            with store.used():
                own += timings_ms([partial(store.paths[name].call, draw)])
    return timings
