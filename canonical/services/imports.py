"""Import files. Each is parsed first, then stored whole or not at all."""

import logging
import os
import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path

from django.db import DataError, transaction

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
from canonical.importing.dating import dating_of, outranking_note
from canonical.importing.detection import parts_of
from canonical.importing.download import download, is_url, public_url, url_file_name
from canonical.importing.incoming import Progress, content_read, no_progress
from canonical.importing.options import options_beside
from canonical.models import Observation, Source, SourceFile
from canonical.parsing import limits
from canonical.parsing.archives import unwrap
from canonical.parsing.content import Content, check_bytes
from canonical.parsing.errors import NO_ROOM, is_disk_full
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
    file = Incoming(name, Content.of(data), options or ImportOptions(), url=url, progress=progress)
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
                content = content_read(path, most=limits.STREAMED_BYTES)
                file = Incoming(path.name, content, options.over(beside), path)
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
        content = Content.of(download(url))
    except FileRefusedError as error:
        return _refused(public_url(url), str(error), actor)
    file = Incoming(url_file_name(url), content, options, url=public_url(url), progress=progress)
    return _import(file, actor)


def _import(file: Incoming, actor: str) -> ImportReport:
    report = ImportReport(normalise(file.name))
    batches: list[Batch] = []
    claimed_before = set(file.claimed)
    try:
        most = limits.STREAMED_BYTES if file.path else limits.FILE_BYTES
        check_bytes(file.content.size, most=most)
        file = replace(file, content=unwrap(file.content, most=most))
        if file.content.is_blank:
            raise FileRefusedError("The file is empty.")
        parts = parts_of(file, report)
        report.kind = ", ".join(dict.fromkeys(importer.kind for importer, _ in parts))
        read = [
            (importer, part, importer.parse(part, report))
            for importer, part in parts
            if not (importer.skips_seen_bytes and _was_seen(importer, part, report))
        ]
        sha256 = file.content.sha256
        with transaction.atomic():
            store_lock()
            file.progress("Storing", 0, 0)
            for importer, part, parsed in read:
                _store(importer, part, parsed, report, batches)
            if any(batch.saved or batch.touched for batch in batches) or +report.added:
                report.status = "imported"
                file.progress("Linking", 0, 0)
                if report.rows_added >= _ROWS_THAT_SHIFT_PLANS:
                    statistics_refresh()
                raised = ["source" for batch in batches if batch.has_raised_source]
                store_refresh(
                    kinds=(*raised, *(batch.kind for batch in batches)),
                    entity_ids=(entity_id for batch in batches for entity_id in batch.touched),
                )
            _log(report, actor, sha256=sha256)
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
        fault = f"PropPie failed on it ({type(error).__name__}); the log has the detail."
        report.refuse(NO_ROOM if is_disk_full(error) else fault)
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
    as_of, is_dated = (options.as_of, True) if options.as_of else dating_of(parsed, source, report)
    report.source, report.as_of = source.name, as_of
    batches.append(Batch(file, parsed, importer.kind, source, as_of, report, is_dated))
    if ranks_before.get(source.pk, source.kind) != source.kind:
        # What the source said before now ranks higher, so its current values may change.
        said = Observation.objects.filter(source=source).values_list("entity_id", flat=True)
        batches[-1].touched.update(said.distinct())
        batches[-1].has_raised_source = True
    importer.store(parsed, batches[-1])
    if not is_dated:
        outranking_note(batches[-1])


def _was_seen(importer: Importer, file: Incoming, report: ImportReport) -> bool:
    name = source_name(name=file.options.source or importer.default_source, demo=file.options.demo)
    seen = SourceFile.objects.filter(
        sha256=file.content.sha256, kind=importer.kind, source__name__iexact=name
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
            "rows_rejected": report.rows_rejected,
        },
    )
