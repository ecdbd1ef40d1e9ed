from typing import Any
from uuid import UUID

from django import template

from broker.presenting.papers import panel_context
from compliance.visitors import visitor_of

register = template.Library()


@register.inclusion_tag("papers/popover.html", takes_context=True)
def papers_popover(context: template.RequestContext, conversation_id: UUID) -> dict[str, Any]:
    return panel_context(visitor_of(context.request.session), conversation_id)
