from collections.abc import Callable, Iterable
from contextlib import closing
from dataclasses import dataclass, field
from importlib.metadata import version
from typing import IO

from django.apps import apps
from django.core.files.storage import default_storage
from django.db import transaction
from django.db.models import FileField
from django.utils import timezone

from proppie.backup import archive, tables
from proppie.installation import keys_held
from proppie.operator_files import NAMES, operator_file_read


@dataclass
class Saved:
    rows: int = 0
    files: int = 0
    # Files that a row names and the store lacks, and tables that are not PropPie's.
    missing_files: list[str] = field(default_factory=list)
    foreign_tables: list[str] = field(default_factory=list)


def backup_write(*, target: IO[bytes], passphrase: str = "") -> Saved:
    """The installation as it was at one instant, while it goes on running."""
    held = tables.columns_held()
    ours = {model._meta.db_table for model in apps.get_models(include_auto_created=True)}
    manifest = archive.Manifest(
        format=archive.FORMAT,
        version=version("proppie"),
        made_at=timezone.now(),
        migrations=tables.migrations_applied(),
        columns={table: columns for table, columns in held.items() if table in ours},
        keys=keys_held(),
    )
    with archive.archive_written(target, passphrase) as add:
        add(archive.MANIFEST, manifest.model_dump_json().encode())
        # Files have no snapshot. Copying them first leaves only the newest to be caught after it,
        # so that next to none can be deleted between the snapshot and its copy.
        copied = _files_copy(_files_named(), add)
        with transaction.atomic():
            tables.snapshot_take(manifest.columns)
            named = _files_named()
            copied |= _files_copy(named - copied, add)
            rows = {
                table: _table_copy(table, each, add) for table, each in manifest.columns.items()
            }
            state = archive.State(
                rows=rows,
                sequences=tables.sequences_held(manifest.columns),
                files_since_deleted=copied - named,
            )
        for name in NAMES:
            if (content := operator_file_read(name)) is not None:
                add(f"operator/{name}", content)
        add(archive.STATE, state.model_dump_json().encode())
    return Saved(
        rows=sum(rows.values()),
        files=len(named & copied),
        missing_files=sorted(named - copied),
        foreign_tables=sorted(held.keys() - ours),
    )


def _files_named() -> set[str]:
    return {
        name
        for model in apps.get_models()
        for column in model._meta.local_fields
        if isinstance(column, FileField)
        for name in model._base_manager.order_by().values_list(column.name, flat=True).distinct()
        if name
    }


def _files_copy(names: Iterable[str], add: Callable[[str, bytes], None]) -> set[str]:
    copied = set()
    for name in sorted(names):
        try:
            file = default_storage.open(name)
        except FileNotFoundError:
            continue
        with file:
            add(f"files/{name}", file.read(archive.FILE_PART_BYTES))
            number = 0
            while part := file.read(archive.FILE_PART_BYTES):
                number += 1
                add(f"more/{number}/{name}", part)
        copied.add(name)
    return copied


def _table_copy(table: str, columns: list[str], add: Callable[[str, bytes], None]) -> int:
    count = 0
    with closing(tables.rows_out(table, columns)) as parts:
        for number, part in enumerate(parts):
            add(f"tables/{table}/{number}", part)
            count += part.count(b"\n")
    return count
