"""Which wording of a prompt is served, and how a new one comes to be."""

import hashlib
from functools import cache
from pathlib import Path
from uuid import UUID

from django.apps import apps
from django.core.exceptions import PermissionDenied, ValidationError
from django.db import transaction
from django.db.models import Max
from django.utils import timezone

from audit.log import event_record
from compliance.models import PromptVersion, User
from proppie.database import transaction_lock
from proppie.discovery import PROJECT_APPS

Status = PromptVersion.Status


@cache
def prompts_shipped() -> dict[str, str]:
    """Each app's `prompts/NAME.md`."""
    folders = (Path(apps.get_app_config(label).path, "prompts") for label in PROJECT_APPS)
    files = (file for folder in folders for file in sorted(folder.glob("*.md")))
    return {file.stem: file.read_text("utf-8").strip() for file in files}


def prompt_for(*, name: str, owner: UUID | None) -> PromptVersion:
    """A user always gets the same side of a trial, whichever process answers them."""
    versions = list(PromptVersion.objects.filter(name=name))
    if not any(version.text == prompts_shipped()[name] for version in versions):
        _enter_shipped(name)
        versions = list(PromptVersion.objects.filter(name=name))
    by_status = {version.status: version for version in versions}
    trial = by_status.get(Status.TRIAL)
    if trial and owner and _bucket(trial, owner) < trial.share:
        return trial
    return by_status[Status.LIVE]


def prompts_enter() -> None:
    for name in prompts_shipped():
        prompt_for(name=name, owner=None)


@transaction.atomic
def prompt_propose(
    *, name: str, text: str, reason: str, actor: User, share: int = 100
) -> PromptVersion:
    if name not in prompts_shipped():
        raise ValidationError(f"No prompt is named {name!r}.")
    prompt_for(name=name, owner=None)
    _lock()
    version = PromptVersion(
        name=name, number=_next_number(name), text=text, reason=reason, share=share, author=actor
    )
    version.full_clean()
    version.save()
    event_record("compliance.prompt.proposed", actor=actor.actor, details={"prompt": str(version)})
    return version


@transaction.atomic
def prompt_approve(*, version: PromptVersion, actor: User, share: int | None = None) -> None:
    """Put a version live, or on trial. With a share of 100, a trial or an old version goes live."""
    if not actor.has_perm("compliance.sign_off_prompt"):
        raise PermissionDenied("Approving a prompt needs the sign-off permission.")
    _lock()
    version.refresh_from_db()
    if version.author_id == actor.pk:
        raise ValidationError("A second person must approve it: you wrote this version.")
    if version.status == Status.LIVE:
        raise ValidationError(f"{version} is already live.")
    version.share = share or version.share
    version.status = Status.LIVE if version.share == 100 else Status.TRIAL
    replaced = PromptVersion.objects.filter(name=version.name, status=version.status)
    replaced.update(status=Status.RETIRED)
    version.approver, version.approved_at = actor, timezone.now()
    version.save(update_fields=["status", "share", "approver", "approved_at"])
    event_record(
        "compliance.prompt.approved",
        actor=actor.actor,
        details={"prompt": str(version), "share": version.share},
    )


@transaction.atomic
def prompt_retire(*, version: PromptVersion, actor: User) -> None:
    _lock()
    version.refresh_from_db()
    if version.status == Status.LIVE:
        raise ValidationError("The live version is retired by approving another.")
    version.status = Status.RETIRED
    version.save(update_fields=["status"])
    event_record("compliance.prompt.retired", actor=actor.actor, details={"prompt": str(version)})


@transaction.atomic
def prompt_withdraw(*, version: PromptVersion, actor: User) -> None:
    _lock()
    version.refresh_from_db()
    if version.author_id != actor.pk or version.status != Status.PROPOSED:
        raise ValidationError("You can withdraw only your own proposal, before its sign-off.")
    prompt_retire(version=version, actor=actor)


@transaction.atomic
def _enter_shipped(name: str) -> None:
    """The first shipped wording is live at once. One that an upgrade brings awaits sign-off."""
    _lock()
    text, number = prompts_shipped()[name], _next_number(name)
    if not PromptVersion.objects.filter(name=name, text=text).exists():
        status = Status.LIVE if number == 1 else Status.PROPOSED
        PromptVersion.objects.create(
            name=name, number=number, text=text, status=status, reason="It came with PropPie."
        )


def _next_number(name: str) -> int:
    return (PromptVersion.objects.filter(name=name).aggregate(n=Max("number"))["n"] or 0) + 1


def _lock() -> None:
    transaction_lock("compliance.prompts")


def _bucket(trial: PromptVersion, owner: UUID) -> int:
    return int.from_bytes(hashlib.sha256(f"{trial}:{owner}".encode()).digest()[:8]) % 100
