"""A buyer's features are kept only with consent, and read only for a purpose that they allowed."""

from typing import Literal
from uuid import UUID

from django.core.exceptions import PermissionDenied
from django.db import connection, transaction
from django.utils import timezone

from audit.log import Detail, event_record
from compliance.models import Consent, Declaration, Persona
from compliance.notice import NOTICE_VERSION
from compliance.registry import kinds
from compliance.services.erasure import kinds_erase
from proppie.encryption import decrypt, encrypt
from proppie.facts import Frozen


class Features(Frozen):
    """Choices and amounts only, so nothing here can identify a person or instruct a model."""

    goal: Literal["live", "rent", "growth", "invest"] | None = None
    horizon: float | None = None
    risk_tolerance: Literal["low", "medium", "high"] | None = None
    budget: float | None = None
    residency: Literal["resident", "nri"] | None = None


def consent_stands(*, owner: UUID, purpose: Consent.Purpose) -> bool:
    """Plain SQL, since a turn asks afresh at each use, and building the query costs the most."""
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT 1 FROM compliance_consent "
            "WHERE owner = %s AND purpose = %s AND withdrawn_at IS NULL",
            [owner, str(purpose)],
        )
        return cursor.fetchone() is not None


def consents_standing(*, owner: UUID | None) -> set[str]:
    standing = Consent.objects.filter(withdrawn_at=None, owner=owner) if owner else ()
    return {consent.purpose for consent in standing}


def owner_is_minor(*, owner: UUID) -> bool:
    return Declaration.objects.filter(owner=owner, is_minor=True).exists()


def invitation_is_open(*, owner: UUID) -> bool:
    """Whether they may be asked for their situation: they have neither given it nor declined."""
    has_declined = Declaration.objects.filter(owner=owner).exists()
    return not has_declined and not Persona.objects.filter(owner=owner).exists()


@transaction.atomic
def consent_grant(*, owner: UUID, purpose: Consent.Purpose) -> None:
    """Raises `PermissionDenied` for a buyer who has said that they are under 18."""
    if owner_is_minor(owner=owner):
        raise PermissionDenied("Under 18, consent must come from a parent.")
    _, is_new = Consent.objects.get_or_create(
        owner=owner, purpose=purpose, withdrawn_at=None, defaults={"notice": NOTICE_VERSION}
    )
    if is_new:
        details: dict[str, Detail] = {"purpose": str(purpose), "notice": NOTICE_VERSION}
        event_record("compliance.consent.granted", actor="buyer", details=details)


@transaction.atomic
def consent_withdraw(*, owner: UUID, purpose: Consent.Purpose) -> None:
    """Also erases whatever was kept under that consent."""
    standing = Consent.objects.filter(owner=owner, purpose=purpose, withdrawn_at=None)
    if standing.update(withdrawn_at=timezone.now()):
        event_record(
            "compliance.consent.withdrawn", actor="buyer", details={"purpose": str(purpose)}
        )
    kinds_erase(owner=owner, chosen=[kind for kind in kinds() if kind.purpose == purpose])
    if purpose == Consent.Purpose.PERSONA:
        consent_withdraw(owner=owner, purpose=Consent.Purpose.PERSONA_TO_MODEL)


@transaction.atomic
def age_declare(*, owner: UUID, is_minor: bool) -> None:
    """A child's consent needs a parent's, which we cannot verify, so theirs are all withdrawn."""
    Declaration.objects.update_or_create(owner=owner, defaults={"is_minor": is_minor})
    if is_minor:
        for purpose in consents_standing(owner=owner):
            consent_withdraw(owner=owner, purpose=Consent.Purpose(purpose))


def invitation_decline(*, owner: UUID) -> None:
    Declaration.objects.get_or_create(owner=owner)


def persona_save(*, owner: UUID, features: Features) -> None:
    if not consent_stands(owner=owner, purpose=Consent.Purpose.PERSONA):
        raise PermissionDenied("A persona is kept only with its owner's consent.")
    sealed = encrypt(features.model_dump_json().encode())
    Persona.objects.update_or_create(owner=owner, defaults={"sealed": sealed})


@transaction.atomic
def persona_agree(*, owner: UUID, features: Features, to_model: bool) -> None:
    consent_grant(owner=owner, purpose=Consent.Purpose.PERSONA)
    persona_save(owner=owner, features=features)
    decide = consent_grant if to_model else consent_withdraw
    decide(owner=owner, purpose=Consent.Purpose.PERSONA_TO_MODEL)


def persona_get(*, owner: UUID | None, purpose: Consent.Purpose) -> Features | None:
    if owner is None or not consent_stands(owner=owner, purpose=purpose):
        return None
    persona = Persona.objects.filter(owner=owner).first()
    return Features.model_validate_json(decrypt(bytes(persona.sealed))) if persona else None
