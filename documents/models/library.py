import re
from textwrap import shorten

from django.contrib.postgres.fields import ArrayField
from django.contrib.postgres.indexes import OpClass
from django.db import models
from django.db.models.functions import Cast
from django.db.models.lookups import Exact
from pgvector.django import HalfVectorField, HnswIndex, VectorField

from canonical.models import Entity, SourceFile
from documents.parsers.kinds import GENERAL_TYPES, LONGEST_TERM, PDF, DocType, Reading
from proppie.facts import Subject

# The sizes of common models' vectors. One of any other size is searched exactly.
INDEXED_DIMENSIONS = (384, 768, 1024, 1536, 3072)


class DocumentQuerySet(models.QuerySet["Document"]):
    def visible_to(self, owner: object) -> "DocumentQuerySet":
        """Public documents, and the private papers of this one user, if there is one."""
        public = models.Q(owner=None)
        return self.filter(public | models.Q(owner=owner) if owner else public)


class Document(models.Model):
    """A file and what it says of itself. Its bytes can name people, so they are encrypted."""

    title = models.CharField(max_length=600)
    doc_type = models.CharField(
        "type", max_length=20, choices=[(kind.value, kind.value) for kind in DocType], db_index=True
    )
    language = models.CharField(max_length=2, help_text="en, mr or hi.")
    jurisdiction = models.CharField(
        max_length=60, blank=True, help_text="India, or a state. Empty if the text does not say."
    )
    is_draft = models.BooleanField(default=False)
    is_machine_translated = models.BooleanField(default=False)
    is_demo = models.BooleanField(default=False)
    date = models.DateField(null=True, blank=True)
    source_url = models.URLField(max_length=600, blank=True)
    reference = models.CharField(max_length=60, blank=True, help_text="Like Circular 51/2025.")
    amends = ArrayField(
        models.CharField(max_length=60),
        default=list,
        blank=True,
        help_text="The references of the orders that this one says it changes.",
    )
    stated = ArrayField(
        models.CharField(max_length=30),
        default=list,
        editable=False,
        help_text="The fields that someone gave. Reading the file again leaves them alone.",
    )
    entities = models.ManyToManyField(Entity, related_name="documents", blank=True)
    owner = models.UUIDField(
        null=True, blank=True, db_index=True, help_text="Set on a buyer's private papers."
    )
    file_name = models.CharField(max_length=255)
    media_type = models.CharField(max_length=40)
    sha256 = models.CharField(max_length=64)
    original = models.FileField(upload_to="documents/", max_length=200)
    source_file = models.OneToOneField(
        SourceFile,
        models.CASCADE,
        null=True,
        blank=True,
        related_name="document",
        help_text="Holds the records of what was extracted. A record's line is its page.",
    )
    stored_at = models.DateTimeField(auto_now_add=True)

    objects = DocumentQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["sha256", "owner"], nulls_distinct=False, name="document_once"
            )
        ]
        # Every search first asks whether it names something fictional.
        indexes = [
            models.Index(fields=["id"], condition=models.Q(is_demo=True), name="document_fictional")
        ]

    def __str__(self) -> str:
        return self.title

    @property
    def short_title(self) -> str:
        """Without an act's long aside in brackets, whose words would match every question."""
        return re.sub(r" ?\([^()]{25,}\)", "", self.title)

    @property
    def cited_title(self) -> str:
        return shorten(self.title, 120, placeholder="…")

    @property
    def has_public_pictures(self) -> bool:
        """Whether its pages may be shown as printed: it is a PDF that an authority published."""
        is_published = self.doc_type in GENERAL_TYPES or self.doc_type == DocType.CERTIFICATE
        return is_published and self.media_type == PDF and self.owner is None

    @property
    def subject(self) -> Subject:
        return Subject(name=self.cited_title, kind="document", key=f"document:{self.pk}")


class Page(models.Model):
    document = models.ForeignKey(Document, models.CASCADE, related_name="pages", db_index=False)
    number = models.PositiveIntegerField(help_text="From 1.")
    text = models.TextField(blank=True, help_text="With people's details masked.")
    reading = models.CharField(
        max_length=12, choices=[(way.value, way.value) for way in Reading], db_index=True
    )
    confidence = models.FloatField(default=1.0, help_text="How sure OCR was, from 0 to 1.")
    is_masked = models.BooleanField(default=False, help_text="If so, its image is not shown.")

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["document", "number"], name="page_once")]

    def __str__(self) -> str:
        return f"{self.document}, page {self.number}"


class Chunk(models.Model):
    """A run of one page's text: the unit that is searched."""

    document = models.ForeignKey(Document, models.CASCADE, related_name="chunks")
    page = models.ForeignKey(Page, models.CASCADE, related_name="chunks")
    start = models.PositiveIntegerField(help_text="Where in its page's text it begins.")
    text = models.TextField()
    context = models.TextField(
        blank=True, help_text="The heading that it falls under. Searched, but never quoted."
    )
    is_english = models.BooleanField(default=True)
    length = models.PositiveIntegerField(help_text="In terms, for BM25.")

    def __str__(self) -> str:
        return self.text[:60]


class Posting(models.Model):
    """How often a term occurs in a chunk: the inverted index that BM25 reads."""

    pk = models.CompositePrimaryKey("term", "chunk_id")
    # Byte order lets the primary key serve prefix searches. A migration has it carry `count` too.
    term = models.CharField(max_length=LONGEST_TERM, db_collation="C")
    chunk = models.ForeignKey(Chunk, models.CASCADE, related_name="postings")
    count = models.PositiveSmallIntegerField()

    def __str__(self) -> str:
        return self.term


def _nearness_index(dimensions: int) -> HnswIndex:
    """An index takes vectors of one size. At half precision it is half as large."""
    size = models.Func("vector", function="vector_dims", output_field=models.IntegerField())
    return HnswIndex(
        OpClass(Cast("vector", HalfVectorField(dimensions=dimensions)), name="halfvec_cosine_ops"),
        condition=models.Q(Exact(size, dimensions)),
        name=f"embedding_nearness_{dimensions}",
    )


class Embedding(models.Model):
    """A chunk's vector under one model. Vectors of two models are never compared."""

    chunk = models.ForeignKey(Chunk, models.CASCADE, related_name="embeddings", db_index=False)
    model = models.CharField(max_length=120)
    vector = VectorField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["chunk", "model"], name="embedding_once")]
        indexes = [_nearness_index(dimensions) for dimensions in INDEXED_DIMENSIONS]

    def __str__(self) -> str:
        return f"{self.model} of chunk {self.chunk_id}"
