import re
from datetime import date
from typing import Any

from django import template
from django.utils import timezone
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from proppie import catalogue, formats
from proppie.answers import Answer
from proppie.facts import Fact, Unit
from proppie.presenting.answers import FLAGS, AnswerView, Caution, Shown, flags_of
from proppie.presenting.holders import Holder

register = template.Library()

register.filter("day", formats.day)
register.filter("figure", formats.number)
register.filter("label", catalogue.label)
register.simple_tag(formats.window, name="window")
register.simple_tag(formats.value_text, name="value_text")


@register.inclusion_tag("answers/answer.html")
def cited_answer(answer: Answer, holder: Holder) -> dict[str, Any]:
    view = AnswerView(holder, answer.citations)
    return {"answer": answer, "blocks": view.blocks_html(answer.parts), "sources": view.sources}


@register.filter
def runs(shown: list[Shown]) -> SafeString:
    """Built here, as a template's line breaks would put spaces inside a sentence."""
    return format_html_join("", "{}", ([cited(run)] for run in shown))


@register.filter
def cited(run: Shown) -> str:
    if not run.url:
        return run.text
    spoken = ", ".join([_("source %d") % run.mark, *(str(FLAGS[flag]) for flag in run.flags)])
    # The number stays on the line of the last word.
    head, space, last_word = run.text.rpartition(" ")
    return format_html(
        '<a class="cite {}" href="{}" data-sheet aria-label="{} ({})">{}<span class="tail">{}'
        '<span class="mark" data-mark="{}"></span></span></a>{}',
        " ".join([*run.flags, *(["figure"] if run.is_figure else [])]),
        run.url,
        run.text,
        spoken,
        head + space,
        last_word,
        run.mark,
        tags(("disputed",)) if "disputed" in run.flags else "",
    )


@register.filter
def tags(flags: tuple[str, ...]) -> SafeString:
    return caution_tags([Caution(flag) for flag in flags])


@register.filter
def caution_tags(cautions: list[Caution]) -> SafeString:
    labelled = ((caution.flag, caution.label) for caution in cautions)
    return format_html_join("", ' <span class="tag {}">{}</span>', labelled)


@register.filter
def fact_tags(fact: Fact) -> SafeString:
    return tags(flags_of(fact))


@register.filter
def value(fact: Fact) -> str:
    return formats.value_text(fact.value, fact.unit)


@register.filter
def age(as_of: date) -> str:
    months = formats.months_between(as_of, timezone.localdate())
    if months < 1:
        return _("under a month old")
    amounts = zip(divmod(months, 12), (Unit.YEARS, Unit.MONTHS), strict=True)
    return _("%s old") % " ".join(formats.value_text(size, unit) for size, unit in amounts if size)


@register.filter
def web_host(url: str) -> str:
    """The host of an http or https address. Any other address gives nothing, and is not linked."""
    match = re.match(r"https?://(?:[^/?#\\]*@)?([^/?#\\\s]+)", url, re.IGNORECASE)
    return match[1].removeprefix("www.") if match else ""
