from importlib import import_module

from django.apps import AppConfig


class PropPieConfig(AppConfig):
    name = "proppie"
    verbose_name = "PropPie"

    def ready(self) -> None:
        # Shared tasks bind to whichever Celery app exists when they are first queued.
        import_module("proppie.celery")
        import_module("proppie.checks")
        import_module("proppie.monitoring.observing")
