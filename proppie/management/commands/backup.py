import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import IO, Any

from django.core.management import BaseCommand, CommandError, CommandParser
from django.utils import timezone

from proppie.backup import BackupError
from proppie.backup.passphrases import VARIABLE, passphrase_get
from proppie.backup.saving import backup_write

MOST_NAMED = 10


class Command(BaseCommand):
    help = "Write the database, files, keys and operator's files to one archive, while running."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "path", nargs="?", default=".", help="a new file, a folder, or - for standard output"
        )
        parser.add_argument(
            "--passphrase", action="store_true", help=f"encrypt it; setting {VARIABLE} does too"
        )

    def handle(self, *args: Any, path: str, passphrase: bool, **_: Any) -> None:
        if path != "-" and Path(path).is_dir():
            path = str(Path(path, f"proppie-{timezone.localtime():%Y%m%d-%H%M%S}.backup"))
        try:
            phrase = passphrase_get(is_needed=passphrase, is_new=True)
            with _opened(path) as target:
                saved = backup_write(target=target, passphrase=phrase)
        except (BackupError, OSError) as error:
            raise CommandError(f"No backup was made. {error}") from None
        lines = [f"Backed up {saved.rows:,} rows and {saved.files:,} files to {path}"]
        if not phrase:
            lines.append("It holds the keys and buyers' data, unencrypted. See --passphrase.")
        if saved.foreign_tables:
            lines.append(f"Left out, as not PropPie's: {', '.join(saved.foreign_tables)}.")
        (self.stderr if path == "-" else self.stdout).write("\n".join(lines))
        if missing := saved.missing_files:
            raise CommandError(
                f"The archive can be restored, but the store lacked {len(missing):,} files that "
                f"the database names: {', '.join(missing[:MOST_NAMED])}."
            )


@contextmanager
def _opened(name: str) -> Iterator[IO[bytes]]:
    """A file that only its owner can read, and that has its name only once it is whole."""
    if name == "-":
        if sys.stdout.isatty():
            raise BackupError("Standard output is a terminal.")
        yield sys.stdout.buffer
        sys.stdout.buffer.flush()
        return
    path = Path(name)
    if path.exists():
        raise BackupError(f"{path} exists already.")
    if not path.parent.is_dir():
        raise BackupError(f"There is no folder {path.parent}.")
    with NamedTemporaryFile(dir=path.parent, prefix=f".{path.name}.", delete=False) as draft:
        try:
            yield draft
            draft.flush()
            os.fsync(draft.fileno())
            Path(draft.name).rename(path)
        finally:
            Path(draft.name).unlink(missing_ok=True)
