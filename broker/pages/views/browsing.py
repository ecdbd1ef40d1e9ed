from http import HTTPStatus
from typing import Any

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from broker.models.pages import Edition
from broker.pages import selectors
from broker.pages.developer import PROJECTS_PER_PAGE, developer_folio
from broker.pages.project import comparison_folio, comparison_url, project_folio
from broker.pages.services import edition_build
from broker.pages.views.serving import edition_expired, limited, not_held, page_render, refusal
from broker.topics.comparing import MOST_COMPARED
from canonical.selectors.coverage import developer_of_project
from canonical.selectors.names import developer_match
from canonical.spelling import Likeness
from proppie.presenting.sources import source_render


@require_safe
@limited("page")
def project(request: HttpRequest, key: str) -> HttpResponse:
    entity = selectors.project_get(key=key)
    if entity is None:
        return not_held(request)
    if entity.key != key:
        return redirect("broker:project", entity.key)
    edition = edition_build(compose=lambda: project_folio(entity.subject))
    return page_render(request, edition, project=entity, promoter=developer_of_project(key))


@require_safe
@limited("page")
def developer(request: HttpRequest, key: str) -> HttpResponse:
    firm = selectors.firm_get(key=key)
    if firm is None:
        return not_held(request)
    pages = Paginator(range(firm.project_count), PROJECTS_PER_PAGE)
    page = pages.get_page(request.GET.get("page"))
    edition = edition_build(
        compose=lambda: developer_folio(firm.developer, page_number=page.number)
    )
    return page_render(request, edition, firm=firm, page=page)


@require_safe
@limited("page")
def compare(request: HttpRequest) -> HttpResponse:
    keys = list(dict.fromkeys(filter(None, request.GET.getlist("p"))))
    if len(keys) > MOST_COMPARED:
        why = _("Up to %d projects fit side by side. Go back and remove one.") % MOST_COMPARED
        return refusal(request, HTTPStatus.BAD_REQUEST, _("Too many projects"), why)
    found = {key: selectors.project_get(key=key) for key in keys}
    chosen = {entity.key: entity for entity in found.values() if entity}
    context: dict[str, Any] = _typed(request, "add") | {
        "missing": [key for key, entity in found.items() if entity is None],
        "chosen": [
            (entity, comparison_url([other for other in chosen if other != key]))
            for key, entity in chosen.items()
        ],
        "is_full": len(chosen) == MOST_COMPARED,
        "here": comparison_url(list(chosen)),
    }
    if context["is_readable"] and not context["is_full"]:
        match = selectors.projects_match(name=context["typed"])
        if match.likeness is Likeness.EXACT and len(match.entities) == 1:
            return redirect(comparison_url(list(chosen | {match.entities[0].key: None})))
        candidates = selectors.projects_listed(match=match)[:PROJECTS_PER_PAGE]
        context |= {"match": match, "candidates": candidates}
    if len(chosen) < 2:
        return render(request, "pages/comparison.html", context)
    subjects = [entity.subject for entity in chosen.values()]
    edition = edition_build(compose=lambda: comparison_folio(subjects))
    return page_render(request, edition, **context)


@require_safe
@limited("lookup")
def search(request: HttpRequest) -> HttpResponse:
    context = _typed(request, "q")
    if context["is_readable"]:
        typed = context["typed"]
        if entity := selectors.project_get(key=typed):
            return redirect("broker:project", entity.key)
        match, firms = selectors.projects_match(name=typed), developer_match(name=typed)
        rows = selectors.projects_listed(match=match)
        if located := selectors.projects_in_place(name=typed):
            context["namesakes"] = rows[:PROJECTS_PER_PAGE] if match.is_found else []
            context["place"], rows = located
        page = Paginator(rows, PROJECTS_PER_PAGE).get_page(request.GET.get("page"))
        is_brand = firms.entities[1:] and selectors.firm_get(key=typed)
        context |= {"match": match, "firms": firms, "is_brand": is_brand, "page": page}
    return render(request, "pages/search.html", context)


@require_safe
@limited("lookup")
def source(request: HttpRequest, digest: str, path: str) -> HttpResponse:
    edition = Edition.objects.filter(digest=digest).first()
    if edition is None:
        return edition_expired(request)
    return source_render(request, edition, edition.folio.answer, path, back_url=edition.folio.url)


def _typed(request: HttpRequest, field: str) -> dict[str, Any]:
    typed = request.GET.get(field, "").replace("\0", "").strip()
    return {
        "typed": typed,
        "is_readable": selectors.is_readable(typed),
        "longest": selectors.LONGEST_NAME,
    }
