from typing import Any

from django.core.management import BaseCommand, CommandParser

from proppie.installation import Of, fingerprint_replace


class Command(BaseCommand):
    help = (
        "Make this machine's key, or file store, the one that every process must have. "
        "A new secret key signs everyone out. With a new audit key, the log so far cannot be "
        "verified, nor WhatsApp contacts and sealed archives found. Without an old encryption key, "
        "what it encrypted cannot be read: to change that key, use rotate_keys instead."
    )

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("changed", nargs="+", choices=Of.values)

    def handle(self, *args: Any, changed: list[str], **_: Any) -> None:
        for of in map(Of, changed):
            fingerprint_replace(of)
            self.stdout.write(f"Every process must now have this {of.label.lower()}.")
