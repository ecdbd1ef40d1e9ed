"""Make a document searchable by its words."""

from collections import Counter
from itertools import chain

from canonical.services.bulk import rows_copy
from documents.models.library import Chunk, Document, Posting
from documents.parsers.chunks import pages_cut
from documents.parsers.identity import language_of
from documents.parsers.kinds import DocType
from documents.parsers.sounds import skeleton
from documents.selectors.terms import SKELETON, landmarks_in, terms_of
from proppie.text import words

# Enough of a title to say what a chunk belongs to, without drowning the chunk's own words.
TITLE_WORDS = 24


def document_index(*, document: Document) -> None:
    """Replace the document's chunks and their postings."""
    document.chunks.all().delete()
    pages = list(document.pages.all())
    cuts = list(pages_cut([page.text for page in pages]))
    title = words(document.short_title)[:TITLE_WORDS]
    word_lists = [title + words(f"{cut.context} {cut.text}") for cut in cuts]
    terms = terms_of(chain.from_iterable(word_lists))
    counts = [Counter(terms[word] for word in found if word in terms) for found in word_lists]
    chunks = Chunk.objects.bulk_create(
        Chunk(
            document=document,
            page=pages[cut.page_index],
            start=cut.start,
            text=cut.text,
            context=cut.context,
            is_english=language_of(cut.text) == "en",
            length=counted.total(),
        )
        for cut, counted in zip(cuts, counts, strict=True)
    )
    # These let a name typed in Devanagari find a title written in English.
    skeletons = {SKELETON + key for word in title if word.isascii() and (key := skeleton(word))}
    is_law = document.doc_type in {DocType.ACT, DocType.RULES}
    law = ["", *(terms[word] for word in title if word in terms)] if is_law else []
    postings = (
        (term, chunk.pk, count)
        for chunk, counted in zip(chunks, counts, strict=True)
        for term, count in (
            counted + Counter(skeletons | landmarks_in(chunk.text, terms, law=law))
        ).items()
    )
    rows_copy(model=Posting, columns=("term", "chunk_id", "count"), rows=postings)
