"""The fictional state's documents, with the chunks, postings and vectors that indexing leaves."""

import hashlib
from collections.abc import Iterable, Iterator
from datetime import timedelta
from random import Random

import numpy as np
from django.db import connection
from django.db.models import Model
from django.utils import timezone
from numpy.typing import NDArray

from canonical.benchmarks.loading import indexes_deferred
from canonical.benchmarks.sizes import Size
from canonical.models import Project
from canonical.services.bulk import ids_reserve, rows_copy
from documents.benchmarks.meanings import Space
from documents.benchmarks.policy import resolutions_generate
from documents.benchmarks.prose import TOPICS, WORDS_IN_A_CHUNK, Vocabulary
from documents.models.library import Chunk, Document, Embedding, Page, Posting
from documents.parsers.kinds import GENERAL_TYPES, MAHARASHTRA, TEXT, DocType, Reading

PAGES_IN_A_DOCUMENT = 4
CHUNKS_ON_A_PAGE = 2
CHUNKS_IN_A_DOCUMENT = PAGES_IN_A_DOCUMENT * CHUNKS_ON_A_PAGE
# Each type's share of the library in percent, and the topics that it mostly keeps to.
KINDS = {
    DocType.GR: (30, range(12, 17)),
    DocType.RULING: (25, range(12)),
    DocType.QUARTERLY_REPORT: (20, range(17, 20)),
    DocType.FORM_B: (11, range(5, 11)),
    DocType.TITLE_REPORT: (10, range(10, 11)),
    DocType.CIRCULAR: (3, range(20)),
    DocType.ACT: (1, range(20)),
}
_BATCH = 10_000


def library(size: Size) -> None:
    random, chance = Random("library"), np.random.default_rng(size.chunks)
    kinds = random.choices(
        list(KINDS), [share for share, _ in KINDS.values()], k=size.chunks // CHUNKS_IN_A_DOCUMENT
    )
    every = range(len(TOPICS))
    topics = np.array(
        [random.choice(KINDS[k][1] if random.random() < 0.9 else every) for k in kinds]
    )
    documents = _documents(kinds, topics, random)
    vocabulary = Vocabulary.made()
    words = vocabulary.drawn(topics.repeat(CHUNKS_IN_A_DOCUMENT), chance)
    texts = [vocabulary.text(row) for row in words]
    with indexes_deferred(Page, Chunk, Posting, Embedding):
        chunk_ids = np.array(_chunks(documents, texts))
        _copy(Posting, "term, chunk_id, count", _postings(chunk_ids, words, vocabulary))
        _copy(Embedding, "chunk_id, model, vector", _embeddings(chunk_ids, topics, chance))
    resolutions_generate(
        texts={
            document: texts[at * CHUNKS_IN_A_DOCUMENT : (at + 1) * CHUNKS_IN_A_DOCUMENT]
            for at, document in enumerate(documents)
            if document.doc_type == DocType.GR
        }
    )


def _documents(kinds: list[DocType], topics: NDArray[np.int64], random: Random) -> list[Document]:
    today = timezone.localdate()
    documents = Document.objects.bulk_create(
        (
            Document(
                title=f"Fictional {kind.replace('_', ' ')} {serial} on {TOPICS[topic]}",
                doc_type=kind.value,
                language="en",
                jurisdiction=MAHARASHTRA,
                date=today - timedelta(days=random.randint(1, 1_800)),
                reference=f"GR 1999{serial:014}" if kind == DocType.GR else "",
                file_name=f"fictional-{serial}.txt",
                media_type=TEXT,
                sha256=hashlib.sha256(f"fictional {serial}".encode()).hexdigest(),
            )
            for serial, (kind, topic) in enumerate(zip(kinds, topics, strict=True))
        ),
        batch_size=2_000,
    )
    projects = list(Project.objects.order_by("pk").values_list("pk", flat=True))
    papers = [each.pk for each in documents if each.doc_type not in GENERAL_TYPES]
    # A tenth of all projects have their papers imported, a few each.
    owners = random.choices(random.sample(projects, len(projects) // 10), k=len(papers))
    rows_copy(
        model=Document.entities.through,
        columns=("document_id", "entity_id"),
        rows=zip(papers, owners, strict=True),
    )
    return documents


def _chunks(documents: list[Document], texts: list[str]) -> list[int]:
    page_ids = ids_reserve(model=Page, count=len(texts) // CHUNKS_ON_A_PAGE)
    chunk_ids = ids_reserve(model=Chunk, count=len(texts))
    pages, chunks = [], []
    for at, page_id in enumerate(page_ids):
        document, number = divmod(at, PAGES_IN_A_DOCUMENT)
        own = range(at * CHUNKS_ON_A_PAGE, (at + 1) * CHUNKS_ON_A_PAGE)
        text = ""
        for index in own:
            where = (chunk_ids[index], documents[document].pk, page_id, len(text))
            chunks.append((*where, texts[index], "", True, WORDS_IN_A_CHUNK))
            text += f"{texts[index]}\n"
        pages.append((page_id, documents[document].pk, number + 1, text, Reading.TEXT, 1, False))
    read = ("number", "text", "reading", "confidence", "is_masked")
    rows_copy(model=Page, columns=("id", "document_id", *read), rows=pages)
    cut = ("start", "text", "context", "is_english", "length")
    rows_copy(model=Chunk, columns=("id", "document_id", "page_id", *cut), rows=chunks)
    return chunk_ids


def _postings(
    chunk_ids: NDArray[np.int64], words: NDArray[np.int32], vocabulary: Vocabulary
) -> Iterator[bytes]:
    terms, term_of = np.unique(vocabulary.terms, return_inverse=True)
    pairs = term_of[words] * len(chunk_ids) + np.arange(len(chunk_ids))[:, None]
    distinct, counts = np.unique(pairs, return_counts=True)
    edges = np.searchsorted(distinct, np.arange(len(terms) + 1) * len(chunk_ids))
    for term, start, end in zip(terms, edges, edges[1:], strict=False):
        held = chunk_ids[distinct[start:end] % len(chunk_ids)]
        yield _rows(
            _each(term.encode(), end - start), held.astype(">i8"), counts[start:end].astype(">i2")
        )


def _embeddings(
    chunk_ids: NDArray[np.int64], topics: NDArray[np.int64], chance: np.random.Generator
) -> Iterator[bytes]:
    space = Space.made()
    documents = space.documents(topics, chance)
    for start in range(0, len(chunk_ids), _BATCH):
        at = np.arange(start, min(start + _BATCH, len(chunk_ids)))
        vectors = space.chunks(documents[at // CHUNKS_IN_A_DOCUMENT], chance).astype(">f4")
        header = _each(np.array([vectors.shape[1], 0], ">i2").tobytes(), len(at))
        packed = np.hstack([header, vectors.view(np.uint8)])
        yield _rows(chunk_ids[at].astype(">i8"), _each(space.model.encode(), len(at)), packed)


def _each(value: bytes, count: int) -> NDArray[np.uint8]:
    return np.broadcast_to(np.frombuffer(value, np.uint8), (count, len(value)))


def _rows(*columns: NDArray[np.generic]) -> bytes:
    """Rows in COPY's binary form, from big-endian columns of one width each."""
    count = len(columns[0])
    parts = [_each(len(columns).to_bytes(2), count)]
    for column in columns:
        cells = (column[:, None] if column.ndim == 1 else column).view(np.uint8)
        parts += [_each(cells.shape[1].to_bytes(4), count), cells]
    return np.hstack(parts).tobytes()


def _copy(model: type[Model], columns: str, blocks: Iterable[bytes]) -> None:
    statement = f"COPY {model._meta.db_table} ({columns}) FROM STDIN (FORMAT binary)"
    with connection.cursor() as cursor, cursor.copy(statement) as copy:
        copy.write(b"PGCOPY\n\xff\r\n\0" + bytes(8))
        for block in blocks:
            copy.write(block)
        copy.write(b"\xff\xff")


STORE_PARTS = (library,)
