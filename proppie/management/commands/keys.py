from typing import Any

from django.core.management import BaseCommand

from proppie.installation import key_lines, keys_held


class Command(BaseCommand):
    help = "Print this machine's keys as the variables that the others need. Keep them secret."
    requires_system_checks = []

    def handle(self, *args: Any, **_: Any) -> None:
        self.stdout.write(key_lines(keys_held()))
