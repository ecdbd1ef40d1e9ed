import shutil
from uuid import uuid4

import pytest
from django.template.loader import render_to_string
from playwright.sync_api import sync_playwright

from documents.models.library import Document
from documents.selectors.pointers import page_pointer
from documents.services.library import document_store, documents_remove
from documents.tools.rag import rag
from proppie.exhibits import exhibit_open
from tests.documents.papers import ACT, pdf, stored

pytestmark = pytest.mark.django_db

ORDER = "Order No. 9/2030\nLifts shall be inspected yearly."


def shown(pointer):
    exhibit = exhibit_open(pointer)
    return render_to_string(exhibit.template, exhibit.context)


def test_a_citation_opens_its_page_with_the_passage_marked_and_markup_as_text():
    stored(ACT.replace("3. Delay", "<script>document.title = 'ran'</script>\n\n3. Delay"))
    fact = rag({"query": "interest for every month of delay in possession"}).facts[0]
    html = shown(fact.passport.pointer)
    if not shutil.which("chromium"):
        pytest.skip("needs Chromium")
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        page.set_content(html)
        assert page.inner_text("mark").split() == fact.value.split()
        assert "<script>" in page.inner_text("blockquote")
        assert page.title() == ""


@pytest.mark.parametrize(
    ("text", "owner", "status"),
    [
        (ORDER, None, 200),
        (ORDER, uuid4(), 404),
        (f"{ORDER}\nPAN ABCPE1234F", None, 404),
        ("SALE DEED\nFlat 4 is sold.", None, 404),
    ],
    ids=["public", "private", "masked", "deed"],
)
def test_only_a_public_unmasked_page_is_shown_as_printed(client, text, owner, status):
    document, _ = document_store(name="a.pdf", content=pdf(text), owner=owner)
    address = f"/documents/{document.sha256}/pages/1.jpg"
    assert client.get(address).status_code == status
    assert (address in shown(page_pointer(document=document, page=1))) == (status == 200)
    assert client.get(address.replace("/1.", f"/{10**20}.")).status_code == 404


def test_machine_english_is_shown_beside_the_marathi():
    stored("अधिभार १ टक्क्याने कमी केला आहे.", doc_type="gr", reference="GR 1")
    english = stored("Surcharge 1%.", doc_type="gr", reference="GR 1", is_machine_translated=True)
    assert "कमी केला" in shown(page_pointer(document=english, page=1))


def test_staff_see_public_documents_only_and_a_removed_one_opens_nothing(admin_client):
    public, private = stored(ACT), stored("My own letter", owner=uuid4())
    assert "Namuna Homes Act" in admin_client.get("/admin/documents/document/").text
    assert "every month" in admin_client.get(f"/admin/documents/document/{public.pk}/change/").text
    assert admin_client.get(f"/admin/documents/document/{private.pk}/change/").status_code == 302
    documents_remove(documents=Document.objects.all())
    assert exhibit_open(page_pointer(document=public, page=1)) is None


def test_a_marked_passage_keeps_the_pages_own_digits():
    stored(ORDER)
    document = Document.objects.get()
    document.pages.update(text="खर्च रु. १२५ कोटी आहे.")
    pointer = page_pointer(document=document, page=1, quote="125 कोटी")
    assert exhibit_open(pointer).context["parts"] == ("खर्च रु. ", "१२५ कोटी", " आहे.")
