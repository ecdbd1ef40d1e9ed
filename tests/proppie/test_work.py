"""Work that is owed outlasts a dead worker, a dead queue and a file store that refuses."""

from uuid import uuid4

import pytest
from django.core.cache import cache
from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.db import OperationalError
from django.utils import translation

from broker.models import Conversation, Turn
from broker.services.papers import paper_accept
from broker.services.turns import turn_begin, turns_abandon
from canonical.importing import ImportOptions
from canonical.models import Project, Upload
from canonical.services.uploads import upload_create
from canonical.tasks.uploads import upload_import, uploads_sweep
from compliance.door import breaker
from compliance.models import Consent
from compliance.services.personas import consent_grant
from documents.models.papers import Paper
from documents.tasks.papers import papers_sweep
from proppie.celery import app
from proppie.database import database_reach
from proppie.files.discards import files_discard
from proppie.holds import held, process_id
from proppie.monitoring.instruments import queue_client
from proppie.tasks import discards_sweep
from proppie.work import MOST_ATTEMPTS, task_resend
from tests.outages import files_refused, valkey_down

REGISTER = b"RERA No,Project Name,Promoter Name\nP52100000001,Namuna Heights,Namuna Builders\n"
SHEET = b"Cost sheet\nAgreement value: Rs. 81,23,000\nGST: Rs. 4,06,150"


@pytest.fixture
def committed(db, django_capture_on_commit_callbacks):
    return lambda: django_capture_on_commit_callbacks(execute=True)


@pytest.fixture
def upload(committed, monkeypatch, admin_user):
    """One that arrived while the queue was down."""
    with valkey_down(monkeypatch), committed():
        upload_create(name="register.csv", data=REGISTER, options=ImportOptions(), actor=admin_user)
    assert Upload.objects.get().status == "waiting"
    return Upload.objects.all()


@pytest.fixture
def paper(committed, monkeypatch):
    owner = uuid4()
    consent_grant(owner=owner, purpose=Consent.Purpose.PAPERS)
    with valkey_down(monkeypatch), committed():
        paper_accept(owner=owner, name="sheet.txt", content=SHEET, address="")
    assert Paper.objects.get().status == "waiting"
    return Paper.objects.all()


def session_end():
    with database_reach() as direct:
        holder = "SELECT pid FROM pg_locks WHERE (classid::int8 << 32 | objid::int8) = %s"
        direct.execute(f"SELECT pg_terminate_backend(({holder}), 5000)", [process_id()])


def test_a_hold_keeps_off_this_process_and_others_until_it_ends(db):
    def is_free():
        with database_reach() as other:
            take = "SELECT pg_try_advisory_xact_lock(hashtextextended('job', 0))"
            return other.execute(take).fetchone()[0]

    with held("job") as first, held("job") as second:
        assert (first, second, is_free()) == (True, False, False)
    assert is_free()
    with held("job"):
        session_end()
        assert is_free()
    with held("job") as again:
        assert again


def test_a_turn_fails_as_soon_as_its_process_ends_and_no_sooner(db):
    conversation = Conversation.objects.create(owner=uuid4())
    turn_begin(conversation=conversation, message="Hello")
    turns_abandon(conversation=conversation)
    assert Turn.objects.get().status == "running"
    session_end()
    turn_begin(conversation=conversation, message="Hello again")
    turns_abandon(conversation=conversation)
    assert [turn.status for turn in Turn.objects.all()] == ["failed", "running"]


@pytest.mark.parametrize("left", [{}, {"status": "running", "attempts": 1}])
def test_the_sweep_imports_what_the_queue_or_a_worker_lost(upload, committed, left):
    upload.update(**left)
    staged = upload.get().staged.name
    with committed():
        uploads_sweep()
    assert upload.get().status == "imported" and Project.objects.count() == 1
    assert not default_storage.exists(staged)


@pytest.mark.parametrize("busy", ["Upload:{}", "another attempt"])
def test_an_upload_waits_for_its_own_worker_and_for_another_suspect(upload, busy):
    upload.update(status="running", attempts=1)
    with held(busy.format(upload.get().pk)):
        uploads_sweep()
    assert (upload.get().status, upload.get().attempts) == ("running", 1)


def test_an_upload_that_keeps_killing_workers_is_refused(upload, admin_client):
    upload.update(status="running", attempts=MOST_ATTEMPTS)
    uploads_sweep()
    page = admin_client.get(f"/admin/canonical/upload/{upload.get().pk}/change/").text
    assert "cut short 3 times" in page and not Project.objects.exists()


def test_an_upload_outlasts_a_file_store_that_is_down_and_says_why_it_waits(upload, admin_client):
    with files_refused():
        for _ in range(MOST_ATTEMPTS + 1):
            uploads_sweep()
    page = admin_client.get(f"/admin/canonical/upload/{upload.get().pk}/change/").text
    assert "The file store failed" in page and "is tried again" in page
    uploads_sweep()
    assert upload.get().status == "imported"


def test_an_upload_that_cannot_be_stored_is_told_so(admin_client):
    admin_client.raise_request_exception = False
    with files_refused():
        file = ContentFile(REGISTER, "register.csv")
        response = admin_client.post("/admin/canonical/upload/add/", {"file": file})
    assert response.status_code == 503 and "cannot save or open files" in response.text


def test_a_paper_outlasts_a_file_store_that_is_down(paper):
    with files_refused():
        for _ in range(MOST_ATTEMPTS + 1):
            papers_sweep()
    assert paper.get().is_pending and "keep trying" in paper.get().refusal
    papers_sweep()
    assert (paper.get().status, paper.get().refusal) == ("ready", "")


def test_a_paper_that_keeps_killing_workers_is_refused_in_its_owners_language(paper):
    paper.update(status="reading", attempts=MOST_ATTEMPTS, language="mr")
    with translation.override("en"):
        papers_sweep()
    assert paper.get().status == "refused" and "फाइल" in paper.get().refusal


def test_a_deletion_that_the_store_refused_is_done_later(committed):
    name = default_storage.save(f"uploads/{uuid4().hex}", ContentFile(b"private"))
    with files_refused(), committed():
        files_discard(names=[name])
    assert default_storage.exists(name)
    discards_sweep()
    assert not default_storage.exists(name)


def test_sweeps_do_not_lengthen_a_queue(services, monkeypatch):
    monkeypatch.setitem(app.conf, "CELERY_TASK_ALWAYS_EAGER", False)
    waiting = queue_client().llen("bulk")
    for _ in range(3):
        task_resend(upload_import, 1)
    assert queue_client().llen("bulk") == waiting + 1
    queue_client().delete("bulk")


def test_a_task_that_meets_an_outage_is_tried_again():
    outcomes = [OperationalError()]

    @app.task(shared=False)
    def chore():
        if outcomes:
            raise outcomes.pop()
        return "done"

    assert chore.apply(throw=False).get() == "done"


def test_the_cache_and_the_breaker_work_while_valkey_is_down(monkeypatch):
    with valkey_down(monkeypatch):
        assert cache.get_or_set("page", "drawn") == cache.get("page") == "drawn"
        for _ in range(breaker.FAILURES_TO_OPEN):
            breaker.breaker_fail("model")
        assert breaker.breaker_is_open("model")
