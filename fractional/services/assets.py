"""Write assets and their rent rolls. Every term keeps the source that last stated it."""

from collections.abc import Iterable, Mapping, Sequence
from datetime import date
from typing import Any

from django.db import transaction
from django.db.models import F
from django.utils import timezone

from audit.log import event_record
from canonical.importing import ImportOptions, ImportReport
from canonical.models import Entity
from canonical.services.imports import bytes_import
from canonical.services.store import store_lock
from documents.models.library import Document
from documents.services.library import documents_remove
from fractional.models import Asset, Lease


def entity_attach(*, asset: Asset) -> None:
    """An asset is an entity too, so that documents and what they say can be tied to it."""
    asset.entity, _ = Entity.objects.update_or_create(
        key=f"asset:{asset.slug}",
        defaults={"kind": Entity.Kind.ASSET, "name": asset.name, "is_demo": asset.is_demo},
    )


def terms_apply(*, asset: Asset, terms: Mapping[str, Any], passport: dict[str, Any]) -> list[str]:
    """Set each term, unsaved, unless a later statement gave it. Returns those passed over."""
    outdated = [
        name for name in terms if asset.passports.get(name, {}).get("as_of", "") > passport["as_of"]
    ]
    for name in terms.keys() - outdated:
        setattr(asset, name, terms[name])
        asset.passports[name] = passport
    return outdated


def asset_save(*, asset: Asset) -> None:
    """Call it holding the store's lock."""
    entity_attach(asset=asset)
    if asset.pk:
        asset.revision = Asset.objects.values_list("revision", flat=True).get(pk=asset.pk)
    asset.save()


def roll_replace(*, asset: Asset, leases: Sequence[Lease], as_of: date, unread: int) -> bool:
    """A rent roll is the whole truth on its day, so it replaces any that is not later."""
    if asset.roll_as_of and asset.roll_as_of > as_of:
        return False
    asset.leases.all().delete()
    for lease in leases:
        lease.asset = asset
    Lease.objects.bulk_create(leases)
    Asset.objects.filter(pk=asset.pk).update(roll_as_of=as_of, roll_unread=unread)
    return True


@transaction.atomic
def asset_enter(
    *, asset: Asset, sourced: Iterable[str], passport: dict[str, Any], actor: str
) -> None:
    """Save what staff typed. Only the `sourced` terms take the source that they gave."""
    store_lock()
    row = Asset.objects.filter(slug=asset.slug).values()
    before: Mapping[str, Any] = row.first() or {}
    asset.passports |= dict.fromkeys(sourced, passport)
    asset_save(asset=asset)
    after = {
        name: value
        for name, value in row.get().items()
        if name not in ("passports", "changed_at") and value != before.get(name)
    }
    event_record(
        "fractional.asset.entered",
        actor=actor,
        inputs={"before": {name: before.get(name) for name in after}, "source": passport},
        outputs=after,
        details={"asset": asset.slug, "fields": list(after)},
    )
    assets_outdate()


@transaction.atomic
def leases_enter(
    *,
    asset: Asset,
    saved: Sequence[Lease],
    removed: Sequence[Lease],
    passport: dict[str, Any],
    actor: str,
) -> None:
    store_lock()
    before = list(asset.leases.values())
    Lease.objects.filter(pk__in=[lease.pk for lease in removed]).delete()
    for lease in saved:
        lease.passport = passport
        lease.save()
    as_of = max(filter(None, [asset.roll_as_of, date.fromisoformat(passport["as_of"])]))
    added = max(asset.leases.count() - len(before), 0)
    unread = max(asset.roll_unread - added, 0)
    Asset.objects.filter(pk=asset.pk).update(roll_as_of=as_of, roll_unread=unread)
    event_record(
        "fractional.leases.entered",
        actor=actor,
        inputs=before,
        outputs=list(asset.leases.values()),
        details={"asset": asset.slug, "saved": len(saved), "removed": len(removed)},
    )
    assets_outdate()


def document_attach(
    *, asset: Asset, name: str, data: bytes, actor: str, title: str = ""
) -> ImportReport:
    stated = {"entity": asset.entity.key} | ({"title": title} if title else {})
    options = ImportOptions(kind="document", set=stated, demo=asset.is_demo)
    return bytes_import(name=name, data=data, actor=actor, options=options)


@transaction.atomic
def asset_remove(*, asset: Asset, actor: str) -> None:
    """Its documents go too, unless they are also about something else."""
    store_lock()
    others = Entity.objects.exclude(pk=asset.entity_id)
    own = Document.objects.filter(entities=asset.entity).exclude(entities__in=others)
    documents_remove(documents=own)
    asset.entity.delete()
    event_record("fractional.asset.removed", actor=actor, details={"asset": asset.slug})
    assets_outdate()


def assets_outdate() -> None:
    """Call in the transaction of any write that a summary may read.

    It marks them all, since each asset is a comparable of the others. One whose facts turn out
    the same is not written again.
    """
    Asset.objects.update(revision=F("revision") + 1, changed_at=timezone.now())
