"""Imports that staff start in the admin, and a worker runs."""

import logging
from functools import partial
from typing import Any
from uuid import uuid4

from django.core.cache import cache
from django.core.files.base import ContentFile
from django.db import transaction
from django.db.models import QuerySet

from audit.log import event_record
from canonical.importing import ImportOptions, ImportReport
from canonical.models import Upload
from canonical.services.imports import bytes_import
from compliance.models import User
from proppie.encryption import decrypt, encrypt
from proppie.files.discards import files_discard
from proppie.outages import FileStoreError
from proppie.text import normalise
from proppie.work import MOST_ATTEMPTS, attempted, task_send

_PROGRESS_SECONDS = 3600

logger = logging.getLogger(__name__)


def upload_create(*, name: str, data: bytes, options: ImportOptions, actor: User) -> Upload:
    from canonical.tasks.uploads import upload_import

    upload = Upload.objects.create(
        name=normalise(name)[-255:],
        staged=ContentFile(encrypt(data), name=uuid4().hex),
        options=options.model_dump(mode="json", exclude_defaults=True),
        sent_by=actor,
    )
    transaction.on_commit(partial(task_send, upload_import, upload.pk))
    return upload


def uploads_unfinished() -> QuerySet[Upload]:
    return Upload.objects.filter(status__in=[Upload.Status.WAITING, Upload.Status.RUNNING])


def upload_run(*, upload_id: int) -> None:
    """Safe to repeat, as after a worker dies: an import is atomic and adds nothing twice."""
    row = uploads_unfinished().filter(pk=upload_id)
    try:
        with attempted(uploads_unfinished(), upload_id) as upload:
            if upload is None:
                return
            row.update(status=Upload.Status.RUNNING, report={})
            report = _import(upload) if upload.attempts < MOST_ATTEMPTS else _given_up(upload)
            with transaction.atomic():
                if row.update(status=report.status, report=report.as_json(), staged=""):
                    files_discard(names=[upload.staged.name or ""])
    except FileStoreError as error:
        logger.warning("Upload %s waits: %s", upload_id, error)
        row.update(status=Upload.Status.WAITING, report={"delay": error.strerror})


def _given_up(upload: Upload) -> ImportReport:
    report = ImportReport(upload.name)
    report.refuse(f"Its import was cut short {MOST_ATTEMPTS} times, perhaps for want of memory.")
    event_record(
        "canonical.import.refused",
        actor=_actor_of(upload),
        ok=False,
        inputs={"name": upload.name},
        outputs={"error": report.error},
    )
    return report


def _import(upload: Upload) -> ImportReport:
    # The import's transaction hides its writes until the end, so progress goes by the cache.
    def progress(stage: str, done: int, total: int) -> None:
        state = {"stage": stage, "done": done, "total": total}
        cache.set(_progress_key(upload), state, _PROGRESS_SECONDS)

    with upload.staged.open("rb") as staged:
        data = decrypt(staged.read())
    return bytes_import(
        name=upload.name,
        data=data,
        options=ImportOptions(**upload.options),
        actor=_actor_of(upload),
        progress=progress,
    )


def _actor_of(upload: Upload) -> str:
    return upload.sent_by.actor if upload.sent_by else "system"


def upload_progress(*, upload: Upload) -> dict[str, Any]:
    return cache.get(_progress_key(upload), {})


def _progress_key(upload: Upload) -> str:
    return f"upload-progress:{upload.pk}"
