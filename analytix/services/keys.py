import hashlib
import secrets
import string
from collections.abc import Iterable
from datetime import datetime

from django.db import transaction
from django.utils import timezone

from analytix.models import Key, Organisation
from audit.log import event_record
from compliance.models import User
from proppie.api.scopes import Scope
from proppie.jsonlines import BadInputError

MOST_KEYS = 50
# Letters and digits only, so that a double click selects a whole key.
ALPHABET = string.ascii_letters + string.digits


def digest_of(secret: str) -> str:
    """A secret has over 200 random bits, so a slow hash would add nothing but latency."""
    return hashlib.sha256(secret.encode()).hexdigest()


def random_text(length: int) -> str:
    return "".join(secrets.choice(ALPHABET) for _ in range(length))


@transaction.atomic
def key_create(
    *,
    organisation: Organisation,
    name: str,
    holder: User | None,
    scopes: Iterable[str] = Scope.values,
    expires_at: datetime | None = None,
) -> tuple[Key, str]:
    """The key, and its secret, which cannot be had again."""
    Organisation.objects.select_for_update(no_key=True).get(pk=organisation.pk)
    live = organisation.keys.filter(revoked_at=None).exclude(expires_at__lte=timezone.now())
    if live.count() >= MOST_KEYS:
        raise BadInputError(f"An organisation can have {MOST_KEYS} active keys. Revoke one first.")
    prefix = f"pp_{random_text(8)}"
    secret = f"{prefix}_{random_text(40)}"
    key = Key.objects.create(
        organisation=organisation,
        name=name,
        prefix=prefix,
        digest=digest_of(secret),
        scopes=[Scope(scope).value for scope in dict.fromkeys(scopes)],
        holder=holder,
        expires_at=expires_at,
    )
    event_record(
        "analytix.key.created",
        actor=holder.actor if holder else "operator",
        details={"organisation": str(organisation.pk), "key": prefix, "scopes": key.scopes},
    )
    return key, secret


@transaction.atomic
def key_revoke(*, key: Key, actor: str) -> None:
    if Key.objects.filter(pk=key.pk, revoked_at=None).update(revoked_at=timezone.now()):
        details = {"organisation": str(key.organisation_id), "key": key.prefix}
        event_record("analytix.key.revoked", actor=actor, details={**details})
