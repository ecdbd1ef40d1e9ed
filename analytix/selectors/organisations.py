from django.contrib.auth.models import AnonymousUser
from django.db.models import QuerySet

from analytix.models import Membership
from compliance.models import User


def memberships_of(*, user: User | AnonymousUser) -> QuerySet[Membership]:
    """Oldest first, each with its organisation. A visitor has none."""
    if not isinstance(user, User):
        return Membership.objects.none()
    return Membership.objects.filter(user=user).select_related("organisation").order_by("joined_at")
