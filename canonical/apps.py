from typing import Any

from django.apps import AppConfig
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.db.models.signals import post_migrate


class CanonicalConfig(AppConfig):
    name = "canonical"

    def ready(self) -> None:
        post_migrate.connect(_catch_up, sender=self)


def _catch_up(plan: list[Any] | None = None, **kwargs: Any) -> None:
    from canonical.services.market import market_refresh
    from canonical.services.places import gazetteer_sync

    if not (plan and _is_partly_migrated()):
        gazetteer_sync()
        market_refresh()


def _is_partly_migrated() -> bool:
    executor = MigrationExecutor(connection)
    return bool(executor.migration_plan(executor.loader.graph.leaf_nodes("canonical")))
