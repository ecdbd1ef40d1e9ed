"""Services that are down, as one process sees it. tests/drills/test_faults.py kills real ones."""

from contextlib import contextmanager
from uuid import uuid4

from django.conf import settings
from django.test import override_settings

from proppie.celery import app


@contextmanager
def files_refused():
    """The store's folder cannot be made. Root would write through a lack of permission."""
    blocker = settings.HOME / uuid4().hex
    blocker.touch()
    with override_settings(MEDIA_ROOT=blocker):
        yield


@contextmanager
def valkey_down(monkeypatch):
    nowhere = settings.HOME / uuid4().hex
    caches = {"default": settings.CACHES["default"] | {"LOCATION": f"unix://{nowhere}"}}
    with monkeypatch.context() as patch, override_settings(CACHES=caches):
        patch.setitem(app.conf, "CELERY_TASK_ALWAYS_EAGER", False)
        patch.setenv("CELERY_BROKER_WRITE_URL", f"redis+socket://{nowhere}")
        yield
