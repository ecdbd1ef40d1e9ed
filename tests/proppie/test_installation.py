"""What keeps several machines from drifting apart."""

from datetime import timedelta
from io import StringIO

import pytest
from django.core import checks
from django.core.cache import cache
from django.core.management import CommandError, call_command
from django.utils import timezone

from proppie import operator_files
from proppie.celery import app
from proppie.installation import ForeignStoreError, installation_join
from proppie.monitoring.instruments import queue_client
from proppie.queues import ROUTES
from proppie.rules.book import book
from proppie.scheduler import SharedScheduler


@pytest.fixture
def joined(db, settings, tmp_path):
    settings.MEDIA_ROOT = tmp_path / "files"
    installation_join()


@pytest.mark.parametrize(
    ("setting", "value", "variable", "changed"),
    [
        ("SECRET_KEY", "other", "PROPPIE_SECRET_KEY", "secret"),
        ("AUDIT_KEY", "other", "PROPPIE_AUDIT_KEY", "audit"),
        ("ENCRYPTION_KEYS", ["other"], "PROPPIE_ENCRYPTION_KEYS", "encryption"),
        ("MEDIA_ROOT", None, "PROPPIE_FILES", "files"),
    ],
)
def test_a_machine_that_differs_is_refused_until_accepted(
    joined, settings, tmp_path, setting, value, variable, changed
):
    setattr(settings, setting, value or tmp_path / "elsewhere")
    with pytest.raises(ForeignStoreError, match=variable):
        installation_join()
    call_command("accept", changed, stdout=StringIO())
    installation_join()


def test_an_old_encryption_key_may_go_only_after_rotation(joined, settings):
    (old,) = settings.ENCRYPTION_KEYS
    settings.ENCRYPTION_KEYS = ["new", old]
    installation_join()
    for alone in ("new", old):
        settings.ENCRYPTION_KEYS = [alone]
        with pytest.raises(ForeignStoreError):
            installation_join()
    settings.ENCRYPTION_KEYS = ["new", old]
    call_command("rotate_keys", stdout=StringIO())
    settings.ENCRYPTION_KEYS = ["new"]
    installation_join()


def test_an_operators_file_is_checked_and_kept_in_the_shared_store(settings, monkeypatch, tmp_path):
    monkeypatch.setenv("PROPPIE_HOME", str(tmp_path))
    monkeypatch.setattr(operator_files, "_fetched", {})
    settings.SHARED_FILES = settings.MEDIA_ROOT = tmp_path / "shared"
    own = tmp_path / "practice.toml"
    own.write_text("[income_share_limit]\nvalue = 33")
    assert book()["income_share_limit"][0].value != 33
    assert "proppie.W001" in [message.id for message in checks.run_checks()]

    call_command("operator_file", own, stdout=StringIO())
    own.write_text("[no_such_rule]\nvalue = 1")
    with pytest.raises(CommandError, match="no_such_rule"):
        call_command("operator_file", own)
    assert book()["income_share_limit"][0].value == 33


def test_slow_work_shares_no_queue_with_what_someone_waits_for():
    app.loader.import_default_modules()
    queues = {
        name.rpartition(".")[2]: app.amqp.router.route(task._get_exec_options(), name)["queue"].name
        for name, task in app.tasks.items()
    }
    expected = {"whatsapp_serve": "chat", "simulation_run": "simulation", "log_seal": "upkeep"}
    expected |= {"paper_reading": "ocr", "upload_import": "bulk", "batch_run": "bulk"}
    expected |= {"job_work": "simulation"}
    assert expected.items() <= queues.items()
    assert {name for name in ROUTES if "*" not in name} <= app.tasks.keys()


def test_two_schedulers_send_a_due_task_once(services, monkeypatch):
    monkeypatch.setitem(app.conf, "CELERY_TASK_ALWAYS_EAGER", False)
    app.loader.import_default_modules()
    app.finalize()
    waiting = queue_client().llen("upkeep")
    cache.set("scheduled:audit.tasks.log_seal", timezone.now() - timedelta(minutes=2))
    for scheduler in (SharedScheduler(app), SharedScheduler(app)):
        scheduler.tick()
    assert queue_client().llen("upkeep") == waiting + 1
    queue_client().delete("upkeep")
