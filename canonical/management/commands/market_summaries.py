from typing import Any

from django.core.management import BaseCommand, CommandParser

from canonical.services.market import market_rebuild, market_refresh
from canonical.services.summaries import answers_prepare


class Command(BaseCommand):
    help = "Bring the summaries of deeds and listings up to date, as the worker does."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "--all", action="store_true", help="de-duplicate, link and pack every row again"
        )

    def handle(self, *args: Any, **options: Any) -> None:
        if options["all"]:
            market_rebuild()
        else:
            market_refresh()
        self.stdout.write(f"Summaries are up to date. Answers worked out: {answers_prepare():,}.")
