from django.core.paginator import Paginator
from django.db.models import Q
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from compliance.visitors import visitor_of
from fractional.agent import fit_tell
from fractional.forms import AssetFilterForm
from fractional.models import Asset, Summary
from fractional.selectors.assets import asset_documents, assets_shown
from fractional.services.portfolios import investor_get
from fractional.services.summaries import summary_get
from fractional.shapes import Told
from fractional.views.cards import Card, Headline, edition_of, holder_of
from fractional.writing.sheet import sheet_of
from proppie.answers import Answer
from proppie.presenting.answers import AnswerView
from proppie.presenting.sources import source_render

ASSETS_A_PAGE = 24


@require_safe
def assets(request: HttpRequest) -> HttpResponse:
    form = AssetFilterForm(request.GET)
    found = assets_shown().prefetch_related("summaries").order_by("is_demo", "name", "pk")
    is_valid = form.is_valid()
    if words := form.cleaned_data.get("q"):
        fields = ("name", "sponsor", "place__name", "place__place__city__entity__name")
        found = found.filter(Q(*((f"{f}__icontains", words) for f in fields), _connector=Q.OR))
    if use := form.cleaned_data.get("use"):
        found = found.filter(use=use)
    page = Paginator(found if is_valid else found.none(), ASSETS_A_PAGE).get_page(
        request.GET.get("page")
    )
    context = {
        "form": form,
        "page": page,
        "headlines": [Headline(each) for each in page],
        "has_any": Asset.objects.shown().exists(),
    }
    return render(request, "fractional/assets.html", context, status=200 if is_valid else 400)


@never_cache
@require_safe
def asset(request: HttpRequest, slug: str) -> HttpResponse:
    """It may hold the reader's own portfolio fit, so no cache may keep it."""
    found = get_object_or_404(assets_shown(), slug=slug)
    cards = [Card(found, summary_get(asset=found, type=each)) for each in Summary.Type.values]
    fit, sheet = _fit(request, found), sheet_of(found)
    view = AnswerView(holder_of(found, "sheet", sheet), sheet.citations)
    context = {
        "asset": found,
        "headline": Headline(found),
        "cards": cards,
        "fit": fit and Card(found, fit),
        "tables": dict(zip(("terms", "fees", "roll"), view.blocks_html(sheet.parts), strict=False)),
        "sources": view.sources,
        "documents": asset_documents(found),
    }
    return render(request, "fractional/asset.html", context)


@never_cache
@require_safe
def source(request: HttpRequest, slug: str, edition: str, path: str) -> HttpResponse:
    found = get_object_or_404(assets_shown(), slug=slug)
    kind = edition.partition("-")[0]
    answer = _answer(request, found, kind)
    if answer is None or edition_of(kind, answer) != edition:
        return render(request, "fractional/changed.html", {"asset": found}, status=410)
    back = {"back_url": found.get_absolute_url(), "back_label": f"Back to {found.name}"}
    return source_render(request, holder_of(found, kind, answer), answer, path, **back)


@require_safe
def document(request: HttpRequest, slug: str, document_id: int) -> HttpResponse:
    found = get_object_or_404(assets_shown(), slug=slug)
    paper = get_object_or_404(asset_documents(found), pk=document_id)
    page = Paginator(paper.pages.all(), 1).get_page(request.GET.get("page"))
    context = {"asset": found, "document": paper, "page": page}
    return render(request, "fractional/document.html", context)


def _answer(request: HttpRequest, found: Asset, kind: str) -> Answer | None:
    if kind == "sheet":
        return sheet_of(found)
    if kind == "portfolio_fit":
        fit = _fit(request, found)
        return fit.answer if fit else None
    if kind not in Summary.Type.values:
        raise Http404
    summary = found.summaries.filter(type=kind).first()
    return summary.answer if summary else None


def _fit(request: HttpRequest, found: Asset) -> Told | None:
    """No consent covers sending holdings to a model, so on this site none writes it."""
    investor = investor_get(owner=visitor_of(request.session))
    if not (investor.holdings or investor.persona):
        return None
    return fit_tell(asset=found, investor=investor, may_use_model=False)
