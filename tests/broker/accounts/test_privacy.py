from datetime import timedelta
from shutil import copytree
from uuid import uuid4
from zipfile import ZipFile

import pytest
from django.contrib import admin
from django.core.management import CommandError, call_command
from django.utils import timezone

from audit.integrity import log_problems
from audit.models import Entry, Payload
from audit.seals import seal_add
from broker.models import Conversation, Turn
from broker.models.pages import SharedReport
from broker.models.whatsapp import Contact
from compliance.models import Consent, Persona, SealedArchive, User
from compliance.notice import NOTICE_VERSION
from compliance.registry import kinds
from compliance.services.personas import consents_standing, persona_get
from compliance.tasks.retention import retention_apply
from documents.models.library import Document
from documents.models.papers import Paper
from documents.parsers.kinds import PageText
from documents.services.library import document_store
from proppie.encryption import decrypt

pytestmark = pytest.mark.usefixtures("demo_store")

SECRET = "Thank you, says the owner of a purple scooter"
INVITATION = "a few quick questions"


def settle_in(buyer):
    buyer.post("/situation/", {"budget": "77 lakh"})
    buyer.post("/saved/change/", {"save": "P00000000001"})
    text = "Cost sheet for a purple flat"
    pages = [PageText(number=1, text=text)]
    document_store(name="../a.txt", content=text.encode(), pages=pages, owner=buyer.owner)
    return buyer.ask(SECRET)


def held_by(owner):
    return {kind.name for kind in kinds() if kind.rows(owner).exists()}


@pytest.fixture
def days_pass(monkeypatch):
    def advance(days):
        later = timezone.now() + timedelta(days)
        monkeypatch.setattr(timezone, "now", lambda: later)

    return advance


def test_one_who_declines_is_not_asked_again_and_is_still_answered(buyer):
    assert INVITATION in buyer.get("/").text
    buyer.post("/situation/decline/")
    assert INVITATION not in buyer.get("/").text
    page = buyer.get(buyer.ask("I am a first-time buyer with a budget of 80 lakh")).text
    assert 'data-status="answered"' in page
    assert "Shall I remember" not in page


def test_each_consent_is_separate_versioned_and_withdrawn_in_one_step(buyer):
    buyer.post("/situation/", {"horizon": 5, "to_model": "on"})
    buyer.post("/privacy/consent/", {"give": "voice"})
    buyer.post("/privacy/consent/", {"give": "alert_mail"})
    assert consents_standing(owner=buyer.owner) == {"persona", "persona_to_model", "voice"}
    assert {each.notice for each in Consent.objects.all()} == {NOTICE_VERSION}
    buyer.post("/privacy/consent/", {"withdraw": "persona"})
    assert consents_standing(owner=buyer.owner) == {"voice"}
    assert not Persona.objects.exists()
    assert buyer.post("/privacy/consent/", {"give": "everything"}).status_code == 400


def test_a_child_gives_no_consent(buyer):
    buyer.post("/situation/", {"horizon": 5})
    buyer.post("/privacy/age/", {"minor": ""})
    buyer.post("/situation/", {"horizon": 5})
    assert buyer.post("/privacy/consent/", {"give": "voice"}).status_code == 403
    assert held_by(buyer.owner) == {"consents", "declaration"}
    assert not consents_standing(owner=buyer.owner)


def test_a_child_is_not_offered_mail(buyer):
    buyer.sign_up()
    assert b'name="give"' in buyer.get("/saved/").content
    buyer.post("/privacy/age/", {"minor": ""})
    assert b'name="give"' not in buyer.get("/saved/").content


@pytest.mark.parametrize(
    "answers", [{}, {"budget": "plenty"}, {"budget": "80"}, {"horizon": 0}, {"goal": "<b>"}]
)
def test_a_bad_answer_is_refused_and_grants_nothing(buyer, answers):
    assert buyer.post("/situation/", answers).status_code == 400
    assert not Consent.objects.exists()


def test_an_export_holds_all_that_is_ones_own_and_nothing_of_anothers(buyer, other):
    url = settle_in(buyer)
    buyer.sign_up()
    files = buyer.export()
    assert all(name in files["index.html"] for name in files.keys() - {"index.html"})
    assert "asha@example.com" in files["account.json"]
    assert "password" not in files["account.json"]
    assert "7700000" in files["situation.json"]
    assert "Kalpit Greens" in files["saved-projects.json"]
    assert SECRET in files["log.json"]
    assert "purple flat" in files["papers/1-..-a.txt"]
    assert any(SECRET in files[name] for name in files if name.endswith(".html"))

    assert list(other.export()) == ["index.html"]
    key = url.split("/")[2]
    for path in (url, f"{url}1/work/", f"{url}1/work.json", f"/history/{key}/delete/"):
        assert (buyer.get(path).status_code, other.get(path).status_code) == (200, 404)
    assert other.post(f"/history/{key}/delete/").status_code == 404
    pages = {"/history/": SECRET, "/saved/": "Kalpit", f"/situation/?c={key}&turn=1": "77,00,000"}
    for path, own in pages.items():
        assert own in buyer.get(path).text
        assert own not in other.get(path).text
        assert "no-store" in buyer.get(path)["Cache-Control"]


def test_erasure_leaves_a_sound_log_and_one_sealed_copy(buyer, other, tmp_path, days_pass):
    settle_in(buyer)
    buyer.sign_up()
    kept, owner = other.ask(), buyer.owner
    seal_add()
    assert buyer.post("/privacy/erase/").url.startswith("/accounts/reauthenticate/")
    buyer.confirm_password()
    assert "sealed for a year" in buyer.get("/privacy/erase/").text
    assert "will be destroyed on" in buyer.post("/privacy/erase/").text
    assert held_by(owner) == set()
    assert not User.objects.exists()
    assert not Payload.objects.filter(body__contains="purple").exists()
    assert list(log_problems()) == []
    assert other.get(kept).status_code == 200

    archive = SealedArchive.objects.get()
    assert not admin.site.is_registered(SealedArchive)
    assert not bytes(archive.sealed).startswith(b"PK")
    call_command("open_sealed", "Asha@example.com", reason="Order 1", into=tmp_path / "out")
    with ZipFile(tmp_path / "out" / f"{archive.pk}.zip") as opened:
        assert SECRET in opened.read("log.json").decode()
        assert "situation.json" not in opened.namelist()
    opening = Entry.objects.get(action="compliance.archive.opened")
    assert opening.details == {"archives": [str(archive.pk)]}

    for days, left in ((360, 1), (10, 0)):
        days_pass(days)
        retention_apply()
        assert SealedArchive.objects.count() == left


def test_deleting_one_conversation_keeps_the_rest(buyer):
    gone, kept = buyer.ask(SECRET), buyer.ask()
    buyer.post(f"/history/{gone.split('/')[2]}/delete/")
    assert (buyer.get(gone).status_code, buyer.get(kept).status_code) == (404, 200)
    assert "purple" not in "".join(buyer.export().values())
    assert SealedArchive.objects.count() == 1


def test_erasure_waits_for_a_running_turn(buyer):
    Conversation.objects.create(owner=buyer.owner).turns.create(number=1, key=uuid4())
    assert "still answering" in buyer.post("/privacy/erase/", follow=True).text
    assert Turn.objects.exists()


def test_history_goes_at_twelve_months_and_an_absent_visitor_with_it(buyer, other, days_pass):
    settle_in(buyer)
    settle_in(other)
    buyer.sign_up()
    member, visitor = buyer.owner, other.owner
    days_pass(360)
    retention_apply()
    assert {"conversations", "log"} <= held_by(member) & held_by(visitor)
    days_pass(10)
    retention_apply()
    assert held_by(member) == {"account", "consents", "situation", "saved-projects"}
    assert held_by(visitor) == set()
    assert list(log_problems()) == []


@pytest.mark.parametrize(
    "come_back",
    [
        lambda owner: SharedReport.objects.create(
            owner=owner, folio_json={}, trace_id=uuid4(), built_at=timezone.now()
        ),
        lambda owner: Contact.objects.create(owner=owner, heard_at=timezone.now()),
        lambda owner: Paper.objects.create(owner=owner),
    ],
    ids=["shares a report", "writes on WhatsApp", "uploads a paper"],
)
def test_a_visitor_who_came_back_without_asking_is_not_absent(come_back, days_pass):
    owner = Conversation.objects.create(owner=uuid4()).owner
    days_pass(360)
    recent = come_back(owner)
    days_pass(10)
    retention_apply()
    assert not Conversation.objects.exists()
    assert type(recent).objects.filter(owner=owner).exists()


def test_rotation_frees_everything_from_the_old_key(buyer, settings, tmp_path):
    # Other tests share the demo's files, so this one turns a copy of them.
    settings.MEDIA_ROOT = copytree(settings.MEDIA_ROOT, tmp_path / "files")
    settle_in(buyer)
    old = settings.ENCRYPTION_KEYS
    settings.ENCRYPTION_KEYS = ["new"]
    with pytest.raises(CommandError, match="none of the keys opens it"):
        call_command("rotate_keys")
    settings.ENCRYPTION_KEYS = ["new", *old]
    call_command("rotate_keys")
    settings.ENCRYPTION_KEYS = ["new"]
    call_command("rotate_keys")
    assert persona_get(owner=buyer.owner, purpose=Consent.Purpose.PERSONA).budget == 7_700_000
    with Document.objects.get(owner=buyer.owner).original.open("rb") as stored:
        assert b"purple" in decrypt(stored.read())
