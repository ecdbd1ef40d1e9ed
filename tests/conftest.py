import shutil
import threading
from contextlib import contextmanager
from io import StringIO
from pathlib import Path
from uuid import uuid4

import pytest
from django.conf import settings
from django.core.management import call_command
from django.db import connection, transaction
from django.test.utils import setup_databases, teardown_databases
from hypothesis import settings as hypothesis_settings

from analytix.services.register import register_refresh
from analytix.tasks.register import register_catch_up
from canonical.benchmarks.sizes import TINY
from canonical.benchmarks.state import parts_generate
from proppie.database import database_disconnect, database_used
from proppie.local.lease import services_leased
from tests.scripted import ScriptedServer

hypothesis_settings.register_profile("quick", derandomize=True, max_examples=60, deadline=None)
hypothesis_settings.load_profile("quick")

REAL_DATA = Path(__file__).resolve().parents[2] / "shared" / "data"


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Keep together what shares a costly fixture, so that only one worker builds it."""
    for item in items:
        costly = {"real_store_opener", "server"} & set(item.fixturenames)
        item.add_marker(pytest.mark.xdist_group(min(costly) if costly else item.module.__name__))


def pytest_unconfigure():
    shutil.rmtree(settings.HOME, ignore_errors=True)


@pytest.fixture(scope="session")
def services():
    with services_leased(settings.HOME):
        yield


@pytest.fixture(scope="session")
def django_db_setup(services, django_test_environment, django_db_blocker):
    """Create the test database, and let pytest-django empty even its append-only tables."""
    operations = type(connection.ops)
    flush = operations.execute_sql_flush

    def flush_without_triggers(self, statements):
        flush(self, ["SET LOCAL session_replication_role = replica", *statements])

    with django_db_blocker.unblock():
        created = setup_databases(verbosity=0, interactive=False, serialized_aliases=())
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(operations, "execute_sql_flush", flush_without_triggers)
        yield
    with django_db_blocker.unblock():
        teardown_databases(created, verbosity=0)


@pytest.fixture(autouse=True)
def own_cache_keys(settings):
    settings.CACHES = {"default": settings.CACHES["default"] | {"KEY_PREFIX": uuid4().hex}}


@pytest.fixture(scope="session")
def real_data():
    """The folder of real public records, which is not redistributed with the project."""
    if not REAL_DATA.is_dir():
        pytest.skip("needs the real public records in ../shared/data, which are not redistributed")
    return REAL_DATA


@pytest.fixture(scope="session")
def store_factory(django_db_setup, django_db_blocker):
    """Fill a database once for the session. It returns a context that rolls back after a test."""
    names = []

    def build(label, fill):
        blank = connection.settings_dict["NAME"]
        names.append(f"{blank}_{label}")
        with django_db_blocker.unblock():
            database_disconnect()
            with connection._nodb_cursor() as cursor:
                cursor.execute(f'CREATE DATABASE "{names[-1]}" TEMPLATE "{blank}"')
            with database_used(names[-1]):
                fill()

        @contextmanager
        def opened(name=names[-1]):
            with django_db_blocker.unblock(), database_used(name), transaction.atomic():
                yield
                transaction.set_rollback(True)

        return opened

    yield build
    with django_db_blocker.unblock(), connection._nodb_cursor() as cursor:
        for name in names:
            cursor.execute(f'DROP DATABASE "{name}" WITH (FORCE)')


@pytest.fixture(scope="session")
def real_store_opener(real_data, store_factory):
    folders = [str(real_data / name) for name in ("places", "maharera", "igr", "market")]

    def fill():
        call_command("import_records", *folders, stdout=StringIO(), stderr=StringIO())
        register_refresh()

    return store_factory("real", fill)


@pytest.fixture
def real_store(real_store_opener):
    """Use instead of `db`: the store with the real registers, market files and places imported."""
    with real_store_opener():
        yield


@pytest.fixture(scope="session")
def demo_store_opener(store_factory):
    def fill():
        call_command("demo", stdout=StringIO())
        register_catch_up()

    return store_factory("demo", fill)


@pytest.fixture
def demo_store(demo_store_opener):
    """Use instead of `db`: the store with only the fictional data."""
    with demo_store_opener():
        yield


@pytest.fixture(scope="session")
def tiny_state_opener(store_factory):
    return store_factory("state", lambda: parts_generate(TINY))


@pytest.fixture
def tiny_state(tiny_state_opener):
    """Use instead of `db`: the benchmarks' fictional state, at its smallest."""
    with tiny_state_opener():
        yield


@pytest.fixture
def models(settings, monkeypatch):
    """Point both SDKs at a scripted loopback server. Anthropic is first, then OpenAI."""
    server = ScriptedServer()
    threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
    for provider, path in (("ANTHROPIC", ""), ("OPENAI", "/v1")):
        monkeypatch.setenv(f"{provider}_API_KEY", "test-key")
        monkeypatch.setenv(f"{provider}_BASE_URL", server.url + path)
    monkeypatch.setenv("NO_PROXY", "127.0.0.1")
    monkeypatch.setattr("compliance.door.visit.BACKOFF_SECONDS", (0, 0))
    settings.MODEL_TIERS = {
        "frontier": ["anthropic:big", "openai:big"],
        "cheap": ["anthropic:small", "openai:small"],
    }
    yield server
    server.closing.set()
    server.shutdown()
    server.server_close()
