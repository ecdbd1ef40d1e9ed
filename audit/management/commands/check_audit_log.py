from typing import Any

from django.core.management import BaseCommand, CommandError

from audit.integrity import log_problems
from audit.models import Entry
from audit.seals import seal_add, seal_newest


class Command(BaseCommand):
    help = "Check every entry, payload and seal, then print the newest seal to keep elsewhere."

    def handle(self, *args: Any, **options: Any) -> None:
        if problems := list(log_problems()):
            raise CommandError("\n".join(["The audit log has been altered.", *problems]))
        seal_add()
        self.stdout.write(f"{Entry.objects.count():,} entries are intact.")
        if seal := seal_newest():
            self.stdout.write(f"Seal {seal.pk}: {seal.digest}")
