import os
from collections import Counter
from collections.abc import Iterator
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field
from tempfile import SpooledTemporaryFile
from typing import IO

from django.conf import settings
from django.contrib.auth import get_user_model
from django.core.files import File
from django.core.files.storage import default_storage
from django.db import DataError, IntegrityError, transaction
from django.utils import timezone

from proppie.backup import BackupError, DamagedError, tables
from proppie.backup.archive import FILE_PART_BYTES, STATE, Manifest, Member, State, parsed
from proppie.database import migration_lock
from proppie.home import secret, secret_replace
from proppie.installation import VARIABLES, Of, installation_begin, keys_held
from proppie.operator_files import NAMES, operator_file_read, operator_file_write

# Every import and every question is logged, so an installation with no entry holds nothing.
LOG_TABLE = "audit_entry"
# What the file store may hold before it has been used.
UNUSED_FOLDERS = {"installation", "operator"}


@dataclass
class Restored:
    rows: Counter[str] = field(default_factory=Counter)
    files: set[str] = field(default_factory=set)


def backup_restore(*, manifest: Manifest, members: Iterator[Member]) -> Restored:
    """All or nothing: the database is one transaction, and a failure takes back each file."""
    with migration_lock(), ExitStack() as undo:
        try:
            with transaction.atomic():
                _emptiness_check()
                keys = _keys_restore(manifest, undo)
                tables.schema_build(manifest.migrations)
                held = tables.columns_held()
                if not manifest.columns or any(
                    held.get(table) != columns for table, columns in manifest.columns.items()
                ):
                    raise DamagedError("its tables are not those of its migrations")
                with tables.tables_emptied_for_loading(manifest.columns):
                    restored = _members_restore(manifest, members, undo)
                installation_begin(keys)
        except (DataError, IntegrityError) as error:
            raise DamagedError(str(error).partition("\n")[0]) from None
        undo.pop_all()
    return restored


def _emptiness_check() -> None:
    if tables.has_rows(LOG_TABLE) or tables.has_rows(get_user_model()._meta.db_table):
        raise BackupError(
            "This installation is not empty. Restore into a new PROPPIE_HOME, or a new database, "
            "before the first `proppie up`."
        )
    with suppress(FileNotFoundError):
        if any(_holds_files(name) for name in {*default_storage.listdir("")[0]} - UNUSED_FOLDERS):
            place = settings.SHARED_FILES or settings.MEDIA_ROOT
            raise BackupError(f"The file store is not empty: {place}. Name another, or clear it.")


def _holds_files(folder: str) -> bool:
    folders, files = default_storage.listdir(folder)
    return bool(files) or any(_holds_files(f"{folder}/{each}") for each in folders)


def _keys_restore(manifest: Manifest, undo: ExitStack) -> dict[Of, list[str]]:
    """A key in the environment must be the archive's. Any other is put in the data folder."""
    keys = keys_held()
    for of, archived in manifest.keys.items():
        if not os.environ.get(VARIABLES[of]):
            undo.callback(secret_replace, f"{of}-key", former := secret(f"{of}-key"))
            # This data folder may have served another database.
            secret_replace(f"{of}-key.until-{timezone.now():%Y%m%d%H%M%S}", former)
            secret_replace(f"{of}-key", ",".join(archived))
            keys[of] = archived
        elif of != Of.SECRET_KEY and not set(archived) <= set(keys[of]):
            raise BackupError(
                f"{VARIABLES[of]} is not the archive's. Set it to what `proppie restore --keys` "
                "prints, or unset it."
            )
    return keys


def _joined(members: Iterator[Member]) -> Iterator[tuple[str, IO[bytes]]]:
    """Each member, with the further parts of a large file put back on its end."""
    member = next(members, None)
    while member:
        name, number = member[0], 1
        with SpooledTemporaryFile(FILE_PART_BYTES) as file:
            file.write(member[1])
            while (member := next(members, None)) and member[0] == _part_name(name, number):
                file.write(member[1])
                number += 1
            file.seek(0)
            yield name, file


def _part_name(name: str, number: int) -> str | None:
    return f"more/{number}/{name.removeprefix('files/')}" if name.startswith("files/") else None


def _members_restore(manifest: Manifest, members: Iterator[Member], undo: ExitStack) -> Restored:
    restored, state = Restored(), None
    for name, file in _joined(members):
        folder, _, rest = name.partition("/")
        content = b"" if folder == "files" else file.read()
        if folder == "tables" and (table := rest.partition("/")[0]) in manifest.columns:
            restored.rows[table] += tables.rows_in(table, manifest.columns[table], content)
        elif folder == "files" and "/" in rest and rest.partition("/")[0] not in UNUSED_FOLDERS:
            if rest in restored.files:
                raise DamagedError(f"it holds {name!r} twice")
            restored.files.add(rest)
            undo.callback(default_storage.delete, rest)
            default_storage.save(rest, File(file))
        elif folder == "operator" and rest in NAMES:
            if (held := operator_file_read(rest)) not in (None, content):
                raise BackupError(f"Another {rest} is already in use here. Move it aside first.")
            undo.callback(operator_file_write, rest, held)
            operator_file_write(rest, content)
        elif name == STATE:
            state = parsed(State, content)
        else:
            raise DamagedError(f"{name!r} does not belong in it")
    if state is None or Counter(state.rows) != restored.rows:
        raise DamagedError("it has not the rows that it lists")
    tables.sequences_set(manifest.columns, state.sequences)
    for name in state.files_since_deleted & restored.files:
        default_storage.delete(name)
        restored.files.remove(name)
    return restored
