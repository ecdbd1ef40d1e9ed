from collections import deque
from io import BufferedReader, FileIO
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser
from django.db import ProgrammingError
from django.utils import timezone

from proppie.backup import BackupError
from proppie.backup.archive import archive_read, is_sealed
from proppie.backup.passphrases import passphrase_get
from proppie.backup.restoring import backup_restore
from proppie.installation import key_lines


class Command(BaseCommand):
    help = "Fill an empty installation from an archive. If anything is wrong, nothing changes."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("path", help="the archive, or - for standard input")
        only = parser.add_mutually_exclusive_group()
        only.add_argument("--check", action="store_true", help="only verify its checksums")
        only.add_argument("--keys", action="store_true", help="only print its keys, as variables")

    def handle(self, *args: Any, path: str, check: bool, keys: bool, **_: Any) -> None:
        try:
            with BufferedReader(FileIO(0 if path == "-" else path)) as source:
                self.stdout.write(_outcome(source, only_check=check, only_keys=keys))
        except (BackupError, OSError, ProgrammingError) as error:
            raise CommandError(f"Nothing was restored. {error}") from None


def _outcome(source: "BufferedReader[Any]", *, only_check: bool, only_keys: bool) -> str:
    passphrase = passphrase_get(is_needed=is_sealed(source))
    manifest, members = archive_read(source, passphrase)
    made = f"{timezone.localtime(manifest.made_at):%d %b %Y, %H:%M %Z}"
    if only_keys:
        return key_lines(manifest.keys)
    if only_check:
        deque(members, maxlen=0)
        return f"The archive of {made} is whole."
    restored = backup_restore(manifest=manifest, members=members)
    return (
        f"Restored {restored.rows.total():,} rows and {len(restored.files):,} files, as of {made}."
    )
