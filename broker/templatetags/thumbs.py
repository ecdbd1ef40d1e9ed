from typing import Any

from django import template

from broker.models import Turn
from broker.presenting.thumbs import thumb_token
from compliance.selectors.measures import thumbs_given

register = template.Library()


@register.inclusion_tag("chat/thumbs.html", takes_context=True)
def thumbs_of(context: template.Context, turn: Turn) -> dict[str, Any]:
    """The first turn of a page reads the thumbs of them all."""
    whole_page: dict[Any, Any] = context.render_context.dicts[0]
    known = whole_page.setdefault("thumbs", {})
    if turn.trace_id not in known:
        turns: list[Any] = [turn, *(context.get("turns") or ())]
        known |= thumbs_given(trace_ids=[each.trace_id for each in turns])
    return {"turn": turn, "token": thumb_token(turn), "was_helpful": known[turn.trace_id]}
