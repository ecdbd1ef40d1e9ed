from typing import Any

from django.core.management import BaseCommand

from proppie.celery import app
from proppie.database import database_disconnect


class Command(BaseCommand):
    help = "Queue periodic tasks. One is enough, and a second sends nothing twice."
    # They would load every view, to no purpose.
    requires_system_checks = []

    def handle(self, *args: Any, **_: Any) -> None:
        database_disconnect()
        app.start(["--quiet", "beat"])
