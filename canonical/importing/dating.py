"""Date a file that the operator gave no date, and say what follows from that."""

from datetime import date

from django.db.models import Exists, OuterRef
from django.utils import timezone

from canonical.importing.base import Parsed
from canonical.importing.batch import Batch
from canonical.importing.report import ImportReport
from canonical.models import Observation, Source, SourceFile


def dating_of(parsed: Parsed, source: Source, report: ImportReport) -> tuple[date, bool]:
    """The date, and whether anything vouches for it."""
    twins = SourceFile.objects.filter(source=source, digest=parsed.digest).exclude(digest="")
    if twin := twins.order_by("is_dated", "as_of").last():
        as_of, why = twin.as_of, f"the date of {twin.name}, which has the same rows"
    elif parsed.latest:
        as_of, why = parsed.latest, "its latest entry"
    else:
        as_of, why = timezone.localdate(), "today, since nothing in it is dated"
    report.note(f"Assumed that it is as of {as_of}, {why}; --as-of changes that.")
    return as_of, twin.is_dated if twin else parsed.latest is not None


def outranking_note(batch: Batch) -> None:
    undated = Observation.objects.filter(record__file__in=batch.saved, is_dated=False)
    if not (batch.touched and undated.exists()):
        return
    same = {name: OuterRef(name) for name in ("entity", "attribute", "qualifier")}
    dated = Observation.objects.filter(is_dated=True, source__kind=batch.source.kind, **same)
    count = undated.filter(Exists(dated)).count()
    batch.report.note(
        "Its values are undated, so they never replace dated ones from an equally trusted source"
        + (f" ({count:,} give way now)" if count else "")
        + ". To let them, import it again with --as-of."
    )
