import os
import warnings
from datetime import timedelta
from importlib import import_module
from typing import Any

import django
from celery import Celery
from celery.signals import import_modules, setup_logging

from proppie.discovery import discover

# Later runs of a periodic task are queued behind this one, so one that waited this long is dropped.
SHORTEST_EXPIRY = timedelta(minutes=10)

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "proppie.settings")
# The `worker` command has run Django's checks already.
os.environ.setdefault("CELERY_SKIP_CHECKS", "1")

# Celery warns of root because of pickle. Tasks here are JSON, from a queue that only we can reach.
warnings.filterwarnings("ignore", "You're running the worker with superuser privileges")

app = Celery("proppie", task_cls="proppie.work:PatientTask")
app.config_from_object("django.conf:settings", namespace="CELERY")


@setup_logging.connect
def _keep_djangos_logging(**_: Any) -> None:
    """With a receiver here, Celery adds no handler of its own, which would not redact."""


@import_modules.connect
def _import_tasks(**_: Any) -> None:
    """Import each app's `tasks`, and schedule what it lists in `SCHEDULE` as (task, when)."""
    django.setup()
    for module in (import_module("proppie.tasks"), *discover("tasks")):
        for task, when in getattr(module, "SCHEDULE", ()):
            options = {}
            if isinstance(when, timedelta):
                options["expires"] = task.expires or max(when, SHORTEST_EXPIRY).total_seconds()
            app.add_periodic_task(when, task.s(), name=task.name, **options)
