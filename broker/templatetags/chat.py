from typing import Any

from django import template

from broker.models import Turn
from broker.presenting.links import page_url
from proppie.presenting.answers import AnswerView

register = template.Library()


@register.inclusion_tag("chat/answer.html")
def answer_of(turn: Turn) -> dict[str, Any]:
    assert turn.answer is not None
    view = AnswerView(turn, turn.answer.citations, page_url)
    blocks = view.blocks_html(turn.answer.parts)
    return {"turn": turn, "blocks": blocks, "sources": view.sources, "offers": turn.answer.offers}
