"""Holdings are kept only under their own consent, and read only while it stands."""

from uuid import UUID

from django.core.exceptions import PermissionDenied
from django.db import transaction
from pydantic import TypeAdapter

from canonical.scoring.shapes import Persona
from compliance.models import Consent
from compliance.services.personas import consent_stands, persona_get
from fractional.holdings import MOST_HOLDINGS, Holding, Investor
from fractional.models import Portfolio
from proppie.encryption import decrypt, encrypt
from proppie.jsonlines import BadInputError

PURPOSE = Consent.Purpose.HOLDINGS
_HOLDINGS = TypeAdapter(list[Holding])


def holdings_open(portfolio: Portfolio) -> list[Holding]:
    return _HOLDINGS.validate_json(decrypt(bytes(portfolio.sealed)))


def holdings_get(*, owner: UUID | None) -> list[Holding]:
    if owner is None or not consent_stands(owner=owner, purpose=PURPOSE):
        return []
    portfolio = Portfolio.objects.filter(owner=owner).first()
    return holdings_open(portfolio) if portfolio else []


def investor_get(*, owner: UUID | None) -> Investor:
    features = persona_get(owner=owner, purpose=Consent.Purpose.PERSONA)
    persona = features and Persona.model_validate(features.model_dump())
    return Investor(holdings=holdings_get(owner=owner), persona=persona)


@transaction.atomic
def holding_add(*, owner: UUID, holding: Holding) -> None:
    held = _holdings_locked(owner)
    if len(held) >= MOST_HOLDINGS:
        raise BadInputError(f"You can list {MOST_HOLDINGS} holdings. Add similar ones together.")
    _seal(owner, [*held, holding])


@transaction.atomic
def holding_remove(*, owner: UUID, holding: Holding) -> None:
    if holding in (held := _holdings_locked(owner)):
        held.remove(holding)
        _seal(owner, held)


def _holdings_locked(owner: UUID) -> list[Holding]:
    """The consent's row is the lock, so a withdrawal cannot pass a write and leave it behind."""
    standing = Consent.objects.filter(owner=owner, purpose=PURPOSE, withdrawn_at=None)
    if not standing.select_for_update():
        raise PermissionDenied("Holdings are kept only with their owner's consent.")
    return holdings_get(owner=owner)


def _seal(owner: UUID, holdings: list[Holding]) -> None:
    sealed = encrypt(_HOLDINGS.dump_json(holdings))
    Portfolio.objects.update_or_create(owner=owner, defaults={"sealed": sealed})
