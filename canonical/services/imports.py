"""Import files. Each is parsed first, then stored whole or not at all."""

import hashlib
import logging
import os
import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from datetime import date
from pathlib import Path

from django.db import DataError, transaction
from django.utils import timezone

from audit.log import event_record
from canonical.importing import (
    Batch,
    FileRefusedError,
    Importer,
    ImportOptions,
    ImportReport,
    Incoming,
    Parsed,
)
from canonical.importing.detection import parts_of
from canonical.importing.download import download, is_url, public_url, url_file_name
from canonical.importing.incoming import Progress, check_file_size, no_progress, read_bounded
from canonical.importing.options import options_beside
from canonical.models import Observation, Source, SourceFile
from canonical.parsing.decoding import unwrap
from canonical.services.bulk import statistics_refresh
from canonical.services.refresh import store_refresh
from canonical.services.sources import raw_files_discard, source_ensure, source_name
from canonical.services.store import store_lock
from proppie.outages import OUTAGES
from proppie.text import normalise

logger = logging.getLogger(__name__)

_ROWS_THAT_SHIFT_PLANS = 5000
_NOT_DATA = re.compile(
    r"(readme|licen[cs]e)(\.\w+)?|import\.toml|thumbs\.db|desktop\.ini|__macosx|(\.|~\$).*",
    re.IGNORECASE,
)


def bytes_import(
    *,
    name: str,
    data: bytes,
    actor: str,
    options: ImportOptions | None = None,
    url: str = "",
    progress: Progress = no_progress,
) -> ImportReport:
    """Import one file's content. A bad file gives a report with status "refused"."""
    file = Incoming(name, data, options or ImportOptions(), url=url, progress=progress)
    return _import(file, actor)


def locations_import(
    *,
    locations: Iterable[str],
    actor: str,
    options: ImportOptions | None = None,
    progress: Progress = no_progress,
) -> Iterator[ImportReport]:
    """Import files, folders and URLs one by one, as the result is iterated."""
    options = options or ImportOptions()
    claimed: set[Path] = set()
    for location in locations:
        if is_url(location):
            yield _url_import(location, options, progress, actor)
            continue
        given = Path(location).expanduser().absolute()
        is_folder = given.is_dir()
        paths = list(files_under(given)) if is_folder else [given]
        if not paths:
            yield _refused(location, "The folder holds no file to import.", actor)
        for path in paths:
            if path.resolve() in claimed or (path.is_file() and _NOT_DATA.fullmatch(path.name)):
                continue
            progress(f"Opening {path.name}", 0, 0)
            try:
                beside = options_beside(path, root=given if is_folder else given.parent)
                file = Incoming(path.name, read_bounded(path), options.over(beside), path)
            except FileRefusedError as error:
                yield _refused(path.name, str(error), actor)
            else:
                yield _import(replace(file, progress=progress, claimed=claimed), actor)


def files_under(folder: Path) -> Iterator[Path]:
    """A folder's own files come before its subfolders', so that an index can claim those."""
    for parent, folders, names in os.walk(folder):
        folders[:] = sorted(name for name in folders if not _NOT_DATA.fullmatch(name))
        paths = (Path(parent, name) for name in sorted(names) if not _NOT_DATA.fullmatch(name))
        files = (path for path in paths if path.is_file())
        yield from sorted(files, key=lambda path: path.stem.lower() != "index")


def _url_import(url: str, options: ImportOptions, progress: Progress, actor: str) -> ImportReport:
    progress(f"Downloading {public_url(url)}", 0, 0)
    try:
        data = download(url)
    except FileRefusedError as error:
        return _refused(public_url(url), str(error), actor)
    file = Incoming(url_file_name(url), data, options, url=public_url(url), progress=progress)
    return _import(file, actor)


def _import(file: Incoming, actor: str) -> ImportReport:
    report = ImportReport(normalise(file.name))
    batches: list[Batch] = []
    claimed_before = set(file.claimed)
    try:
        check_file_size(len(file.data))
        file = replace(file, data=unwrap(file.data))
        if not file.data.strip():
            raise FileRefusedError("The file is empty.")
        parts = parts_of(file, report)
        report.kind = ", ".join(dict.fromkeys(importer.kind for importer, _ in parts))
        read = [
            (importer, part, importer.parse(part, report))
            for importer, part in parts
            if not (importer.skips_seen_bytes and _was_seen(importer, part, report))
        ]
        with transaction.atomic():
            store_lock()
            file.progress("Storing", 0, 0)
            for importer, part, parsed in read:
                _store(importer, part, parsed, report, batches)
            if any(batch.saved or batch.touched for batch in batches) or +report.added:
                report.status = "imported"
                file.progress("Linking", 0, 0)
                store_refresh(
                    kinds=(batch.kind for batch in batches),
                    entity_ids=(entity_id for batch in batches for entity_id in batch.touched),
                )
            _log(report, actor, sha256=hashlib.sha256(file.data).hexdigest())
            if report.rows_added >= _ROWS_THAT_SHIFT_PLANS:
                statistics_refresh()
        return report
    except FileRefusedError as error:
        report.refuse(str(error))
    except DataError as error:
        report.refuse(f"A value does not fit the store: {str(error).splitlines()[0]}.")
    except OUTAGES:
        raise
    except Exception as error:
        # A fault that one file meets must not stop the files after it.
        logger.exception("Importing %s failed", file.name)
        report.refuse(f"PropPie failed on it ({type(error).__name__}); the log has the detail.")
    file.claimed.intersection_update(claimed_before)
    with transaction.atomic():
        if saved := [kept.raw.name for batch in batches for kept in batch.saved]:
            store_lock()
            raw_files_discard(names=saved)
        _log(report, actor)
    return report


def _store(
    importer: Importer, file: Incoming, parsed: Parsed, report: ImportReport, batches: list[Batch]
) -> None:
    # Asked again, since another import may have stored the same bytes while this one parsed.
    if importer.skips_seen_bytes and _was_seen(importer, file, report):
        return
    options = file.options
    name = options.source or importer.default_source
    ranks_before = dict(Source.objects.values_list("pk", "kind"))
    source = source_ensure(
        name=name,
        kind=options.source_kind or importer.source_kind,
        url=importer.source_url if name == importer.default_source else "",
        demo=options.demo,
    )
    if not options.source:
        report.note(f"Assumed that the source is {source.name}; --source changes that.")
    as_of = options.as_of or _assumed_date(parsed, source.pk, report)
    report.source, report.as_of = source.name, as_of
    batches.append(Batch(file, parsed, importer.kind, source, as_of, report))
    if ranks_before.get(source.pk, source.kind) != source.kind:
        # What the source said before now ranks higher, so its current values may change.
        said = Observation.objects.filter(source=source).values_list("entity_id", flat=True)
        batches[-1].touched.update(said.distinct())
    importer.store(parsed, batches[-1])


def _assumed_date(parsed: Parsed, source_id: int, report: ImportReport) -> date:
    twins = SourceFile.objects.filter(source_id=source_id, digest=parsed.digest).exclude(digest="")
    if twin := twins.order_by("as_of").last():
        as_of, why = twin.as_of, f"the date of {twin.name}, which has the same rows"
    elif parsed.latest:
        as_of, why = parsed.latest, "its latest entry"
    else:
        as_of, why = timezone.localdate(), "today, since nothing in it is dated"
    report.note(f"Assumed that it is as of {as_of}, {why}; --as-of changes that.")
    return as_of


def _was_seen(importer: Importer, file: Incoming, report: ImportReport) -> bool:
    name = source_name(name=file.options.source or importer.default_source, demo=file.options.demo)
    seen = SourceFile.objects.filter(
        sha256=hashlib.sha256(file.data).hexdigest(), kind=importer.kind, source__name__iexact=name
    ).first()
    if seen:
        report.source, report.as_of = name, seen.as_of
    return seen is not None


def _refused(name: str, cause: str, actor: str) -> ImportReport:
    report = ImportReport(normalise(name))
    report.refuse(cause)
    _log(report, actor)
    return report


def _log(report: ImportReport, actor: str, sha256: str = "") -> None:
    event_record(
        f"canonical.import.{report.status}",
        actor=actor,
        ok=report.status != "refused",
        inputs={"name": report.name, "source": report.source, "as_of": report.as_of},
        outputs={"error": report.error, "notes": report.notes, "added": dict(+report.added)},
        details={
            "kind": report.kind,
            "sha256": sha256,
            "rows_added": report.rows_added,
            "rows_rejected": len(report.rejected),
        },
    )
