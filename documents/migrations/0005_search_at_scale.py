from django.contrib.postgres.indexes import OpClass
from django.db import migrations, models
from django.db.models.functions import Cast
from django.db.models.lookups import Exact
from pgvector.django import HalfVectorField, HnswIndex

from canonical.stamps import stamped

SIZE = models.Func("vector", function="vector_dims", output_field=models.IntegerField())
POSTING_KEY = (
    "ALTER TABLE documents_posting DROP CONSTRAINT documents_posting_pkey, "
    "ADD PRIMARY KEY (term, chunk_id)"
)


class Migration(migrations.Migration):
    dependencies = [("canonical", "0011_stamps"), ("documents", "0004_papers")]

    operations = [
        *(
            migrations.AddIndex(
                model_name="embedding",
                index=HnswIndex(
                    OpClass(
                        Cast("vector", HalfVectorField(dimensions=dimensions)),
                        name="halfvec_cosine_ops",
                    ),
                    condition=models.Q(Exact(SIZE, dimensions)),
                    name=f"embedding_nearness_{dimensions}",
                ),
            )
            for dimensions in (384, 768, 1024, 1536, 3072)
        ),
        # A term's postings lie all over the table, and side by side in the index.
        migrations.RunSQL(f"{POSTING_KEY} INCLUDE (count)", POSTING_KEY),
        stamped("documents_chunk", "documents_document", "documents_posting"),
    ]
