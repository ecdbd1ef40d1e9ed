"""A page of a document, with the cited passage marked."""

import regex
from django.urls import reverse

from documents.models.library import Page
from documents.parsers.kinds import DocType
from documents.selectors.pointers import page_cautions
from proppie.exhibits import Exhibit, opener

_DIGITS = str.maketrans("०१२३४५६७८९", "0123456789")


@opener("page")
def page_open(
    *, page_number: int, sha256: str, page: int, quote: str = "", owner: str | None = None
) -> Exhibit | None:
    pages = Page.objects.select_related("document").filter(number=page, document__owner=owner)
    found = pages.filter(document__sha256=sha256).first()
    if found is None:
        return None
    document = found.document
    context = {
        "document": document,
        "page": found,
        "parts": _around(found.text, quote),
        "cautions": page_cautions(document=document, page=found),
    }
    if document.has_public_pictures and not found.is_masked:
        context["picture"] = reverse("documents:page_picture", args=[sha256, page])
    if document.is_machine_translated and document.doc_type == DocType.GR and document.reference:
        context["official"] = pages.filter(
            document__reference=document.reference, document__is_machine_translated=False
        ).first()
    return Exhibit("exhibits/page.html", context)


def _around(text: str, quote: str) -> tuple[str, str, str]:
    """The text before, of and after the quote, which may break lines and write digits otherwise."""
    pattern = r"\s+".join(map(regex.escape, quote.translate(_DIGITS).split()))
    found = regex.search(pattern, text.translate(_DIGITS)) if pattern else None
    start, end = found.span() if found else (len(text), len(text))
    return text[:start], text[start:end], text[end:]
