"""A buyer's data is owned by their account's UUID, or else by a random key in their session."""

from typing import Any
from uuid import UUID, uuid4

from django.contrib.auth import SESSION_KEY, get_user
from django.contrib.sessions.backends.base import SessionBase
from django.db import transaction
from django.http import HttpRequest
from django.utils import timezone

from compliance.models import User
from compliance.services.erasure import owner_hand_over
from compliance.services.personas import age_declare, owner_is_minor


def visitor_of(session: SessionBase) -> UUID | None:
    if SESSION_KEY not in session:
        return UUID(session["visitor"]) if "visitor" in session else None
    # A session must not outlive its account, nor a change of password.
    request = HttpRequest()
    request.session = session
    if (account := get_user(request).pk) is None:
        session.flush()
    return account


def visitor_ensure(session: SessionBase) -> UUID:
    visitor = visitor_of(session)
    # Writing once a day keeps a returning visitor's session from expiring.
    today = timezone.localdate().isoformat()
    if session.get("visited_on") != today:
        session["visited_on"] = today
    return visitor or UUID(session.setdefault("visitor", str(uuid4())))


def visitor_is_still(visitor: UUID, session: SessionBase) -> bool:
    """Read the session afresh: a websocket's copy knows nothing of a later sign-out."""
    return visitor_of(session.__class__(session.session_key)) == visitor


@transaction.atomic
def visitor_adopt(*, request: HttpRequest, user: User, **_: Any) -> None:
    """On signing in, all that the visitor had becomes the account's."""
    if visitor := request.session.pop("visitor", None):
        owner_hand_over(owner=UUID(visitor), heir=user.pk)
        if owner_is_minor(owner=user.pk):
            age_declare(owner=user.pk, is_minor=True)
