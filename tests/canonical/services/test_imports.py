import gzip
import json
import threading
import zipfile
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from io import BytesIO, StringIO

import openpyxl
import pytest
from django.core.management import CommandError, call_command
from django.db import connection

from audit.models import Entry
from canonical.models import Entity, Project, Record, Source, SourceFile
from canonical.parsing import limits
from canonical.services.demo import demo_rows_remove
from canonical.services.sources import source_file_pieces
from tests.canonical.register import MARCH, ONE, REGISTER, attempt, load, store_content

pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def stored_files(settings, tmp_path_factory):
    settings.MEDIA_ROOT = folder = tmp_path_factory.mktemp("files")
    return lambda: [path for path in folder.rglob("*") if path.is_file()]


@pytest.fixture
def site(tmp_path):
    handler = partial(SimpleHTTPRequestHandler, directory=tmp_path)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield f"127.0.0.1:{server.server_port}"
        server.shutdown()


def run(*arguments):
    """The reports, and whether the command succeeded."""
    out, succeeded = StringIO(), True
    try:
        call_command(
            "import_records", *map(str, arguments), "--json", stdout=out, stderr=StringIO()
        )
    except CommandError:
        succeeded = False
    return [json.loads(line) for line in out.getvalue().splitlines()], succeeded


def zipped(*contents):
    saved = BytesIO()
    with zipfile.ZipFile(saved, "w", zipfile.ZIP_DEFLATED) as archive:
        for index, content in enumerate(contents):
            archive.writestr(f"{index}.csv", content)
    return saved.getvalue()


def far_corner():
    book, saved = openpyxl.Workbook(), BytesIO()
    book.active["A1"] = book.active["XFD400000"] = "x"
    book.save(saved)
    return saved.getvalue()


def test_the_original_is_kept_encrypted_and_the_import_is_logged(stored_files):
    load(REGISTER)
    load(REGISTER)
    (stored,) = stored_files()
    assert b"Namuna" not in stored.read_bytes()
    logged = Entry.objects.filter(action__startswith="canonical.import").order_by("at")
    assert [entry.details["rows_added"] for entry in logged] == [3, 0]
    assert b"".join(source_file_pieces(file=SourceFile.objects.get(), actor="test")) == REGISTER


def test_a_failure_at_the_last_write_changes_nothing(stored_files):
    before = store_content()
    with connection.cursor() as cursor:
        cursor.execute("ALTER TABLE canonical_project ADD CHECK (units_total < 100)")
    assert attempt(REGISTER).status == "refused"
    assert (store_content(), stored_files(), Source.objects.count()) == (before, [], 0)
    assert Entry.objects.filter(action="canonical.import.refused", ok=False).exists()


@pytest.mark.django_db(transaction=True)
def test_concurrent_imports_of_one_file_add_it_once():
    def in_thread(_):
        try:
            return attempt(REGISTER, as_of=MARCH).status
        finally:
            connection.close()

    with ThreadPoolExecutor(3) as pool:
        assert sorted(pool.map(in_thread, range(3))) == ["imported", "unchanged", "unchanged"]
    assert Record.objects.count() == 3


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b" \n", "empty"),
        (REGISTER.splitlines()[0], "no rows"),
        (bytes(range(256)) * 4, "no known kind"),
        (b"colour,size\nred,1\nblue,2\n", "no known kind"),
        (b'[{"rera_id": "P1"', "not valid JSON"),
        (b"[" * 100_000, "nested more than"),
        (b"PK\x03\x04 cut short", "damaged"),
        (zipped(REGISTER, REGISTER), "holds 2 files"),
        (far_corner(), "more than 500 columns"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_refused_with_its_cause(content, cause):
    assert cause in attempt(content).error


@pytest.mark.parametrize("pack", [bytes, gzip.compress, zipped])
def test_size_is_limited_before_and_after_unpacking(pack, monkeypatch):
    assert load(pack(REGISTER)).rows == 3
    monkeypatch.setattr(limits, "FILE_BYTES", 2000)
    assert "Split it" in attempt(pack(REGISTER * 20)).error


def test_a_folder_takes_its_settings_and_goes_on_past_a_refused_file(tmp_path):
    (tmp_path / "README.md").write_text("About these files")
    (tmp_path / "a-bad.csv").write_text("")
    (tmp_path / "list.csv").write_bytes(REGISTER)
    (tmp_path / "import.toml").write_text(
        '["*"]\nsource = "Mirror"\nas_of = 2024-01-01\n'
        '["list*"]\nas_of = 2024-03-22\nset = { registration_status = "revoked" }\n'
    )
    (bad, good), succeeded = run(tmp_path, "--source", "MahaRERA")
    assert (succeeded, bad["status"], good["status"]) == (False, "refused", "imported")
    assert (good["source"], good["as_of"]) == ("MahaRERA", "2024-03-22")
    assert Project.objects.filter(registration_status="revoked").count() == 3


@pytest.mark.parametrize(
    ("settings_text", "cause"),
    [
        ('["*"]\nasof = 2024-01-01', "asof: there is no such option"),
        ('as_of = "03/04/2024"', "YYYY-MM-DD"),
        ('kind = "nonsense"', "No kind 'nonsense'"),
        ('set = { colour = "red" }', "no field 'colour'"),
        ("[*", "cannot be read"),
    ],
)
def test_bad_settings_refuse_the_file(tmp_path, settings_text, cause):
    (tmp_path / "list.csv").write_bytes(REGISTER)
    (tmp_path / "import.toml").write_text(settings_text)
    (report,), succeeded = run(tmp_path / "list.csv")
    assert not succeeded
    assert cause in report["error"]


def test_urls(site, tmp_path, monkeypatch):
    (tmp_path / "list.csv").write_bytes(REGISTER)
    (found, absent), _ = run(f"http://{site}/list.csv", f"http://me:secret@{site}/absent.csv")
    assert (found["name"], found["rows_added"]) == ("list.csv", 3)
    assert "404" in absent["error"]
    assert "secret" not in str(absent)
    monkeypatch.setattr(limits, "DOWNLOAD_SECONDS", 0)
    assert "took more than" in run(f"http://{site}/list.csv")[0][0]["error"]


def test_demo_rows_stay_apart_and_leave_no_trace(stored_files, django_capture_on_commit_callbacks):
    load(REGISTER)
    before = store_content()
    assert "never mix" in attempt(REGISTER, demo=True).error
    load(REGISTER.replace(b"P999", b"P000"), demo=True)
    assert Entity.objects.get(key=ONE).project.developer.projects.count() == 2
    with django_capture_on_commit_callbacks(execute=True):
        demo_rows_remove()
    assert (store_content(), len(stored_files())) == (before, 1)
