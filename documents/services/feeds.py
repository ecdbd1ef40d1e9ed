"""Run feeds. Each goes through the ordinary import, so a feed can carry any kind of file."""

import hashlib
import logging
import time
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import groupby
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from django.db.models import F, Q, QuerySet
from django.utils import timezone

from audit.log import event_record
from canonical.importing import FileRefusedError, ImportOptions, ImportReport, Incoming
from canonical.importing.download import download, fetch, is_url, public_url, url_file_name
from canonical.importing.options import options_beside
from canonical.parsing.content import Content
from canonical.services.imports import bytes_import, files_under, locations_import
from documents.importers.resolutions import PORTAL
from documents.models.feeds import Feed
from documents.models.resolutions import Resolution
from documents.parsers.files import PDF, media_type_of
from documents.resolutions.codes import CODE
from proppie.holds import held

logger = logging.getLogger(__name__)

# No new file is begun after this long; what is left waits for the next run.
RUN_SECONDS = 30 * 60
PDFS_PER_RUN = 25
TRIES_PER_PDF = 3
_ERRORS_SHOWN = 10
_FEWEST_DATA_ROWS = 5


class CaptchaError(FileRefusedError):
    def __init__(self) -> None:
        super().__init__(
            "The site asks for a captcha, which PropPie never works around. "
            "Save its pages by hand to a folder, and point the feed at that."
        )


@dataclass
class _Run:
    feed: Feed
    deadline: float = field(default_factory=lambda: time.monotonic() + RUN_SECONDS)
    files: Counter[str] = field(default_factory=Counter)
    added: Counter[str] = field(default_factory=Counter)
    errors: list[str] = field(default_factory=list)

    @property
    def actor(self) -> str:
        return f"feed {self.feed.name}"

    @property
    def has_time(self) -> bool:
        return time.monotonic() < self.deadline

    def take(self, report: ImportReport) -> bool:
        self.files[report.status] += 1
        self.added += report.added + Counter({"rejected rows": report.rows_rejected})
        if report.error:
            self.errors.append(f"{report.name}: {report.error}")
        return not report.error


def feed_set(*, name: str, location: str, **settings: Any) -> Feed:
    """Add a feed, or replace its settings. Raises `ValidationError`."""
    feed = Feed.objects.filter(name=name).first() or Feed(name=name)
    feed.location = location if is_url(location) else str(Path(location).expanduser().absolute())
    for setting, value in settings.items():
        setattr(feed, setting, value)
    feed.full_clean()
    feed.save()
    return feed


def feeds_due() -> QuerySet[Feed]:
    is_due = Q(last_run_at=None) | Q(last_run_at__lte=timezone.now() - F("interval"))
    return Feed.objects.filter(is_due, is_active=True)


def feed_run(*, feed: Feed, only_if_due: bool = False) -> bool:
    """Run it and record how that went; a failure raises nothing. False if it did not run."""
    with held(f"feed:{feed.pk}") as is_alone:
        feeds = feeds_due() if only_if_due else Feed.objects.all()
        if not (is_alone and feeds.filter(pk=feed.pk).update(last_run_at=timezone.now())):
            return False
        feed.refresh_from_db()
        run = _Run(feed)
        try:
            _import(run)
        except FileRefusedError as error:
            run.errors.append(str(error))
        except Exception as error:
            logger.exception("The feed %s failed", feed.name)
            run.errors.append(f"PropPie failed on it ({type(error).__name__}); see the log.")
        _finish(run)
    return True


def _import(run: _Run) -> None:
    feed, options = run.feed, run.feed.import_options()
    settings = _digest(f"{feed.location} {options!r}".encode())
    if feed.seen.get("settings") != settings:
        feed.seen = {"settings": settings}
    (_url_import if is_url(feed.location) else _folder_import)(run, options)
    if feed.fetches_pdfs:
        _pdfs_import(run, options)


def _url_import(run: _Run, options: ImportOptions) -> None:
    url, seen = run.feed.location, run.feed.seen
    fetched = fetch(url, etag=seen.get("etag", ""), last_modified=seen.get("last_modified", ""))
    if fetched is None or _digest(fetched.data) == seen.get("digest"):
        run.files["unchanged"] += 1
    else:
        _refuse_captcha(fetched.data)
        report = bytes_import(
            name=url_file_name(url),
            data=fetched.data,
            actor=run.actor,
            options=options,
            url=public_url(url),
        )
        if not run.take(report):
            return
    if fetched:
        seen |= {"etag": fetched.etag, "last_modified": fetched.last_modified}
        seen["digest"] = _digest(fetched.data)


def _folder_import(run: _Run, options: ImportOptions) -> None:
    given = Path(run.feed.location)
    if not given.exists():
        raise FileRefusedError(f"{given} does not exist.")
    root, paths = (given, list(files_under(given))) if given.is_dir() else (given.parent, [given])
    before = run.feed.seen.get("files", {})
    settings = {path: options.over(options_beside(path, root=root)) for path in paths}
    marks = {path: _mark(path, settings[path]) for path in paths}
    seen = {str(path): marks[path] for path in paths if before.get(str(path)) == marks[path]}
    run.feed.seen["files"] = seen
    run.files["unchanged"] += len(seen)
    tried: list[Path] = []
    refused = set()

    def while_there_is_time(group: Iterator[Path]) -> Iterator[str]:
        for path in group:
            if not run.has_time:
                run.files["left for the next run"] += 1
                continue
            tried.append(path)
            yield str(path)

    changed = [path for path in paths if str(path) not in seen]
    for shared, group in groupby(changed, settings.get):
        locations = while_there_is_time(group)
        for report in locations_import(locations=locations, actor=run.actor, options=shared):
            if not run.take(report):
                refused.add(tried[-1])
    seen |= {str(path): marks[path] for path in tried if path not in refused}


def _pdfs_import(run: _Run, options: ImportOptions) -> None:
    """Only from the feed's own site, so that a listing cannot send PropPie anywhere else."""
    site = urlsplit(public_url(run.feed.location) if is_url(run.feed.location) else PORTAL)
    tries = run.feed.seen.setdefault("tries", {})
    wanted = (
        Resolution.objects.filter(text=None, scan=None, is_demo=options.demo)
        .filter(url__startswith=f"{site.scheme}://{site.netloc}/")
        .exclude(code__in=[code for code, count in tries.items() if count >= TRIES_PER_PDF])
        .order_by("-is_relevant", "-date")
    )
    as_gr = ImportOptions(kind="gr", source=options.source, demo=options.demo)
    for code, url in wanted.values_list("code", "url")[:PDFS_PER_RUN]:
        if not run.has_time:
            return
        report = ImportReport(f"{code}.pdf")
        try:
            data = download(url)
            _refuse_captcha(data)
            if media_type_of(data) != PDF:
                raise FileRefusedError("The address does not give a PDF.")
            report = bytes_import(name=report.name, data=data, actor=run.actor, options=as_gr)
        except CaptchaError:
            raise
        except FileRefusedError as error:
            report.refuse(str(error))
        if not run.take(report):
            tries[code] = tries.get(code, 0) + 1


def _refuse_captcha(data: bytes) -> None:
    """A results page may carry a captcha for the next search, and is still worth reading."""
    file = Incoming("page", Content.of(data))
    if file.page is None or "captcha" not in (file.page.html or "").lower():
        return
    has_rows = any(len(table.head) > _FEWEST_DATA_ROWS for table in file.tables)
    if not (has_rows or CODE.search(file.page.text())):
        raise CaptchaError


def _finish(run: _Run) -> None:
    feed, outcomes = run.feed, Feed.Outcome
    if run.errors:
        has_worked = run.files["imported"] or run.files["unchanged"]
        feed.last_outcome = outcomes.PARTLY if has_worked else outcomes.FAILED
    else:
        feed.last_outcome = outcomes.IMPORTED if run.files["imported"] else outcomes.UNCHANGED
        feed.last_success_at = feed.last_run_at
    tallies = {"Files": +run.files, "Added": +run.added}
    feed.last_result = " ".join(
        f"{label}: {', '.join(f'{count:,} {what}' for what, count in tally.items())}."
        for label, tally in tallies.items()
        if tally
    )
    feed.last_error = "\n".join(run.errors[:_ERRORS_SHOWN])
    recorded = ("last_outcome", "last_success_at", "last_result", "last_error", "seen")
    # Staff may have edited or deleted the feed while it ran.
    Feed.objects.filter(pk=feed.pk).update(**{name: getattr(feed, name) for name in recorded})
    event_record(
        "documents.feed.ran",
        actor=run.actor,
        ok=not run.errors,
        outputs={"result": feed.last_result, "error": feed.last_error},
        details={"outcome": str(feed.last_outcome)},
    )


def _mark(path: Path, options: ImportOptions) -> str:
    stat = path.stat()
    return _digest(f"{stat.st_size} {stat.st_mtime_ns} {options!r}".encode())


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:24]
