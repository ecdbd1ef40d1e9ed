"""Who can reach an upload, what is kept of it, and what is refused."""

import io
import zipfile
from datetime import timedelta
from uuid import uuid4

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.urls import reverse
from PIL import Image

from audit.log import trace_open
from audit.models import Payload
from broker.models import Turn
from compliance.models import Consent
from compliance.registry import kinds
from compliance.services.personas import consent_withdraw
from compliance.visitors import visitor_of
from documents.models.library import Chunk, Document
from documents.models.papers import Paper
from documents.papers import limits
from documents.services.papers import paper_read, paper_receive, papers_give_up
from documents.tools.papers import papers
from documents.tools.rag import rag
from proppie.encryption import encrypt
from proppie.jsonlines import BadInputError
from tests.broker.talking import Buyer
from tests.documents.uploads.samples import AGREEMENT, COST_SHEET
from tests.documents.uploads.uploading import upload
from tests.scripted import Says

pytestmark = pytest.mark.django_db


@pytest.fixture
def post_paper(django_capture_on_commit_callbacks):
    def post(client, content, name="Panchkar sheet.txt", consent="on"):
        form = {"paper": SimpleUploadedFile(name, content), "consent": consent}
        with django_capture_on_commit_callbacks(execute=True):
            return client.post(reverse("papers:list", args=[uuid4()]), form)

    return post


def asked(client, question):
    address = reverse("broker:conversation", args=[uuid4()])
    client.post(address, {"message": question, "key": uuid4()})
    return Turn.objects.latest("pk")


def blank_pdf(pages):
    saved, page = io.BytesIO(), Image.new("1", (8, 8), 1)
    page.save(saved, "PDF", save_all=True, append_images=[page] * (pages - 1))
    return saved.getvalue()


def test_another_visitor_cannot_reach_it_by_url_picture_citation_or_search(post_paper):
    mine, theirs = Client(), Client()
    post_paper(mine, COST_SHEET.encode())
    paper, turn = Paper.objects.get(), asked(mine, "Check my cost sheet")
    ref = next(r for r, c in turn.answer.citations.items() if c.fact.attribute == "paper_price")
    citation = reverse("broker:source", args=[turn.conversation_id, turn.number, ref])
    listing = reverse("papers:list", args=[turn.conversation_id])
    assert "<mark>Agreement Value 80,00,000</mark>" in mine.get(citation).text
    assert "Panchkar sheet" in mine.get(listing).text
    assert "Panchkar sheet" in mine.get(reverse("papers:start"), follow=True).text
    assert "no-store" in mine.get(listing)["Cache-Control"]

    assert "Panchkar" not in theirs.get(listing).text
    assert theirs.get(citation).status_code == 404
    delete = reverse("papers:delete", args=[turn.conversation_id, paper.pk])
    assert theirs.post(delete).status_code == 404
    assert "don’t have that paper" in asked(theirs, "Check my cost sheet").answer.text
    query = {"query": "open car parking Namuna Heights", "doc_types": ["other"]}
    for owner, is_found in (
        (paper.owner, True),
        (visitor_of(theirs.session), False),
        (None, False),
    ):
        with trace_open(actor="buyer", owner=owner):
            assert bool(rag(query).chunks) == is_found
            assert bool(papers({"question": "parking"}).facts) == is_found

    mine.post(delete)
    assert not (Paper.objects.exists() or Document.objects.exists() or Chunk.objects.exists())
    assert "Agreement Value" not in mine.get(citation).text


def test_a_private_pdf_has_no_public_picture(client):
    document = upload(uuid4(), COST_SHEET).document
    with document.original.open("wb") as stored:
        stored.write(encrypt(blank_pdf(1)))
    document.pages.update(is_masked=False)
    held = Document.objects.filter(pk=document.pk)
    held.update(media_type="application/pdf", doc_type="certificate")
    picture = reverse("documents:page_picture", args=[document.sha256, 1])
    assert client.get(picture).status_code == 404
    held.update(owner=None)
    assert client.get(picture).status_code == 200


def test_a_model_sees_no_identifier_and_its_draft_is_not_reused_for_another(models, settings):
    settings.MODEL_ROUTE = "model"
    first, second = Buyer(), Buyer()
    upload(first.conversation.owner, AGREEMENT, "Charkar agreement.txt")
    question = "What does my agreement say about the Promoter and Allottee?"
    call = Says(calls=[("papers", {"question": "hereinafter called Allottee residing"})])
    models.script(call, Says("From the paper: {f1}"), call, Says("I don't know."))
    assert "Kalpit Homes" in first.ask(question).text
    assert "Kalpit Homes" not in second.ask(question).text
    sent = " ".join(heard.text for heard in models.heard)
    assert "Kalpit Homes" in sent
    assert not [secret for secret in ("Charkar", "6789", "Namuna Lane") if secret in sent]


def test_the_file_is_encrypted_and_what_is_indexed_or_logged_is_masked():
    buyer = Buyer()
    paper = upload(buyer.conversation.owner, COST_SHEET)
    buyer.ask("Check my cost sheet")
    assert paper.unread is None
    assert b"Namuna" not in paper.document.original.read()
    kept = [*Chunk.objects.values_list("text"), *Payload.objects.values_list("body")]
    assert not [secret for secret in ("Panchkar", "43210", "ABCPE") if secret in str(kept)]


def test_papers_are_exported_handed_over_and_erased():
    visitor, account = uuid4(), uuid4()
    upload(account, COST_SHEET)
    upload(visitor, COST_SHEET)
    upload(visitor, COST_SHEET + "\nRevised")
    for kind in kinds():
        kind.hand_over(visitor, account)
    assert {paper.label for paper in Paper.objects.filter(owner=account)} == {
        "cost sheet 1",
        "cost sheet 2",
    }
    assert Document.objects.filter(owner=account).count() == Document.objects.count() == 2
    files = dict(file for kind in kinds() for file in kind.export(account))
    assert COST_SHEET.encode() in files.values()
    unread = paper_receive(owner=account, name="late.txt", content=b"Agreement")
    consent_withdraw(owner=account, purpose=Consent.Purpose.PAPERS)
    paper_read(paper_id=unread.pk)
    assert not (Paper.objects.exists() or Document.objects.exists())


def word_file():
    saved = io.BytesIO()
    with zipfile.ZipFile(saved, "w") as archive:
        archive.writestr("word/document.xml", "<w/>")
    return saved.getvalue()


@pytest.mark.parametrize(
    ("content", "consent", "refusal"),
    [
        pytest.param(b"Cost sheet", "", "need your consent", id="no consent"),
        pytest.param(b" \n", "on", "is empty", id="empty"),
        pytest.param(b"a" * (limits.LARGEST_BYTES + 1), "on", "over 15 MB", id="large"),
        pytest.param(word_file(), "on", "Save it as one of those", id="docx"),
    ],
)
def test_what_is_refused_at_once(client, post_paper, content, consent, refusal):
    response = post_paper(client, content, consent=consent)
    assert (response.status_code, Paper.objects.count()) == (400, 0)
    assert refusal in response.text


@pytest.mark.parametrize(
    ("content", "refusal"),
    [(blank_pdf(limits.MOST_PAGES + 1), "more than 120 pages"), (b"%PDF-1.7 cut", "damaged")],
    ids=["long", "damaged"],
)
def test_what_is_refused_on_reading(content, refusal):
    paper = upload(uuid4(), content)
    assert refusal in paper.refusal
    assert paper.unread is None


def test_limits_on_count_rate_and_waiting(settings, monkeypatch):
    monkeypatch.setattr(limits, "MOST_PAPERS", 2)
    owner, settings.CHAT_VISITOR_RATE = uuid4(), 4
    assert upload(owner, "one") == upload(owner, "one") != upload(owner, "two")
    with pytest.raises(BadInputError, match="keep 2 papers"):
        upload(owner, "three")
    with pytest.raises(BadInputError, match="wait a minute"):
        upload(owner, "four")
    Paper.objects.all().delete()
    stuck = paper_receive(owner=owner, name="a", content=b"five")
    Paper.objects.update(uploaded_at=stuck.uploaded_at - timedelta(hours=2))
    papers_give_up()
    assert "took too long" in Paper.objects.get().refusal
