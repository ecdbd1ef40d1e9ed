from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from audit.models import Entry
from documents.checks import embeddings_setting
from documents.embedders import EmbedderUnavailableError
from documents.models.library import Document, Embedding
from documents.search.question import question_read
from documents.search.ranking import Method, chunks_rank
from documents.services.embeddings import BATCH, chunks_embed
from documents.tasks.library import embeddings_sweep
from documents.tools.rag import rag
from tests.documents.papers import ACT, stored

pytestmark = pytest.mark.django_db


def best_page(query, method=Method.BOTH):
    hits = chunks_rank(question_read(query), Document.objects.all(), limit=1, method=method)
    return hits[0].chunk.page.number if hits else None


def test_the_sweep_adds_meaning_to_a_search_that_worked_by_words(embeddings_server):
    stored(ACT)
    assert (best_page("structural defect"), best_page("dawdles")) == (3, None)
    embeddings_sweep.delay()
    assert best_page("dawdles") == 2


def test_text_is_redacted_before_it_leaves_and_the_call_is_logged(embeddings_server):
    stored(ACT, title="Papers of ABCPE1234F")
    chunks_embed()
    rag({"query": "delay, call +91 98765 43210"})
    sent = " ".join(embeddings_server.inputs).upper()
    assert "DELAY" in sent
    assert not [secret for secret in ("ABCPE", "98765") if secret in sent]
    assert Entry.objects.filter(action="model.embedded").count() == 2


def test_a_change_of_model_mixes_no_vectors_and_drops_the_old_ones_last(
    embeddings_server, settings
):
    stored(ACT)
    stored("\f".join(f"Spare clause on {'x' * n}yards." for n in range(BATCH)))
    total = chunks_embed()
    settings.EMBEDDINGS = "openai:large"
    assert chunks_embed(seconds=0) == BATCH
    assert Embedding.objects.count() == total + BATCH
    assert best_page("dawdles") == 2
    chunks_embed()
    assert list(Embedding.objects.values_list("model", flat=True)) == ["openai:large"] * total


def test_search_goes_on_by_words_when_the_provider_fails(embeddings_server):
    stored(ACT)
    chunks_embed()
    embeddings_server.status = 500
    assert best_page("structural defect") == 3


def test_a_missing_model_is_reported_and_loses_nothing(settings, tmp_path):
    settings.EMBEDDINGS = f"local:{tmp_path}"
    stored(ACT)
    embeddings_sweep.delay()
    with pytest.raises(CommandError, match="holds no ONNX model"):
        call_command("finish_documents", stdout=StringIO())
    assert best_page("structural defect") == 3


def test_a_misspelt_setting_fails_the_system_check(settings):
    settings.EMBEDDINGS = "opnai:large"
    assert [message.id for message in embeddings_setting()] == ["documents.E001"]


def test_the_default_model_finds_a_paraphrase(settings):
    settings.EMBEDDINGS = "local:Xenova/all-MiniLM-L6-v2"
    stored(ACT)
    try:
        chunks_embed()
    except EmbedderUnavailableError as error:
        pytest.skip(f"the model could not be downloaded: {error}")
    assert best_page("flaws in the masonry must be mended", Method.VECTORS) == 3
