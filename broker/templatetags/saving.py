"""The controls that lead to a buyer's own pages."""

from typing import Any
from uuid import UUID

from django import template

from broker.models import Conversation, Turn
from broker.models.saved import Alert
from broker.persona import is_worth_remembering
from broker.selectors.saved import saved_keys
from compliance.models import Consent
from compliance.notice import NOTICE
from compliance.services.personas import invitation_is_open
from compliance.visitors import visitor_of

# An answer on more projects than this is a list, and gets no buttons.
MOST_OFFERED = 3

register = template.Library()


@register.inclusion_tag("accounts/menu.html", takes_context=True)
def account_menu(context: template.Context) -> dict[str, Any]:
    owner = _owner_of(context)
    unread = Alert.objects.filter(owner=owner, is_read=False).count() if owner else 0
    return {"user": context.get("user"), "unread": unread}


@register.inclusion_tag("accounts/save_control.html", takes_context=True)
def save_control(context: template.Context, key: str) -> dict[str, Any]:
    return {"key": key, "is_saved": key in saved_keys(owner=_owner_of(context))}


@register.inclusion_tag("accounts/invitation.html", takes_context=True)
def invitation(context: template.Context) -> dict[str, Any]:
    owner = _owner_of(context)
    is_first_visit = not context.get("conversations")
    return {"is_shown": owner and is_first_visit and invitation_is_open(owner=owner)}


@register.inclusion_tag("accounts/keeping.html", takes_context=True)
def keeping_of(context: template.Context, turn: Turn) -> dict[str, Any]:
    """Save the projects of an answer, and remember what its question said of the buyer."""
    assert turn.answer is not None
    page: dict[Any, Any] = context.render_context.dicts[0]
    if "keeping" not in page:
        owner = Conversation.objects.values_list("owner", flat=True).get(pk=turn.conversation_id)
        page["keeping"] = owner, saved_keys(owner=owner)
    owner, saved = page["keeping"]
    cited = (each.fact.subject for each in turn.answer.citations.values())
    projects = {each.key: each.name for each in cited if each.kind == "project" and each.key}
    is_latest = turn == (context.get("turns") or [turn])[-1]
    return {
        "turn": turn,
        "projects": [(key, name, key in saved) for key, name in projects.items()]
        if len(projects) <= MOST_OFFERED
        else [],
        "offers_memory": is_latest and is_worth_remembering(turn.question, owner=owner),
    }


@register.simple_tag
def notice_for(purpose: str) -> str:
    return str(NOTICE[Consent.Purpose(purpose)])


def _owner_of(context: template.Context) -> UUID | None:
    """An error page may have no request, or no session."""
    session = getattr(context.get("request"), "session", None)
    return None if session is None else visitor_of(session)
