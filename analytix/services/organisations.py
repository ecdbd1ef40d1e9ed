from datetime import timedelta

from django.conf import settings
from django.db import transaction
from django.utils import timezone

from analytix.models import Invitation, Membership, Organisation
from analytix.services.keys import digest_of, key_revoke, random_text
from audit.log import Detail, event_record
from compliance.models import User
from proppie.jsonlines import BadInputError

# Each has a quota of its own, so one person may not found them without end.
MOST_OWNED = 3
MOST_INVITATIONS = 20
INVITATION_LIFE = timedelta(days=7)

Role = Membership.Role


@transaction.atomic
def organisation_create(*, name: str, owner: User | None) -> Organisation:
    if owner:
        User.objects.select_for_update(no_key=True).get(pk=owner.pk)
        if Membership.objects.filter(user=owner, role=Role.OWNER).count() >= MOST_OWNED:
            raise BadInputError(f"One person can own {MOST_OWNED} organisations.")
    organisation = Organisation.objects.create(
        name=name,
        calls_a_minute=settings.API_CALLS_A_MINUTE,
        calls_a_month=settings.API_CALLS_A_MONTH,
    )
    if owner:
        Membership.objects.create(organisation=organisation, user=owner, role=Role.OWNER)
    _record("organisation.created", organisation, owner.actor if owner else "operator")
    return organisation


@transaction.atomic
def organisation_update(*, organisation: Organisation, actor: str) -> None:
    organisation.save()
    _record(
        "organisation.changed",
        organisation,
        actor,
        calls_a_minute=organisation.calls_a_minute,
        calls_a_month=organisation.calls_a_month,
        is_suspended=organisation.is_suspended,
    )


@transaction.atomic
def invitation_create(*, inviter: Membership, role: str) -> str:
    """The secret of a link that admits one person."""
    organisation = _locked(inviter.organisation)
    organisation.invitations.filter(expires_at__lte=timezone.now()).delete()
    if organisation.invitations.count() >= MOST_INVITATIONS:
        raise BadInputError(f"{MOST_INVITATIONS} invitations are open. Cancel one first.")
    secret = random_text(40)
    organisation.invitations.create(
        role=role,
        digest=digest_of(secret),
        invited_by=inviter,
        expires_at=timezone.now() + INVITATION_LIFE,
    )
    _record("invitation.created", organisation, inviter.user.actor, role=role)
    return secret


@transaction.atomic
def invitation_cancel(*, invitation: Invitation, actor: str) -> None:
    invitation.delete()
    _record("invitation.cancelled", invitation.organisation, actor)


@transaction.atomic
def invitation_accept(*, invitation: Invitation, user: User) -> Membership:
    organisation = _locked(invitation.organisation)
    if membership := organisation.memberships.filter(user=user).first():
        return membership
    if not Invitation.objects.filter(pk=invitation.pk).delete()[0]:
        raise BadInputError("That invitation has been used. Ask for another.")
    _record("member.added", organisation, user.actor, member=user.actor, role=invitation.role)
    return organisation.memberships.create(user=user, role=invitation.role)


@transaction.atomic
def member_set_role(*, membership: Membership, role: str, actor: str) -> None:
    organisation = _locked(membership.organisation)
    if role != Role.OWNER:
        _require_another_owner(membership)
        organisation.invitations.filter(invited_by=membership).delete()
    organisation.memberships.filter(pk=membership.pk).update(role=Role(role))
    _record("member.changed", organisation, actor, member=membership.user.actor, role=role)


@transaction.atomic
def member_remove(*, membership: Membership, actor: str) -> None:
    _locked(membership.organisation)
    _require_another_owner(membership)
    _part(membership, actor)


@transaction.atomic
def member_forget(*, membership: Membership) -> None:
    """Erasure cannot be refused, so the longest-serving member succeeds a last owner."""
    organisation = _locked(membership.organisation)
    _part(membership, "system")
    remaining = organisation.memberships.order_by("joined_at")
    if not remaining.filter(role=Role.OWNER).exists() and (heir := remaining.first()):
        member_set_role(membership=heir, role=Role.OWNER, actor="system")
    elif not remaining.exists() and not organisation.keys.filter(revoked_at=None).exists():
        # A sole trader's organisation often bears their own name.
        _record("organisation.deleted", organisation, "system")
        organisation.delete()


def _part(membership: Membership, actor: str) -> None:
    """Whoever made a key has seen its secret, so their keys go with them."""
    organisation = membership.organisation
    for key in organisation.keys.filter(holder=membership.user_id, revoked_at=None):
        key_revoke(key=key, actor=actor)
    membership.delete()
    _record("member.removed", organisation, actor, member=membership.user.actor)


def _require_another_owner(membership: Membership) -> None:
    others = membership.organisation.memberships.exclude(pk=membership.pk)
    if not others.filter(role=Role.OWNER).exists():
        raise BadInputError("An organisation needs an owner. Make someone else one first.")


def _locked(organisation: Organisation) -> Organisation:
    return Organisation.objects.select_for_update(no_key=True).get(pk=organisation.pk)


def _record(action: str, organisation: Organisation, actor: str, **details: Detail) -> None:
    about: dict[str, Detail] = {"organisation": str(organisation.pk)}
    event_record(f"analytix.{action}", actor=actor, details=about | details)
