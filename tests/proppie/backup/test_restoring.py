"""In one process. `tests/drills/test_backup.py` does it with the commands, and on S3."""

import io
from contextlib import contextmanager

import pytest
from django.core.files.storage import default_storage
from django.db import DatabaseError, connection

from audit.integrity import log_problems
from audit.log import event_record
from audit.models import Entry
from canonical.models import SourceFile
from proppie.backup import BackupError, tables
from proppie.backup.archive import MANIFEST, archive_read, archive_written
from proppie.backup.restoring import backup_restore
from proppie.backup.saving import backup_write
from proppie.database import database_disconnect, database_used
from proppie.encryption import decrypt
from proppie.home import secret

SCHEMA = """
SELECT array(SELECT indexdef FROM pg_indexes WHERE schemaname = 'public' ORDER BY 1),
       array(SELECT conname || convalidated FROM pg_constraint WHERE contype = 'f' ORDER BY 1),
       array(SELECT tgname || tgenabled::text FROM pg_trigger WHERE NOT tgisinternal ORDER BY 1)
"""


def contents():
    held = tables.columns_held()
    rows = {name: sorted(b"".join(tables.rows_out(name, held[name])).split(b"\n")) for name in held}
    with connection.cursor() as cursor:
        cursor.execute(SCHEMA)
        return rows, cursor.fetchone()


@pytest.fixture(scope="module")
def backup(demo_store_opener, django_db_blocker):
    with demo_store_opener():
        name = connection.settings_dict["NAME"]
    with django_db_blocker.unblock(), database_used(name), pytest.MonkeyPatch.context() as patch:
        patch.setattr("proppie.backup.archive.FILE_PART_BYTES", 50_000)
        saved = backup_write(target=(target := io.BytesIO()))
        assert saved.files and not saved.missing_files and not saved.foreign_tables
        return target.getvalue(), contents()


@pytest.fixture
def fresh(django_db_setup, django_db_blocker, settings, monkeypatch, tmp_path):
    """A migrated database that was never used, and a data folder of its own."""
    monkeypatch.setenv("PROPPIE_HOME", str(tmp_path))
    settings.MEDIA_ROOT = tmp_path / "files"
    blank = connection.settings_dict["NAME"]
    with django_db_blocker.unblock():
        database_disconnect()
        with connection._nodb_cursor() as cursor:
            cursor.execute(f'CREATE DATABASE "{blank}_fresh" TEMPLATE "{blank}"')
        with database_used(f"{blank}_fresh"):
            yield tmp_path
        with connection._nodb_cursor() as cursor:
            cursor.execute(f'DROP DATABASE "{blank}_fresh" WITH (FORCE)')


def opened(archive):
    return archive_read(io.BufferedReader(io.BytesIO(archive)), "")


def restore(archive):
    manifest, members = opened(archive)
    return backup_restore(manifest=manifest, members=members)


@contextmanager
def refused(cause):
    before = contents(), secret("audit-key")
    with pytest.raises(BackupError, match=cause):
        yield
    assert (contents(), secret("audit-key")) == before


def rewritten(archive, extra=(), **changes):
    manifest, members = opened(archive)
    with archive_written(target := io.BytesIO(), "") as add:
        add(MANIFEST, manifest.model_copy(update=changes).model_dump_json().encode())
        for member in (*extra, *members):
            add(*member)
    return target.getvalue()


def test_every_row_index_trigger_file_and_key_comes_back(backup, fresh, settings):
    archive, original = backup
    restore(archive)

    assert contents() == original
    assert secret("audit-key") == settings.AUDIT_KEY
    assert decrypt(SourceFile.objects.exclude(raw="").first().raw.read())
    event_record("test.after.restoring")
    assert list(log_problems()) == []
    with pytest.raises(DatabaseError, match="pgtrigger"):
        Entry.objects.update(ok=False)
    with refused("not empty"):
        restore(archive)


def test_a_refusal_leaves_the_installation_as_it_was(backup, fresh, monkeypatch):
    archive, _ = backup
    applied = tables.migrations_applied()
    for cause, bad in {
        "damaged": archive[:-40],
        "newer PropPie": rewritten(archive, migrations={*applied, ("audit", "9999_later")}),
        "older than": rewritten(archive, migrations=set()),
        "not those of its migrations": rewritten(archive, columns={'x"; DROP TABLE y': ["id"]}),
        "does not belong": rewritten(archive, [("secrets/audit-key", b"x")]),
        "invalid input|missing data": rewritten(archive, [("tables/audit_entry/9", b"x\n")]),
    }.items():
        with refused(cause):
            restore(bad)
        assert not [path for path in (fresh / "files").rglob("*") if path.is_file()]

    default_storage.save("raw/kept", io.BytesIO(b"someone's"))
    with refused("file store is not empty"):
        restore(archive)
    default_storage.delete("raw/kept")

    monkeypatch.setenv("PROPPIE_AUDIT_KEY", "set")
    with refused("PROPPIE_AUDIT_KEY is not the archive's"):
        restore(rewritten(archive, keys=opened(archive)[0].keys | {"audit": ["another"]}))
