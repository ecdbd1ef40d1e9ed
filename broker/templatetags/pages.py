from typing import Any

from django import template

from broker.presenting.links import page_url, project_discussed
from proppie.answers import Answer

register = template.Library()

register.filter("page_url", page_url)


@register.inclusion_tag("chat/report_link.html")
def report_link(answer: Answer) -> dict[str, Any]:
    return {"project": project_discussed(answer)}
