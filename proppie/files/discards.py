"""Deletions that outlast an outage of the file store."""

import logging
from collections.abc import Iterable
from functools import partial

from django.core.files.storage import default_storage
from django.db import transaction

from proppie.models import Discard
from proppie.outages import FileStoreError

logger = logging.getLogger(__name__)


def files_discard(*, names: Iterable[str]) -> None:
    """Delete them once this transaction commits, or as soon after as the store allows.

    Only for a name that will never be used again.
    """
    if noted := Discard.objects.bulk_create(Discard(name=name) for name in names if name):
        transaction.on_commit(partial(discards_delete, discards=noted))


def discards_delete(*, discards: Iterable[Discard]) -> None:
    try:
        for discard in discards:
            default_storage.delete(discard.name)
            discard.delete()
    except FileStoreError as error:
        logger.warning("Files wait to be deleted: %s", error)
