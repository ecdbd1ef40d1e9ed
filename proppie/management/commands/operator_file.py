from collections.abc import Callable
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser

from proppie.operator_files import LARGEST_BYTES, OVERRIDES, RATES_FILE, operator_file_write
from proppie.rules.book import RuleError, book_overridden
from proppie.rules.lending import rates_parse

PARSERS: dict[str, Callable[[bytes], object]] = {
    OVERRIDES: book_overridden,
    RATES_FILE: rates_parse,
}


class Command(BaseCommand):
    help = f"Check a {OVERRIDES} or {RATES_FILE}, and put it where every machine reads it."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("path", type=Path)
        parser.add_argument(
            "--remove", action="store_true", help="stop using the file of that name"
        )

    def handle(self, *args: Any, path: Path, remove: bool, **_: Any) -> None:
        if path.name not in PARSERS:
            raise CommandError(f"The file must be named {' or '.join(PARSERS)}.")
        try:
            operator_file_write(path.name, None if remove else _checked(path))
        except (OSError, RuleError) as error:
            raise CommandError(str(error)) from None
        self.stdout.write(f"{path.name} is {'removed' if remove else 'in use'}.")


def _checked(path: Path) -> bytes:
    with path.open("rb") as file:
        content = file.read(LARGEST_BYTES + 1)
    if len(content) > LARGEST_BYTES:
        raise CommandError(f"{path} is larger than {LARGEST_BYTES:,} bytes.")
    PARSERS[path.name](content)
    return content
