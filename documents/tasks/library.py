from datetime import timedelta

from celery import shared_task

from documents.services.embeddings import chunks_embed_if_able
from documents.services.extraction import documents_ocr_retry
from proppie.holds import held

# Shorter than the time between sweeps, so that they never pile up or starve other tasks.
SWEEP_SECONDS = 40


@shared_task(expires=60)
def embeddings_sweep() -> None:
    """Finds its own work, so nothing is lost if no worker ran when a document was stored."""
    with held("embeddings") as is_ours:
        if is_ours:
            chunks_embed_if_able(seconds=SWEEP_SECONDS)


@shared_task(expires=3600)
def ocr_sweep() -> None:
    documents_ocr_retry()


SCHEDULE = [(embeddings_sweep, timedelta(minutes=1)), (ocr_sweep, timedelta(hours=1))]
