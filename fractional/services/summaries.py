"""Keep each asset's alpha and risk summaries level with its data.

A write only raises the asset's revision, in its own transaction. A sweep finds what is behind,
so nothing is lost while no worker runs.
"""

import hashlib
from collections.abc import Callable
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import Count, F, Min, Q
from django.utils import timezone, translation
from pydantic_core import to_json

from audit.log import trace_open
from fractional.agent import case_tell
from fractional.analysis.scores import AssetScore
from fractional.models import Asset, Summary
from fractional.selectors.assets import assets_shown
from fractional.shapes import Told
from fractional.writing.alpha import Alpha
from fractional.writing.case import Case
from fractional.writing.risk import Risk
from proppie.jsonlines import BadInputError
from proppie.languages import ENGLISH

CASES: dict[str, Callable[[Asset], Case]] = {"alpha": Alpha, "risk": Risk}
# A day past the weekly run, so that only a missed one shows.
KEPT_FOR = timedelta(days=8)
# A run of changes is let finish, unless it has kept a summary waiting this long.
QUIET_FOR = timedelta(seconds=10)
LONGEST_WAIT = timedelta(minutes=10)


def summary_get(*, asset: Asset, type: str, is_fresh_wanted: bool = False) -> Told:
    """The stored summary, even if it is behind. With none stored, one is made now."""
    summary = Summary.objects.filter(asset=asset, type=type).first()
    if summary is None or (is_fresh_wanted and is_behind(summary, asset)):
        summary = summary_make(asset_id=asset.pk, type=type)
    if summary is None:
        raise BadInputError(f"The asset {asset.slug!r} has just been withdrawn.")
    return told_of(summary, asset)


def told_of(summary: Summary, asset: Asset) -> Told:
    return Told(
        asset.slug,
        summary.type,
        summary.answer,
        {name: AssetScore.model_validate(each) for name, each in summary.scores.items()},
        summary.made_at,
        summary.trace_id,
        is_out_of_date=is_behind(summary, asset),
    )


def is_behind(summary: Summary, asset: Asset) -> bool:
    return summary.revision < asset.revision or summary.made_at < timezone.now() - KEPT_FOR


def assets_due() -> list[int]:
    now = timezone.now()
    assets = Asset.objects.shown().annotate(
        held=Count("summaries"),
        seen=Min("summaries__revision"),
        made=Min("summaries__made_at"),
        checked=Min("summaries__checked_at"),
    )
    has_settled = Q(changed_at__lte=now - QUIET_FOR) | Q(checked__lte=now - LONGEST_WAIT)
    due = (
        Q(held__lt=len(CASES)) | Q(made__lt=now - KEPT_FOR) | Q(has_settled, seen__lt=F("revision"))
    )
    return list(assets.filter(due).order_by("checked").values_list("pk", flat=True))


@translation.override(ENGLISH)
def summary_make(*, asset_id: int, type: str, again: bool = False) -> Summary | None:
    """Safe to repeat, and to run twice at once. Unless `again`, the same facts keep their text."""
    began = timezone.now()
    # The revision is read before the data, so a change made during the run leaves it behind.
    if (asset := assets_shown().filter(pk=asset_id).first()) is None:
        return None
    held = Summary.objects.filter(asset=asset, type=type).first()
    if held and not again and not is_behind(held, asset):
        return held
    with trace_open(actor="system"):
        case = CASES[type](asset)
        digest = hashlib.sha256(to_json(case.facts)).hexdigest()
        if held and held.digest == digest and not again and held.made_at > began - KEPT_FOR:
            summary = held
        else:
            told = case_tell(case, type=type)
            summary = Summary(
                asset=asset,
                type=type,
                content=told.answer.model_dump(mode="json"),
                scores={name: each.model_dump() for name, each in told.scores.items()},
                digest=digest,
                trace_id=told.trace_id,
                made_at=began,
            )
    return summary_store(summary=summary, revision=asset.revision, began=began)


@transaction.atomic
def summary_store(*, summary: Summary, revision: int, began: datetime) -> Summary | None:
    """Whichever run saw the later data wins, however late the other one finishes."""
    summary.revision, summary.checked_at = revision, began
    fields = [each.attname for each in Summary._meta.concrete_fields if not each.primary_key]
    values = {name: getattr(summary, name) for name in fields}
    if not Asset.objects.filter(pk=summary.asset_id).exists():
        return None
    rows = Summary.objects.filter(asset=summary.asset_id, type=summary.type)
    Summary.objects.bulk_create([Summary(**values)], ignore_conflicts=True)
    rows.filter(Q(revision__lt=revision) | Q(revision=revision, checked_at__lt=began)).update(
        **values
    )
    return rows.get()
