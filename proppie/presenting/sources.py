"""The page that a citation opens: the fact's passport, its workings and the record itself."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string

from proppie.answers import Answer
from proppie.exhibits import exhibit_open
from proppie.facts import Fact, Pointer
from proppie.presenting.holders import Holder

LAST_PAGE = 1_000_000


def source_render(
    request: HttpRequest, holder: Holder, answer: Answer, path: str, **context: Any
) -> HttpResponse:
    """`context` may give a `back_url`, and a `back_label` for it."""
    *above, fact = facts_along(answer, path)
    ref = path.partition(".")[0]
    mark = answer.citations[ref].mark
    inputs = fact.derivation.inputs if fact.derivation else ()
    context |= {
        "fact": fact,
        "mark": mark,
        "inputs": [(holder.source_url(f"{path}.{at}"), each) for at, each in enumerate(inputs)],
    }
    if above:
        context["parent"] = {"url": holder.source_url(path.rpartition(".")[0]), "fact": above[-1]}
    else:
        context["siblings"] = [
            (holder.source_url(other), citation.fact)
            for other, citation in answer.citations.items()
            if citation.mark == mark and other != ref
        ]
    if fact.passport.pointer:
        context |= _exhibit_context(request, fact.passport.pointer)
    return render(request, "answers/source.html", context)


def facts_along(answer: Answer, path: str) -> list[Fact]:
    """The cited fact, then each input that the path follows from it."""
    ref, *positions = path.split(".")
    if ref not in answer.citations:
        raise Http404
    facts = [answer.citations[ref].fact]
    for position in positions:
        inputs = facts[-1].derivation.inputs if facts[-1].derivation else ()
        by_position = {str(at): fact for at, fact in enumerate(inputs)}
        if position not in by_position:
            raise Http404
        facts.append(by_position[position])
    return facts


def _exhibit_context(request: HttpRequest, pointer: Pointer) -> dict[str, Any]:
    try:
        page_number = min(max(int(request.GET.get("page", "1")), 1), LAST_PAGE)
    except ValueError:
        page_number = 1
    exhibit = exhibit_open(pointer, page_number=page_number)
    if exhibit is None:
        return {}
    return {
        "exhibit": render_to_string(exhibit.template, exhibit.context, request),
        "page_number": min(page_number, exhibit.page_count),
        "page_count": exhibit.page_count,
    }
